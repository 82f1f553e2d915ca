//! What the common flags mean for any command.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use arrange_line::api::{self, Engine, Options, Session};
use arrange_line::{Control, Numbering, Rules, Table};
use serde::Serialize;

use super::args::Global;
use super::progress::Progress;
use super::rule_flags::RuleFlags;
use super::{memory, output, parse};

const MOST_THREADS: u16 = 1024;

pub struct Context {
    global: Global,
    pub progress: Progress,
}

impl Context {
    pub fn new(global: Global) -> Result<Self> {
        let threads = global.threads;
        ensure!(
            threads.is_none_or(|threads| threads.get() <= MOST_THREADS),
            "--threads must be 1 to {MOST_THREADS}"
        );
        let progress = Progress::new(global.quiet, global.numbering());
        for warning in parse::repeated_flags(&global)? {
            progress.note(&warning);
        }
        let mut threads = threads.map(Into::into);
        if let Some(limit) = global.memory {
            threads = memory::threads_within(limit, threads, &progress);
        }
        api::start_threads(threads, &progress)
            .map_err(|error| anyhow!("{error}; ask for fewer with --threads"))?;
        Ok(Self { progress, global })
    }

    pub fn is_json(&self) -> bool {
        self.global.json
    }

    pub fn numbering(&self) -> Numbering {
        self.global.numbering()
    }

    pub fn rule_flags(&self) -> &RuleFlags {
        &self.global.rules
    }

    pub fn table_path(&self) -> Option<&Path> {
        self.global.rules.table.as_deref()
    }

    /// Fails if `flag` names the `--table` file as its output.
    pub fn check_spares_table(&self, flag: &str, output: &Path) -> Result<()> {
        let is_output = |table| same_file::is_same_file(table, output).unwrap_or(false);
        ensure!(
            !self.table_path().is_some_and(is_output),
            "{flag} would overwrite the --table file"
        );
        Ok(())
    }

    pub fn options(&self, engine: Engine) -> Options {
        let mut options = Options::default();
        options.engine = engine;
        options.memory = self.global.memory.map(|limit| limit.0);
        options
    }

    /// A session for the rule flags or the `--table` file. It has solved nothing yet.
    pub fn session(&self, engine: Engine) -> Result<Session> {
        self.session_with(self.options(engine))
    }

    pub fn session_with(&self, options: Options) -> Result<Session> {
        let Some(path) = self.table_path() else {
            let rules = self.global.rules.request().over(&Rules::default())?;
            return Ok(Session::new(&rules, options));
        };
        let table = Table::open(path)?;
        self.check_flags_against(table.rules(), path)?;
        Ok(Session::with_table(table, options))
    }

    /// Fails if a rule flag contradicts the rules of a file.
    pub fn check_flags_against(&self, rules: &Rules, path: &Path) -> Result<()> {
        if let Some(flag) = self.global.rules.first_contradicting(rules) {
            bail!("{flag} contradicts {}, whose rules are {rules}", path.display());
        }
        Ok(())
    }

    /// Prints a command's response in the form that was asked for.
    pub fn print(&self, response: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        self.progress.clear();
        output::to_stdout(&if self.is_json() { output::json(response)? } else { text() })
    }
}

impl Global {
    fn numbering(&self) -> Numbering {
        if self.zero_based { Numbering::FromZero } else { Numbering::FromOne }
    }
}
