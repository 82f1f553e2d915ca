//! Every position of a game: its census and its table, or the plan for them.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::analyze::AnalyzeResponse;
use super::fields::{object, position_fields, rules_fields};
use super::game::GameRequest;
use super::session::Session;
use crate::analysis::Oracle;
use crate::control::Control;
use crate::game::{Position, Rules, Value};
use crate::notation::Numbering;
use crate::planner::Engine;
use crate::platform::clock::Deadline;
use crate::platform::regular_file;
use crate::platform::team::Team;
use crate::problem::{Problem, Remedy, Result};
use crate::solver::{Forecast, Plan, RankShare, Solver};
use crate::table::file::Version;
use crate::table::{Kernel, Reachable, Table, reachable};

/// Asks for every position to be solved.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveRequest {
    /// Where to save the table.
    pub out: Option<PathBuf>,
    /// The folder for chunks that do not fit in memory, if not the table's.
    pub scratch: Option<PathBuf>,
    /// How many ranks a plan is for, if more than one.
    pub ranks: Option<NonZeroUsize>,
    /// Whether to count what play can reach even on a large game.
    pub reachable: bool,
    /// The time between checkpoints, if not the default.
    pub checkpoint_every: Option<Duration>,
    /// Which vector instructions do the work.
    pub kernel: Kernel,
    /// How the cells are numbered in the JSON.
    pub numbering: Numbering,
}

/// A solved game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SolveResponse {
    /// The table, which also holds the census.
    pub table: Arc<Table>,
    /// The empty board.
    pub start: AnalyzeResponse,
    /// What play can reach, on a small game or if that was asked for.
    pub reachable: Option<Reachable>,
    /// A longest win, with its value.
    pub longest_win: Option<(Position, Value)>,
    /// The size of the file, if the table was saved.
    pub file_bytes: Option<u64>,
    /// What each rank did, if several shared the solve.
    pub ranks: Vec<RankShare>,
}

/// What a solve would take.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlanResponse {
    /// The rules.
    pub rules: Rules,
    /// The sizes.
    pub plan: Plan,
    /// The storage and the time, as if the table were saved.
    pub forecast: Forecast,
}

impl Session {
    /// Solves every position, unless the session has its table already, and saves it if asked to.
    ///
    /// The file has the format of [`table`](Self::table).
    pub fn solve(&self, request: &SolveRequest, control: &dyn Control) -> Result<SolveResponse> {
        let version = self.planner.lasting_version();
        if request.reachable && version == Version::Diagram && !self.has_table() {
            Reachable::check_diagram(self.rules())?;
        }
        let solver = self.solver_for(request, control);
        let has_solved = AtomicBool::new(false);
        let solve = || {
            let table = match (&request.out, version) {
                (Some(path), Version::Diagram) => solver.solve_diagram_to_file(path),
                (None, Version::Diagram) => solver.solve_diagram(),
                (_, Version::Rows) => self.sweep(&solver, request, control),
            };
            table.inspect(|_| has_solved.store(true, Relaxed))
        };
        let may_list = !request.reachable || Reachable::check_diagram(self.rules()).is_ok();
        let is_other_form = self.planner.tables.lasting().is_some_and(|it| it.version() != version);
        let table = self.planner.lasting_table_by(solve, may_list, control)?;
        // A fresh solve has written the file itself.
        if let Some(path) = request.out.as_ref().filter(|_| !has_solved.load(Relaxed)) {
            let copied = (!is_other_form).then(|| table.save(path, control));
            match copied.filter(|copied| !copied.as_ref().is_err_and(Problem::is_damage)) {
                Some(copied) => copied?,
                // The given table is no use for this file, so the game is solved anew.
                None => drop(solve()?),
            }
        }
        self.describe_solved(table, request, control)
    }

    /// Names the diagram engine, in a note or in the refusal, where that is likely to be far cheaper.
    fn sweep(
        &self,
        solver: &Solver,
        request: &SolveRequest,
        control: &dyn Control,
    ) -> Result<Table> {
        let rules = self.rules();
        let prefers_diagram = !rules.is_small() && self.plan(request).prefers_diagram();
        let may_spill = request.out.is_some() || request.scratch.is_some();
        if prefers_diagram && (may_spill || self.planner.sweep_fits()) {
            control.note("--engine diagram is likely to solve this game far sooner.");
        }
        let table = match &request.out {
            Some(path) => solver.save(path, &Team::alone()).and_then(|it| it.into_table(path)),
            None => solver.sweep(),
        };
        // Ordinary tic-tac-toe cannot use the disk.
        let or_disk = !may_spill && rules.marks_have_ages();
        table.map_err(|problem| match problem.is_too_large() {
            true if prefers_diagram => problem.with_remedy(Remedy::UseDiagram { or_disk }),
            true if or_disk && problem.is_out_of_memory() => problem.with_remedy(Remedy::UseDisk),
            _ => problem,
        })
    }

    /// `table` must be the session's own.
    pub(super) fn describe_solved(
        &self,
        table: &Arc<Table>,
        request: &SolveRequest,
        control: &dyn Control,
    ) -> Result<SolveResponse> {
        let mut games = GameRequest::default().games(self.rules())?;
        games.numbering = request.numbering;
        let assessment =
            self.planner.analyst(table, control).assess(&games.first, Deadline::NEVER)?;
        let engines = vec![Engine::of(table)];
        let counts_reachable = request.reachable || self.rules().is_small();
        let with_value = |position| table.value(&position).map(|value| (position, value));
        Ok(SolveResponse {
            table: Arc::clone(table),
            start: AnalyzeResponse::of_game(&games, assessment, engines),
            reachable: counts_reachable.then(|| reachable::count(table, control)).transpose()?,
            longest_win: table.longest_win()?.map(with_value).transpose()?,
            file_bytes: request.out.as_deref().map(regular_file::size).transpose()?,
            ranks: Vec::new(),
        })
    }

    /// Says what [`solve`](Self::solve) would take with [`Engine::Retrograde`], and allocates no
    /// table. The size of a diagram is known only once it is solved.
    pub fn plan(&self, request: &SolveRequest) -> PlanResponse {
        let solver = self.solver_for(request, &());
        let forecast = solver.forecast(request.ranks.unwrap_or(NonZeroUsize::MIN));
        PlanResponse { rules: self.rules().clone(), plan: solver.plan(), forecast }
    }

    pub(super) fn solver_for<'a>(
        &self,
        request: &SolveRequest,
        control: &'a dyn Control,
    ) -> Solver<'a> {
        let mut solver = self.planner.solver(control).kernel(request.kernel);
        solver.scratch = request.scratch.clone();
        solver.checkpoint_every = request.checkpoint_every;
        solver
    }
}

impl PlanResponse {
    /// Whether [`Engine::Diagram`] is likely to be far cheaper. That is a guess from the rules.
    pub fn prefers_diagram(&self) -> bool {
        self.forecast.favours_diagram(&self.rules)
    }
}

impl Serialize for SolveResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let census = self.table.full_positions();
        let fields = object! {
            #[serde(flatten)]
            start: &self.start,
            full_positions: census.map(|census| object! {
                win: census.wins(),
                loss: census.losses(),
                draw: census.draws(),
                longest: census.longest(),
            }),
            full_positions_by_plies: census.map(|census| BTreeMap::from_iter(census.by_plies())),
            reachable: self.reachable.as_ref().map(|reachable| object! {
                positions: reachable.positions,
                finished: reachable.finished,
                win: reachable.unfinished.wins(),
                loss: reachable.unfinished.losses(),
                draw: reachable.unfinished.draws(),
                moves: reachable.moves,
                by_plies: BTreeMap::from_iter(reachable.unfinished.by_plies()),
            }),
            longest_win: self.longest_win.map(|(position, value)| object! {
                #[serde(flatten)]
                position: position_fields(position, self.start.numbering),
                plies: value.plies(),
            }),
            nodes: self.table.nodes(),
            #[serde(flatten)]
            if_shared: (!self.ranks.is_empty()).then(|| object! { ranks: &self.ranks }),
        };
        fields.serialize(serializer)
    }
}

impl Serialize for PlanResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { plan, forecast, .. } = *self;
        let unless_saturated = |count| Some(count).filter(|&count| count < u64::MAX);
        let is_countable = plan.memory < u64::MAX;
        let fields = object! {
            rules: rules_fields(&self.rules),
            positions: unless_saturated(plan.positions),
            memory_bytes: unless_saturated(plan.memory),
            memory_bytes_if_long: unless_saturated(plan.memory_if_long),
            free_memory_bytes: plan.free_memory,
            fits: plan.memory <= plan.free_memory,
            likely_file_bytes: unless_saturated(plan.likely_file_size),
            storage: forecast.storage,
            least_memory_bytes: unless_saturated(forecast.least_memory),
            scratch_bytes: is_countable.then_some(forecast.scratch),
            likely_seconds: is_countable.then_some(forecast.likely_time.as_secs_f64()),
            prefers_diagram: self.prefers_diagram(),
        };
        fields.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Options;
    use crate::testing::Watcher;

    #[test]
    fn a_session_that_has_solved_its_table_does_not_solve_it_again() {
        let session = Session::new(&Rules::default(), Options::default());
        let watcher = Watcher::default();
        session.table(&watcher).unwrap();
        session.solve(&SolveRequest::default(), &watcher).unwrap();
        let stages = watcher.stages.into_inner().unwrap();
        assert_eq!(stages.iter().filter(|(stage, _)| stage == "taking the census").count(), 1);
    }
}
