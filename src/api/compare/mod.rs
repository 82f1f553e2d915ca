//! Variants side by side: who wins each, and how games between two players go.

mod chart;
mod matches;
mod row;
mod tables;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use self::matches::{MatchResult, Share};
pub use self::row::{ComparedGame, Findings, FirstMoves};
use super::{AnalyzeRequest, GameRequest, Options, RulesRequest, Session, TableFolder};
use crate::analysis::Level;
use crate::control::Control;
use crate::game::{Limits, Rules};
use crate::platform::atomic_file::AtomicFile;
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::table::Table;

/// The form of a comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum CompareFormat {
    /// A table in plain text.
    #[default]
    Text,
    /// The same table in Markdown.
    Markdown,
    /// A header, then a column for each field of the JSON.
    Csv,
    /// One JSON object for each variant, on a line of its own.
    JsonLines,
    /// A chart.
    Svg,
}

/// Asks how some variants compare.
#[derive(Clone)]
#[non_exhaustive]
pub struct CompareRequest {
    /// What a variant does not name is as in `table`, or else as in Arrange Line.
    pub variants: Vec<RulesRequest>,
    /// The two players, A and B. They take X in turn, and A does first.
    pub levels: [Level; 2],
    /// How many games they play in each variant.
    pub games: u32,
    /// The same seed gives the same games, unless a perfect player has to search.
    pub seed: u64,
    /// The limits of the values and of the games. Without a cap, the games end at 200 plies.
    pub limits: Limits,
    /// How long each variant's value may take, a solve included.
    pub time_limit: Option<Duration>,
    /// How each variant's session may work.
    pub options: Options,
    /// A table that answers for the variant with its rules.
    pub table: Option<Arc<Table>>,
    /// Where the tables of the other variants are looked for and kept.
    pub tables: Option<TableFolder>,
    /// The file to write, if any. It appears whole or not at all.
    pub out: Option<PathBuf>,
    /// The form of that file.
    pub format: CompareFormat,
}

impl CompareRequest {
    /// A request for 200 games at level 5 with the seed 0, and 10 seconds for each value.
    pub fn new(variants: Vec<RulesRequest>) -> Self {
        Self {
            variants,
            levels: [Level::Five; 2],
            games: 200,
            seed: 0,
            limits: Limits::default(),
            time_limit: Some(Duration::from_secs(10)),
            options: Options::default(),
            table: None,
            tables: None,
            out: None,
            format: CompareFormat::Text,
        }
    }
}

/// What was found of each variant.
#[derive(Debug)]
#[non_exhaustive]
pub struct CompareResponse {
    /// They are in the order of the request.
    pub rows: Vec<ComparedGame>,
    levels: [Level; 2],
    games: u32,
    /// The plies at which the played games end.
    cap: u32,
}

/// Values and plays each variant, and writes the request's file if it names one.
pub fn compare(request: &CompareRequest, control: &dyn Control) -> Result<CompareResponse> {
    let file = request.out.as_deref().map(AtomicFile::create).transpose()?;
    let defaults = request.table.as_ref().map(|table| table.rules().clone()).unwrap_or_default();
    let mut rows = Vec::new();
    for variant in &request.variants {
        let variant = variant.completed_by(&defaults);
        let place = format!("{} of {}", rows.len() + 1, request.variants.len());
        control.note(&format!("Variant {place}: {}", variant.name()));
        let findings = match variant.checked() {
            Ok(rules) => Ok(request.examine(&rules, control)?),
            Err(problem) => Err(problem),
        };
        rows.push(ComparedGame { variant, findings });
    }
    let CompareRequest { levels, games, .. } = *request;
    let response = CompareResponse { rows, levels, games, cap: request.cap() };
    if let Some(file) = file {
        file.commit_with(response.render(request.format))?;
    }
    Ok(response)
}

impl CompareRequest {
    fn examine(&self, rules: &Rules, control: &dyn Control) -> Result<Findings> {
        let deadline = Deadline::after(self.time_limit);
        let session = self.session(rules, deadline, control)?;
        let mut request = AnalyzeRequest::new(GameRequest::default().limited(self.limits));
        request.time_limit = self.time_limit.map(|_| deadline.time_left());
        let assessment = session.analyze(&request, control)?.assessment;
        let assessment = assessment.expect("the empty board has only one order");
        Ok(Findings::new(rules, &assessment, self.play(&session, control)?))
    }

    /// A session whose table is solved by the deadline, or else one that needs no table.
    fn session(&self, rules: &Rules, deadline: Deadline, control: &dyn Control) -> Result<Session> {
        if let Some(table) = self.table.clone().filter(|table| table.rules() == rules) {
            return Ok(Session::with_table(table, self.options));
        }
        let new = |options| Session::new(rules, options).keeping_tables_in(self.tables.clone());
        let session = new(self.options);
        if session.planner.keeps_promise_before(deadline, control)? {
            return Ok(session);
        }
        control.note("Its table cannot be solved within the time limit.");
        Ok(new(Options { largest_table: Some(0), ..self.options }))
    }
}

impl CompareResponse {
    /// The comparison as one document.
    pub fn render(&self, format: CompareFormat) -> String {
        let json_line = |row| serde_json::to_string(row).expect("it is plain data") + "\n";
        match format {
            CompareFormat::Text => self.text(),
            CompareFormat::Markdown => self.markdown(),
            CompareFormat::Csv => self.csv(),
            CompareFormat::JsonLines => self.rows.iter().map(json_line).collect(),
            CompareFormat::Svg => self.chart(),
        }
    }
}
