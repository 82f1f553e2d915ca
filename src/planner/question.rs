//! What a job asks of the planner, and what it is lent to work out its answer.

use super::Engine;
use crate::analysis::{
    Analyst, Assessment, Choice, DistanceEffort, MoveVerdict, Oracle, SearchOracle,
};
use crate::control::Control;
use crate::game::{Game, Verdict};
use crate::platform::clock::Deadline;
use crate::search::Workload;

/// A job whose answer is a `T`.
pub(crate) struct Question<'a, T> {
    pub deadline: Deadline,
    pub certainty: fn(&T) -> Certainty,
    /// The game in question, if the search may look at it before a long solve.
    pub game: Option<&'a Game>,
    /// Whether an answer from that look will do, if it is exact.
    pub takes_glance: bool,
    pub workload: Workload,
    pub distance_effort: DistanceEffort,
}

impl<T> Question<'_, T> {
    pub fn new(deadline: Deadline, certainty: fn(&T) -> Certainty) -> Self {
        let (workload, distance_effort) = (Workload::ManyGames, DistanceEffort::Slight);
        Self { deadline, certainty, game: None, takes_glance: false, workload, distance_effort }
    }
}

/// How much a table could add to an answer, from most to least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    /// Something that was asked is unknown.
    Open,
    /// All that was asked is settled, but not all is exact.
    Settled,
    Exact,
}

impl Certainty {
    pub fn of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let of_one = |verdict| match verdict {
            Verdict::Unknown => Self::Open,
            Verdict::Exact(_) => Self::Exact,
            _ => Self::Settled,
        };
        verdicts.into_iter().map(of_one).min().unwrap_or(Self::Exact)
    }

    pub fn of_moves(moves: &[MoveVerdict]) -> Self {
        Self::of(moves.iter().map(|legal| legal.verdict))
    }

    pub fn of_choice(choice: &Option<Choice>) -> Self {
        Self::of(choice.map(|it| if it.is_proven { it.verdict } else { Verdict::Unknown }))
    }

    pub fn of_assessment(assessment: &Assessment) -> Self {
        let Assessment { verdict, without_history, moves, main_line, .. } = assessment;
        let plain = moves.iter().map(|legal| legal.without_history).chain([*without_history]);
        let is_line_best = verdict.plies().is_none_or(|plies| plies as usize == main_line.len());
        let is_rest_exact = is_line_best && Self::of(plain) == Self::Exact;
        let at_most = if is_rest_exact { Self::Exact } else { Self::Settled };
        Self::of([*verdict]).min(Self::of_moves(moves)).min(at_most)
    }
}

/// The engine that was chosen for one try at an answer.
pub(crate) struct Adviser<'a> {
    pub source: Source<'a>,
    pub deadline: Deadline,
    /// The job's own control, which may also stop this try so that another can begin.
    pub control: &'a dyn Control,
}

pub(crate) enum Source<'a> {
    Table(Analyst<'a>),
    /// A table that answers in the search's place, and so must keep the search's limits.
    StandIn(Analyst<'a>),
    Search(SearchOracle<'a>),
}

impl<'a> Adviser<'a> {
    pub(super) fn new(source: Source<'a>, deadline: Deadline, control: &'a dyn Control) -> Self {
        Self { source, deadline, control }
    }

    pub fn oracle(&self) -> &dyn Oracle {
        match &self.source {
            Source::Table(analyst) | Source::StandIn(analyst) => analyst,
            Source::Search(search) => search,
        }
    }

    pub fn engine(&self) -> Engine {
        match &self.source {
            Source::Table(analyst) | Source::StandIn(analyst) => Engine::of(analyst.table),
            Source::Search(_) => Engine::Search,
        }
    }
}
