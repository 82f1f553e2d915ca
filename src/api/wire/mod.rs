//! Requests and answers as JSON text, for the packages of other languages.
//!
//! ```
//! use arrange_line::api::{JsonSession, Options};
//!
//! let session = JsonSession::new(r#"{"board": "3x3"}"#, None, Options::default())?;
//! let answer = session.choose(r#"{"moves": [2, 1, 4, 8]}"#, &())?;
//! assert!(answer.starts_with(r#"{"cell":5,"#));
//! # Ok::<(), arrange_line::problem::Problem>(())
//! ```

mod failure;
mod settings;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value as Json;

pub use self::failure::problem_to_json;
use self::settings::{Defaults, Settings};
use super::{
    DescribeResponse, Options, PositionBatch, RulesRequest, Session, SolveRequest, TableFolder,
};
use crate::batch::Export;
use crate::control::Control;
use crate::game::{Limits, Rules};
use crate::notation::Numbering;
use crate::problem::{Cause, Result};
use crate::table::Table;
use crate::units::ByteSize;

/// A [`Session`] whose settings, requests and answers are JSON objects.
///
/// The names are those of the command line's flags, with `_` between their words. A value may be
/// the text that the flag takes, or the number, list or Boolean that it stands for.
pub struct JsonSession {
    session: Session,
    defaults: Defaults,
}

impl JsonSession {
    /// Checks the settings, which override `options`. The rules of a table must not contradict them.
    pub fn new(settings: &str, table: Option<Table>, mut options: Options) -> Result<Self> {
        let (named, defaults) = read(settings, |settings| {
            let rules = settings.rules();
            let limits = settings.limits(Limits::default());
            let is_zero_based = settings.switch("zero_based");
            let numbering = if is_zero_based { Numbering::FromZero } else { Numbering::FromOne };
            options.engine = settings.parsed("engine").unwrap_or(options.engine);
            let time_limit = settings.time_limit();
            options.memory =
                settings.parsed("memory").map(|ByteSize(bytes)| bytes).or(options.memory);
            (rules, Defaults { numbering, limits, time_limit })
        })?;
        let session = match table {
            None => Session::new(&named.over(&Rules::default())?, options),
            Some(table) => {
                check_agreement(&named, table.rules())?;
                Session::with_table(table, options)
            }
        };
        Ok(Self { session, defaults })
    }

    /// See [`Session::keeping_tables_in`].
    #[must_use]
    pub fn keeping_tables_in(self, folder: Option<TableFolder>) -> Self {
        Self { session: self.session.keeping_tables_in(folder), ..self }
    }

    /// The session that does the work.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// How the cells are numbered in requests and answers.
    pub fn numbering(&self) -> Numbering {
        self.defaults.numbering
    }

    /// Answers as [`Session::analyze`] does.
    pub fn analyze(&self, request: &str, control: &dyn Control) -> Result<String> {
        let request = read(request, |settings| {
            let game = settings.game(&self.defaults);
            settings.analysis(game, &self.defaults)
        })?;
        Ok(to_json(&self.session.analyze(&request, control)?))
    }

    /// Answers as [`Session::choose`] does.
    pub fn choose(&self, request: &str, control: &dyn Control) -> Result<String> {
        let request = read(request, |settings| {
            let game = settings.game(&self.defaults);
            settings.choice(game, &self.defaults)
        })?;
        Ok(to_json(&self.session.choose(&request, control)?))
    }

    /// Answers as [`Session::prepare`] does, with a string. The request may hold a `time_limit`.
    pub fn prepare(&self, request: &str, control: &dyn Control) -> Result<String> {
        let time_limit = read(request, |settings| settings.time_limit())?.flatten();
        Ok(to_json(&self.session.prepare(time_limit, control)?))
    }

    /// Answers as [`Session::describe`] does.
    pub fn describe(&self, request: &str) -> Result<String> {
        Ok(to_json(&self.game(request)?))
    }

    /// The same answer before it becomes JSON, for a caller that plays on in its game.
    pub fn game(&self, request: &str) -> Result<DescribeResponse> {
        self.session.describe(&read(request, |settings| settings.game(&self.defaults))?)
    }

    /// Answers as [`Session::sample_as`] does. The request has the flags of `export` that pick rows.
    pub fn sample(&self, request: &str, control: &dyn Control) -> Result<PositionBatch> {
        let rows = read(request, |settings| Export {
            sample: settings.parsed("sample"),
            seed: settings.parsed("seed").unwrap_or_default(),
            result: settings.parsed("result"),
            min_plies: settings.whole_number("min_plies"),
            first: settings.parsed("first"),
            numbering: self.numbering(),
            ..Export::default()
        })?;
        self.session.sample_as(&rows, control)
    }

    /// Answers as [`Session::solve`] does. `out` stands apart because a path need not be text.
    pub fn solve(
        &self,
        request: &str,
        out: Option<PathBuf>,
        control: &dyn Control,
    ) -> Result<String> {
        let request = read(request, |settings| SolveRequest {
            out,
            reachable: settings.switch("reachable"),
            scratch: settings.parsed("scratch"),
            numbering: self.numbering(),
            ..SolveRequest::default()
        })?;
        Ok(to_json(&self.session.solve(&request, control)?))
    }
}

/// Reads a job's settings from the text of a JSON object.
fn read<T>(text: &str, job: impl FnOnce(&mut Settings) -> T) -> Result<T> {
    let json: Json = serde_json::from_str(text).unwrap_or_default();
    let mut settings = Settings::new(json.as_object().cloned().unwrap_or_default(), false);
    let request = job(&mut settings);
    if !json.is_object() {
        return Err(Cause::NotAnObject { known: settings.known }.into());
    }
    settings.finish().map_err(failure::cause_of)?;
    Ok(request)
}

/// Several keeps and totals can name one game, so it is the games that are compared.
fn check_agreement(named: &RulesRequest, of_table: &Rules) -> Result<()> {
    let asked = named.over(of_table)?;
    if asked != *of_table {
        let cause = Cause::OtherRules { asked: asked.to_string(), table: of_table.to_string() };
        return Err(cause.into());
    }
    Ok(())
}

fn to_json(response: &impl Serialize) -> String {
    serde_json::to_string(response).expect("a response holds only what JSON can")
}
