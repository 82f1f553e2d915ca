//! What is found of one variant, and its JSON.

use serde::{Serialize, Serializer};

use super::matches::{MatchResult, Share};
use crate::analysis::Assessment;
use crate::api::fields::{VerdictFields, object, variant_fields};
use crate::api::rules::Variant;
use crate::game::{Outcome, Rules, Verdict};
use crate::problem::Problem;

/// One row of a comparison.
#[derive(Debug)]
#[non_exhaustive]
pub struct ComparedGame {
    pub(super) variant: Variant,
    /// What was found, or why the variant is no game.
    pub findings: Result<Findings, Problem>,
}

/// What is known of a variant under best play, and how its games went.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The rules.
    pub rules: Rules,
    /// What is known of the empty board, for X.
    pub verdict: Verdict,
    /// How many of X's first moves have each outcome.
    pub first_moves: FirstMoves,
    /// The first player's outcome if the second may take over the first move, unless it is unknown.
    pub with_swap: Option<Outcome>,
    /// The games that were played.
    pub play: MatchResult,
}

/// Counts of the first moves, by their outcome for the side that plays them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FirstMoves {
    /// Those that win.
    pub win: usize,
    /// Those that draw.
    pub draw: usize,
    /// Those that lose.
    pub loss: usize,
    /// Those that were not settled in time.
    pub unknown: usize,
}

impl Findings {
    pub(super) fn new(rules: &Rules, assessment: &Assessment, play: MatchResult) -> Self {
        let Assessment { verdict, moves, .. } = assessment;
        let [win, draw, loss, unknown] =
            [Some(Outcome::Win), Some(Outcome::Draw), Some(Outcome::Loss), None]
                .map(|outcome| moves.iter().filter(|m| m.verdict.outcome() == outcome).count());
        // The second player takes over a move that wins, and answers one that loses.
        let with_swap = match verdict.outcome() {
            _ if draw > 0 => Some(Outcome::Draw),
            Some(Outcome::Win) | None if unknown > 0 => None,
            Some(Outcome::Draw) => Some(Outcome::Draw),
            _ => Some(Outcome::Loss),
        };
        let first_moves = FirstMoves { win, draw, loss, unknown };
        Self { rules: rules.clone(), verdict: *verdict, first_moves, with_swap, play }
    }
}

impl Serialize for ComparedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = self.findings.as_ref().ok();
        let fields = object! {
            rules: variant_fields(found.map_or(self.variant, |found| Variant::of(&found.rules))),
            #[serde(flatten)]
            verdict: found.map(|found| VerdictFields::from(found.verdict)).unwrap_or_default(),
            lineless: found.map(|found| found.rules.is_lineless()),
            first_moves: found.map(|found| found.first_moves),
            with_swap: found.map(|found| found.with_swap.map_or("unknown", Outcome::name)),
            play: found.map(|found| play_fields(found.play)),
            error: self.findings.as_ref().err().map(Problem::to_string),
        };
        fields.serialize(serializer)
    }
}

fn play_fields(play: MatchResult) -> impl Serialize {
    let MatchResult { games, x, o, drawn, capped, a, b, median_plies, median_range } = play;
    let margin = |share: Option<Share>| share.map(|share| (share.margin * 1e3).ceil() / 1e3);
    object! {
        games: games,
        x: x,
        o: o,
        drawn: drawn,
        capped: capped,
        a: a,
        b: b,
        score: play.score().map(|score| (score.measured * 1e3).round() / 1e3),
        median_plies: median_plies,
        median_range: median_range,
        margins: object! {
            x: margin(play.share(x)),
            o: margin(play.share(o)),
            drawn: margin(play.share(drawn)),
            score: margin(play.score()),
        },
    }
}
