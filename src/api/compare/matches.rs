//! Plays the games of one variant, and says how far chance may have bent their counts.

use std::fmt;

use super::CompareRequest;
use crate::analysis::{Level, Player, choose_within};
use crate::api::{ChooseRequest, GameRequest, Session};
use crate::control::{Control, Unheard, check_cancelled};
use crate::game::{Ending, Game, Limits, Side};
use crate::platform::threads::run_tasks;
use crate::problem::Result;

const USUAL_CAP: u32 = 200;
/// A margin of this many standard errors holds the truth 95 times in 100.
const STANDARD_ERRORS: f64 = 1.96;

/// How the games of one variant went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct MatchResult {
    /// How many were played.
    pub games: u32,
    /// The wins of X.
    pub x: u32,
    /// The wins of O.
    pub o: u32,
    /// The games that nobody won.
    pub drawn: u32,
    /// The draws that came from the cap on plies.
    pub capped: u32,
    /// The wins of the first of the two levels.
    pub a: u32,
    /// The wins of the second.
    pub b: u32,
    /// The length of the middle game, or of the shorter of the middle two.
    pub median_plies: Option<u32>,
    /// The 95% confidence interval of that median. Fewer than 6 games give none.
    pub median_range: Option<[u32; 2]>,
}

/// A part of the games or of the points, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// What was measured.
    pub measured: f64,
    /// With 95% confidence, the true share is no further away than this.
    pub margin: f64,
}

/// `43% ±7`. The margin is rounded up.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}% ±{:.0}", 100.0 * self.measured, (100.0 * self.margin).ceil())
    }
}

impl MatchResult {
    /// The share that `count` is of the games, if there were any.
    pub fn share(&self, count: u32) -> Option<Share> {
        self.share_of_points(count.into())
    }

    /// The first level's share of the points, where a draw gives half a point.
    pub fn score(&self) -> Option<Share> {
        self.share_of_points(f64::from(self.a) + f64::from(self.drawn) / 2.0)
    }

    /// The margin reaches the far end of Wilson's interval, so it is not 0 even if all games ended
    /// alike. Half points vary less than whole ones, so for them it errs on the safe side.
    fn share_of_points(&self, points: f64) -> Option<Share> {
        let games = f64::from(self.games);
        let (measured, prior) = (points / games, STANDARD_ERRORS * STANDARD_ERRORS);
        let centre = (points + prior / 2.0) / (games + prior);
        let spread = (points * (1.0 - measured) + prior / 4.0).sqrt() / (games + prior);
        let margin = (centre - measured).abs() + STANDARD_ERRORS * spread;
        (self.games > 0).then_some(Share { measured, margin })
    }

    fn of(mut played: Vec<Played>) -> Self {
        played.sort_by_key(|game| game.plies);
        let count = |is_counted: fn(&Played) -> bool| {
            played.iter().filter(|game| is_counted(game)).count() as u32
        };
        // How many games are shorter than the true median is as a count of heads in as many tosses.
        let games = played.len() as f64;
        let outside = ((games + 1.0 - STANDARD_ERRORS * games.sqrt()) / 2.0) as usize;
        Self {
            games: played.len() as u32,
            x: count(|game| game.winner == Some(Side::X)),
            o: count(|game| game.winner == Some(Side::O)),
            drawn: count(|game| game.winner.is_none()),
            capped: count(|game| game.is_capped),
            a: count(|game| game.winner == Some(game.side_of_a)),
            b: count(|game| game.winner == Some(game.side_of_a.other())),
            median_plies: played.get(played.len().saturating_sub(1) / 2).map(|game| game.plies),
            median_range: (outside > 0)
                .then(|| [outside - 1, played.len() - outside].map(|place| played[place].plies)),
        }
    }
}

struct Played {
    side_of_a: Side,
    winner: Option<Side>,
    plies: u32,
    is_capped: bool,
}

impl CompareRequest {
    pub(super) fn cap(&self) -> u32 {
        self.limits.max_plies.unwrap_or(USUAL_CAP)
    }

    pub(super) fn play(&self, session: &Session, control: &dyn Control) -> Result<MatchResult> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let games = (0..self.games as usize).map(|nth| (Side::X.after(nth), random.u64(..)));
        // The perfect player's search has all the threads to itself.
        let worth_threads = !self.levels.contains(&Level::Perfect);
        control.begin("playing", self.games.into());
        let played = run_tasks(games.collect(), worth_threads, control, |(side_of_a, seed)| {
            self.play_one(session, side_of_a, seed, &Unheard(control))
        })?;
        Ok(MatchResult::of(played))
    }

    fn play_one(
        &self,
        session: &Session,
        side_of_a: Side,
        seed: u64,
        control: &dyn Control,
    ) -> Result<Played> {
        let limits = Limits::new(self.limits.repetition, Some(self.cap()));
        let mut game = Game::new(session.rules(), limits, Side::X);
        let mut request = ChooseRequest::new(GameRequest::default());
        (request.seed, request.vary) = (seed, true);
        loop {
            check_cancelled(control)?;
            request.level = self.levels[usize::from(game.position().turn() != side_of_a)];
            let choice = match request.level.player() {
                // These are the same moves that the session picks from, without its exact values.
                Player::ShortSighted { horizon } => choose_within(&game, horizon, seed),
                _ => session.choose_in(&game, &request, control)?,
            };
            let Some(choice) = choice else { break };
            game.play(choice.cell).expect("a choice is legal");
        }
        let is_capped = game.ending() == Some(Ending::MaxPlies);
        Ok(Played { side_of_a, winner: game.winner(), plies: game.moves().len() as u32, is_capped })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draws_of_lengths(lengths: impl Iterator<Item = u32>) -> MatchResult {
        let draw = |plies| Played { side_of_a: Side::X, winner: None, plies, is_capped: false };
        MatchResult::of(lengths.map(draw).collect())
    }

    #[test]
    fn the_margins_are_those_of_the_textbooks() {
        let result = draws_of_lengths((1..=100).rev());
        let margin = |count| (result.share(count).unwrap().margin * 1e4).round();
        // Wilson's intervals are 0 to 0.0370, 0.1334 to 0.2888, and 0.4038 to 0.5962.
        assert_eq!([0, 20, 50, 100].map(margin), [370.0, 888.0, 962.0, 370.0]);
        assert_eq!((result.median_plies, result.median_range), (Some(50), Some([40, 61])));
        assert_eq!(draws_of_lengths(1..=6).median_range, Some([1, 6]));
        assert_eq!(draws_of_lengths(1..=5).median_range, None);
        assert_eq!(draws_of_lengths(0..0).share(0), None);
    }
}
