//! What the common flags mean for any command.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use arrange_line::{Analyst, Keep, Numbering, Rules, Solver, Table};

use super::args::{Global, RuleFlags};
use super::output;
use super::progress::Progress;

const MOST_THREADS: u16 = 1024;
/// See [`Analyst::effort`].
const BYTES_PER_HISTORY_POSITION: u64 = 200;

pub struct Context {
    global: Global,
    pub progress: Progress,
}

/// The rules, and a table for them that is not solved until it is needed.
///
/// So a command can refuse bad input before the long work.
pub struct Subject<'a> {
    pub rules: Rules,
    opened: Option<Table>,
    context: &'a Context,
}

impl Subject<'_> {
    /// Whether `--table` gave the table.
    pub fn is_saved(&self) -> bool {
        self.opened.is_some()
    }

    pub fn into_table(self) -> Result<Table> {
        let table = self.opened.map_or_else(|| self.context.solver(&self.rules).solve(), Ok)?;
        self.context.progress.clear();
        Ok(table)
    }
}

impl Context {
    pub fn new(global: Global) -> Result<Self> {
        if let Some(threads) = global.threads {
            ensure!(threads.get() <= MOST_THREADS, "--threads must be 1 to {MOST_THREADS}");
            rayon::ThreadPoolBuilder::new().num_threads(threads.get().into()).build_global()?;
        }
        Ok(Self { progress: Progress::new(global.quiet), global })
    }

    pub fn is_json(&self) -> bool {
        self.global.json
    }

    pub fn numbering(&self) -> Numbering {
        if self.global.zero_based { Numbering::FromZero } else { Numbering::FromOne }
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

    pub fn subject(&self) -> Result<Subject<'_>> {
        let Some(path) = self.table_path() else {
            return Ok(Subject {
                rules: self.global.rules.over(&Rules::default())?,
                opened: None,
                context: self,
            });
        };
        let table = Table::open(path)?;
        self.check_flags_against(table.rules(), path)?;
        Ok(Subject { rules: table.rules().clone(), opened: Some(table), context: self })
    }

    /// Fails if a rule flag contradicts the rules of a file.
    pub fn check_flags_against(&self, rules: &Rules, path: &Path) -> Result<()> {
        let flags = &self.global.rules;
        let keeps_all =
            |keep| matches!(keep, Keep::Marks(marks) if marks >= rules.cells().div_ceil(2));
        let board = flags.board.filter(|&size| size != (rules.width(), rules.height()));
        let keep = flags.keep.filter(|&keep| {
            keep != rules.keep() && !(rules.keep() == Keep::All && keeps_all(keep))
        });
        let vanish =
            flags.vanish.filter(|&vanish| vanish != rules.vanish() && rules.keep() != Keep::All);
        let contradictions = [
            board.map(|(width, height)| format!("--board {width}x{height}")),
            flags.line.filter(|&line| line != rules.line()).map(|line| format!("--line {line}")),
            keep.map(|keep| format!("--keep {keep}")),
            vanish.map(|vanish| format!("--vanish {vanish}")),
        ];
        if let Some(flag) = contradictions.into_iter().flatten().next() {
            bail!("{flag} contradicts {}, whose rules are {rules}", path.display());
        }
        Ok(())
    }

    pub fn solver(&self, rules: &Rules) -> Solver<'_> {
        let solver = Solver::new(rules).control(&self.progress);
        match self.global.memory {
            Some(limit) => solver.memory_limit(limit.0),
            None => solver,
        }
    }

    pub fn analyst<'a>(&'a self, table: &'a Table) -> Analyst<'a> {
        let analyst = Analyst::new(table).control(&self.progress);
        match self.global.memory {
            Some(limit) => analyst.effort((limit.0 / BYTES_PER_HISTORY_POSITION) as usize),
            None => analyst,
        }
    }

    /// Prints a command's result in the form that was asked for.
    pub fn print(
        &self,
        json: impl FnOnce() -> serde_json::Value,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        self.progress.clear();
        output::to_stdout(&if self.is_json() { json().to_string() } else { text() })
    }
}

impl RuleFlags {
    fn over(&self, defaults: &Rules) -> arrange_line::Result<Rules> {
        let (width, height) = self.board.unwrap_or((defaults.width(), defaults.height()));
        let (line, keep) =
            (self.line.unwrap_or(defaults.line()), self.keep.unwrap_or(defaults.keep()));
        Rules::new(width, height, line, keep, self.vanish.unwrap_or(defaults.vanish()))
    }
}
