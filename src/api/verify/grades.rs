//! Counts the grades of one player's moves, and keeps the worst of them.

use serde::{Serialize, Serializer};

use crate::analysis::Grade;
use crate::api::fields::VerdictFields;
use crate::game::{Outcome, Side, Verdict};

const MOST_WORST: usize = 5;

/// How the moves of one player, or of one column, compare with the best.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GradeCounts {
    /// The moves that were optimal.
    pub best: u64,
    /// The moves that kept the outcome, but won later or lost sooner.
    pub slower: u64,
    /// The moves that gave away a win or a draw.
    pub mistakes: u64,
    /// The moves that the search could not grade in its time.
    pub unknown: u64,
    /// Up to five moves, the worst first, and no two from one row.
    pub worst: Vec<PoorMove>,
}

/// A move that was slower, or a mistake.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PoorMove {
    /// The row that it is in.
    pub row: u64,
    /// Its place in the row's moves, if it is one of them.
    pub ply: Option<usize>,
    /// Who played it.
    #[serde(serialize_with = "side_name")]
    pub side: Side,
    /// The number of its cell.
    pub cell: usize,
    /// The cell as its row names it, such as `5` or `b2`.
    #[serde(skip)]
    pub name: String,
    /// What is known of it, for `side`.
    #[serde(rename = "value", serialize_with = "verdict_fields")]
    pub verdict: Verdict,
    /// What is known of the best move, for `side`.
    #[serde(rename = "best_value", serialize_with = "verdict_fields")]
    pub best_verdict: Verdict,
}

/// What a move gave away. It is compared by outcomes first, and then by plies.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Damage {
    /// 2 from a win to a loss, 1 to or from a draw, and 0 if the outcome stands.
    outcomes: u8,
    /// How much later the win comes, or how much sooner the loss.
    plies: u32,
}

impl PoorMove {
    fn damage(&self) -> Damage {
        let points = |verdict: Verdict| match verdict.outcome() {
            Some(Outcome::Win) => 2u8,
            Some(Outcome::Loss) => 0,
            Some(Outcome::Draw) | None => 1,
        };
        let outcomes = points(self.best_verdict).saturating_sub(points(self.verdict));
        let distances = self.verdict.longest().zip(self.best_verdict.longest());
        let plies =
            distances.filter(|_| outcomes == 0).map_or(0, |(played, best)| played.abs_diff(best));
        Damage { outcomes, plies }
    }
}

impl GradeCounts {
    /// How many moves were counted.
    pub fn total(&self) -> u64 {
        self.best + self.slower + self.mistakes + self.unknown
    }

    pub(super) fn add(&mut self, grade: Option<Grade>, played: PoorMove) {
        match grade {
            Some(Grade::Best) => self.best += 1,
            None => self.unknown += 1,
            Some(Grade::Slower) => self.slower += 1,
            Some(Grade::Mistake) => self.mistakes += 1,
        }
        if matches!(grade, Some(Grade::Slower | Grade::Mistake)) {
            self.keep_if_among_worst(played);
        }
    }

    fn keep_if_among_worst(&mut self, played: PoorMove) {
        let damage = played.damage();
        self.worst.retain(|other| other.row != played.row || other.damage() >= damage);
        if self.worst.iter().all(|other| other.row != played.row) {
            let place = self.worst.partition_point(|other| other.damage() >= damage);
            self.worst.insert(place, played);
            self.worst.truncate(MOST_WORST);
        }
    }
}

fn side_name<S: Serializer>(side: &Side, serializer: S) -> Result<S::Ok, S::Error> {
    side.name().serialize(serializer)
}

fn verdict_fields<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    VerdictFields::from(*verdict).serialize(serializer)
}
