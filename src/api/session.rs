//! One set of rules, and whatever has been worked out about them so far.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

use crate::analysis::{Analyst, Oracle, SearchOracle};
use crate::control::Control;
use crate::error::Error;
use crate::game::{Rules, unknown_name};
use crate::planner::Allowance;
use crate::platform::memory;
use crate::platform::threads::lock;
use crate::problem::{Category, Problem, Result};
use crate::search::{ProofSearch, Workload};
use crate::solver::Solver;
use crate::table::Table;

/// Which engine answers.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_name::<Self>)]
#[non_exhaustive]
pub enum Engine {
    /// The table if it is given or fits in memory, and otherwise the search.
    #[default]
    Auto,
    /// Goes forward from the position, and needs no table.
    Search,
    /// Goes backward over every position, and fills a table of exact distances.
    Retrograde,
    /// Goes backward over sets of positions, and holds their exact distances in a decision diagram.
    /// It suits games with few and short wins, on any board.
    Diagram,
}

impl Engine {
    /// The engine that makes tables of this one's form.
    pub(super) fn of(table: &Table) -> Self {
        if table.is_diagram() { Self::Diagram } else { Self::Retrograde }
    }
}

/// How a session may work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which engine answers.
    pub engine: Engine,
    /// The bytes that a solve or a search may use, if not all that are free.
    pub memory: Option<u64>,
    /// [`Engine::Auto`] searches instead of solving a table of more bytes than this.
    pub largest_table: Option<u64>,
    /// The positions that one game's history may touch, if not as many as `memory` holds.
    pub history_positions: Option<usize>,
}

/// Answers requests about the games of one set of rules. Threads may share it.
///
/// A new session has done no work. It solves its table when a request first needs one, and after
/// that request has been checked, so bad input is refused before any long work.
pub struct Session {
    rules: Rules,
    pub(super) options: Options,
    table: OnceLock<Arc<Table>>,
    /// Whether the table was there before the first request.
    pub(super) had_table_at_start: bool,
    /// Held during a solve, so that two requests never solve the same table twice.
    solving: Mutex<()>,
    /// Whether the table seemed to fit, when that was first asked.
    table_fits: OnceLock<bool>,
    /// Whether it outgrew the memory all the same, as its distances grew long.
    has_outgrown_memory: AtomicBool,
    search: OnceLock<ProofSearch>,
}

impl Session {
    /// A session that solves or searches as its requests need.
    pub fn new(rules: &Rules, options: Options) -> Self {
        Self {
            rules: rules.clone(),
            options,
            table: OnceLock::new(),
            had_table_at_start: false,
            solving: Mutex::new(()),
            table_fits: OnceLock::new(),
            has_outgrown_memory: AtomicBool::new(false),
            search: OnceLock::new(),
        }
    }

    /// A session that looks its answers up in this table.
    pub fn with_table(table: impl Into<Arc<Table>>, options: Options) -> Self {
        let table = table.into();
        Allowance(options.memory).fit_cache(&table);
        let session = Self::new(table.rules(), options);
        Self { table: OnceLock::from(table), had_table_at_start: true, ..session }
    }

    /// Solves the table now if requests will need one, so that the first is as quick as the rest.
    pub fn prepared(mut self, control: &dyn Control) -> Result<Self> {
        self.oracle(control)?;
        self.had_table_at_start = self.table.get().is_some();
        Ok(self)
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The engine that answers this session's requests. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        if let Some(table) = self.table.get().filter(|_| self.options.engine != Engine::Search) {
            return Engine::of(table);
        }
        match self.options.engine {
            Engine::Auto if self.has_outgrown_memory.load(Relaxed) => Engine::Search,
            Engine::Auto if *self.table_fits.get_or_init(|| self.fits_table()) => {
                Engine::Retrograde
            }
            Engine::Auto => Engine::Search,
            chosen => chosen,
        }
    }

    fn fits_table(&self) -> bool {
        let limit = [self.options.memory, self.options.largest_table].into_iter().flatten().min();
        if self.rules.is_small() && limit.is_none() {
            return true;
        }
        // A plan for a large board takes tens of milliseconds, and this floor spares most of them.
        let least_bytes = self.rules.folded_positions() / self.rules.cells() as u64;
        let allowed = memory::free_bytes(limit);
        least_bytes <= allowed && self.solver(&()).plan().memory <= allowed
    }

    /// Whether a table is given or solved already, so that a request will only look values up.
    pub fn has_table(&self) -> bool {
        self.table.get().is_some()
    }

    /// The table, which is solved in memory on the first call unless it was given.
    pub fn table(&self, control: &dyn Control) -> Result<&Arc<Table>> {
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let _solving = lock(&self.solving);
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let solver = self.solver(control);
        let table = if self.solves_diagram() { solver.solve_diagram()? } else { solver.sweep()? };
        Ok(self.keep_table(table))
    }

    /// Whether a solve makes a diagram. Unless an engine is named, it keeps the form of the table.
    pub(super) fn solves_diagram(&self) -> bool {
        match self.options.engine {
            Engine::Diagram => true,
            Engine::Retrograde => false,
            Engine::Auto | Engine::Search => {
                self.table.get().is_some_and(|table| table.is_diagram())
            }
        }
    }

    pub(super) fn keep_table(&self, table: Table) -> &Arc<Table> {
        self.allowance().fit_cache(&table);
        self.table.get_or_init(|| Arc::new(table))
    }

    /// The oracle for this session's requests, and the engine behind it.
    pub(crate) fn oracle<'a>(
        &'a self,
        control: &'a dyn Control,
    ) -> Result<(Box<dyn Oracle + 'a>, Engine)> {
        Ok(match self.chosen_analyst(control)? {
            Some(analyst) => (Box::new(analyst), self.engine()),
            None => (Box::new(self.search_oracle(control)), Engine::Search),
        })
    }

    /// The analyst of the table, unless the search is to answer.
    pub(super) fn chosen_analyst<'a>(
        &'a self,
        control: &'a dyn Control,
    ) -> Result<Option<Analyst<'a>>> {
        if self.engine() == Engine::Search {
            return Ok(None);
        }
        let is_too_large = |problem: &Problem| {
            problem.is_out_of_memory() || problem.category() == Category::PastLimit
        };
        match self.analyst(control) {
            Err(problem) if self.options.engine == Engine::Auto && is_too_large(&problem) => {
                control.note(&format!("{problem}, so the search answers instead"));
                self.has_outgrown_memory.store(true, Relaxed);
                Ok(None)
            }
            analyst => analyst.map(Some),
        }
    }

    pub(super) fn search_oracle<'a>(&'a self, control: &'a dyn Control) -> SearchOracle<'a> {
        self.search_oracle_for(Workload::ManyGames, control)
    }

    /// The workload counts only if this is the session's first search.
    pub(super) fn search_oracle_for<'a>(
        &'a self,
        workload: Workload,
        control: &'a dyn Control,
    ) -> SearchOracle<'a> {
        let new_search = || ProofSearch::new(&self.rules, self.working_bytes(), workload);
        SearchOracle::new(self.search.get_or_init(new_search), &self.rules, control)
    }

    pub(super) fn allowance(&self) -> Allowance {
        Allowance(self.options.memory)
    }

    pub(super) fn working_bytes(&self) -> u64 {
        self.allowance().working_bytes()
    }

    pub(super) fn analyst<'a>(&'a self, control: &'a dyn Control) -> Result<Analyst<'a>> {
        let table = self.table(control)?;
        Ok(self.allowance().analyst(table, self.options.history_positions).control(control))
    }

    pub(super) fn solver<'a>(&self, control: &'a dyn Control) -> Solver<'a> {
        self.allowance().solver(&self.rules, control)
    }
}
