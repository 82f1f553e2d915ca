//! The levels 1 to 9, which err as people do.
//!
//! On each move a level draws how far it sees, and whether it forgets that marks vanish. Among the
//! moves that then look best, it leans toward those that build and block lines.
//!
//! Only whole numbers and counts of positions decide, never a clock or a table. So a seed gives the
//! same move on every machine.

use std::ops::Range;

use fastrand::Rng;

use super::at_sight::move_bounds;
use super::horizon::View;
use super::oracle::{Choice, MoveVerdict};
use crate::game::{Cell, Game, Limits, Position, Value};
use crate::search::MoveRanking;

/// A position costs a unit of work for each of the board's lines, and this many besides.
const WORK_PER_POSITION: u64 = 30;

pub(crate) struct Skill {
    /// How far it sees, in tenths of a ply. With `15..30` it sees 1 ply on a third of its moves, and
    /// 2 plies on the others.
    sight: Range<u64>,
    /// The millions of units of work after which it looks no further. That keeps a move quick, and
    /// on a large board it is what tells the top levels apart.
    stamina: u64,
    /// On this many of 100 moves, it takes every mark on the board to stay.
    forgetfulness: u64,
    /// It picks this many of the moves that look best, and plays the most promising of them.
    care: u32,
}

/// `docs/opponents.md` has the measured strength of each step.
pub(super) const LADDER: [Skill; 9] = [
    Skill { sight: 16..26, stamina: 2, forgetfulness: 80, care: 1 },
    Skill { sight: 17..33, stamina: 2, forgetfulness: 55, care: 2 },
    Skill { sight: 19..40, stamina: 2, forgetfulness: 35, care: 2 },
    Skill { sight: 20..54, stamina: 2, forgetfulness: 20, care: 2 },
    Skill { sight: 27..70, stamina: 2, forgetfulness: 10, care: 3 },
    Skill { sight: 37..96, stamina: 2, forgetfulness: 5, care: 3 },
    Skill { sight: 54..126, stamina: 3, forgetfulness: 2, care: 4 },
    Skill { sight: 84..152, stamina: 6, forgetfulness: 0, care: 5 },
    Skill { sight: 110..175, stamina: 16, forgetfulness: 0, care: 6 },
];

/// The move of a player with this skill, unless the game is over.
pub(crate) fn choose(game: &Game, skill: &Skill, seed: u64) -> Option<Choice> {
    if game.ending().is_some() {
        return None;
    }
    let (rules, position) = (game.rules(), game.position());
    let mut random = random_for(game, seed);
    let horizon = random.u64(skill.sight.clone()) as u32 / 10;
    // Even a forgetful player takes a line that is really there.
    let forgets = random.u64(..100) < skill.forgetfulness
        && position.is_full(rules)
        && !position.can_win_at_once(rules);
    let without_vanishing = forgets.then(|| with_lasting_marks(game));
    let imagined = without_vanishing.as_ref().unwrap_or(game);

    let work_per_position = rules.board.lines.len() as u64 + WORK_PER_POSITION;
    let most_positions = skill.stamina * 1_000_000 / work_per_position;
    let view = View::of(imagined, if rules.is_lineless() { 0 } else { horizon }, most_positions);
    let cells = most_promising_first(imagined, &view);
    // A `usize` would be drawn differently in WebAssembly, where it has 32 bits.
    let place = (0..skill.care).map(|_| random.u64(..cells.len() as u64)).min()?;
    let cell = cells[place as usize];
    Some(match forgets {
        // What it imagined proves nothing about the real game.
        true => Choice::new(MoveVerdict::new(cell, move_bounds(game, cell), None), false),
        false => view.choice(cell),
    })
}

/// The marks are mixed in, so that one seed serves a game even if each move is asked for as a bare
/// position. So is the ply, so that a game without a rule on repetition does not go round in circles.
fn random_for(game: &Game, seed: u64) -> Rng {
    let cells = game.position().occupied().iter().map(|cell| cell.index() as u64);
    let facts = cells.chain([game.moves().len() as u64]);
    facts.fold(Rng::with_seed(seed), |mut random, fact| Rng::with_seed(random.u64(..) ^ fact))
}

/// The same marks in a game where none vanishes.
fn with_lasting_marks(game: &Game) -> Game {
    let (rules, now) = (game.rules().without_vanishing(), game.position());
    let position = Position::from_marks(&rules, now.mover, now.waiter, now.turn());
    Game::starting_at(&rules, Limits::NONE, position)
}

/// The moves of the view. A player who faces two lines and cannot stop both still blocks one.
fn most_promising_first(game: &Game, view: &View) -> Vec<Cell> {
    let mut cells = MoveRanking::new(game.rules()).best_first(game.position());
    cells.retain(|cell| view.best.contains(cell));
    let threatened = game.rules().board.completions(game.position().waiter);
    let blocks = |cell: &Cell| threatened.contains(*cell);
    if view.bounds == Value::Loss(2).into() && cells.iter().any(blocks) {
        cells.retain(blocks);
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Repetition, Rules, Side, Vanish};
    use crate::notation::Setup;
    use crate::{Analyst, Solver};

    #[test]
    fn every_move_is_legal_and_all_that_is_said_of_it_is_true() {
        let mut random = Rng::with_seed(3);
        let games = Vanish::ALL.map(|vanish| [4, 5, 6, 9].map(|total| (total, vanish)));
        for (total, vanish) in games.concat() {
            let rules = Rules::with_total(3, 3, 3, total, vanish).unwrap();
            let table = Solver::new(&rules).solve().unwrap();
            for seed in 0..90 {
                let limits = Limits::new(Repetition::default(), Some(random.u32(1..40)));
                let mut game = Game::new(&rules, limits, Side::X);
                while let Some(choice) = choose(&game, &LADDER[seed as usize % 9], seed) {
                    let moves = Analyst::new(&table).moves(&game).unwrap();
                    let value = moves.iter().find(|m| m.cell == choice.cell).unwrap().value;
                    assert!(choice.bounds.allows(value), "{game:?} {choice:?}");
                    assert!(!choice.is_proven || value.outcome() == moves[0].value.outcome());
                    assert_eq!(value == Value::Win(1), moves[0].value == Value::Win(1));
                    let other = random.choice(game.legal_moves()).unwrap();
                    game.play(if random.bool() { choice.cell } else { other }).unwrap();
                }
            }
        }
    }

    #[test]
    fn a_look_that_runs_out_of_positions_is_a_shorter_look() {
        let game = Setup::from_moves("2 1").game(&Rules::default(), Limits::NONE).unwrap();
        let unhurried = Vec::from_iter((0..14).map(|plies| View::of(&game, plies, u64::MAX)));
        for most_positions in (0..9000).step_by(97) {
            let View { best, bounds } = View::of(&game, 13, most_positions);
            assert!(unhurried.iter().any(|view| view.best == best && view.bounds == bounds));
        }
    }

    /// Of 1000 seeds, how many make each level miss the one right move.
    fn misses(moves: &str, right: usize) -> [usize; 9] {
        let game = Setup::from_moves(moves).game(&Rules::default(), Limits::NONE).unwrap();
        LADDER.each_ref().map(|skill| {
            let is_miss = |&seed: &u64| choose(&game, skill, seed).unwrap().cell.number() != right;
            (0..1000).filter(is_miss).count()
        })
    }

    #[test]
    fn long_wins_and_the_vanishing_mark_are_overlooked_before_a_line_in_one() {
        let block = misses("1 5 2", 3);
        let win_in_five = misses("2 1 4 8", 5);
        // X's 1 and 2 lack only the 3, but the 1 goes with this move. And O threatens the 6.
        let fading_line = misses("1 9 2 4 7 5", 6);
        for level in 0..9 {
            assert!(block[level] <= win_in_five[level].min(fading_line[level]));
        }
        assert!(block[0] > 200 && block[3] == 0, "{block:?}");
        assert!(win_in_five[3] > 200 && win_in_five[8] == 0, "{win_in_five:?}");
        assert!(fading_line[3] > 100 && fading_line[8] == 0, "{fading_line:?}");
    }
}
