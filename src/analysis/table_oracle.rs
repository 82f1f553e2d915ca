//! A table as an oracle. Its verdicts are always exact.

use super::choice::{pick_by_seed, trickiest};
use super::oracle::{Assessment, Choice, MoveVerdict, Oracle};
use super::{Analysis, Analyst, MoveValue};
use crate::game::{Bounds, Cell, Game, Value};
use crate::platform::clock::Deadline;
use crate::problem::Result;

impl Oracle for Analyst<'_> {
    fn bounds(&self, game: &Game, _: Deadline) -> Result<Bounds> {
        self.valuer(game)?.value_of_game(game).map(Bounds::from)
    }

    fn move_verdicts(&self, game: &Game, _: Deadline) -> Result<Vec<MoveVerdict>> {
        Ok(as_verdicts(&self.valuer(game)?.moves(game)?))
    }

    fn assess(&self, game: &Game, _: Deadline) -> Result<Assessment> {
        self.analysis(game).map(Assessment::from)
    }

    fn best_move(&self, game: &Game, variety: Option<u64>, _: Deadline) -> Result<Option<Choice>> {
        let mut valuer = self.valuer(game)?;
        let moves = valuer.moves(game)?;
        let Some(best) = moves.first() else { return Ok(None) };
        let cell = match variety {
            None => trickiest(&mut valuer, game, &moves)?,
            Some(seed) => {
                let equals = moves.iter().take_while(|m| m.value == best.value);
                pick_by_seed(equals.map(|m| m.cell).collect(), game, seed)
            }
        };
        Ok(cell.map(|cell| proven(cell, best.value)))
    }

    /// One valuer follows the whole game and learns of each barred position once, so the cost of
    /// a ply does not grow with the length of the game.
    fn alternatives(&self, game: &Game, _: Deadline) -> Result<Vec<Vec<MoveVerdict>>> {
        let mut replay = game.rewound();
        let mut valuer = self.valuer(&replay)?;
        let mut alternatives = Vec::with_capacity(game.moves().len());
        for &cell in game.moves() {
            alternatives.push(as_verdicts(&valuer.moves(&replay)?));
            replay.play(cell).expect("a played move is legal");
            if replay.is_barred(replay.position()) {
                valuer.bar(replay.position())?;
            }
        }
        Ok(alternatives)
    }
}

impl From<Analysis> for Assessment {
    fn from(analysis: Analysis) -> Self {
        Self {
            verdict: analysis.value.into(),
            bounds: analysis.value.into(),
            without_history: analysis.table_value.into(),
            moves: as_verdicts(&analysis.moves),
            recommended: analysis.recommended.map(|cell| proven(cell, analysis.value)),
            main_line: analysis.main_line,
        }
    }
}

fn as_verdicts(moves: &[MoveValue]) -> Vec<MoveVerdict> {
    let as_verdict = |m: &MoveValue| MoveVerdict {
        without_history: m.table_value.into(),
        ..MoveVerdict::new(m.cell, m.value.into(), None)
    };
    moves.iter().map(as_verdict).collect()
}

fn proven(cell: Cell, value: Value) -> Choice {
    Choice::new(MoveVerdict::new(cell, value.into(), None), true)
}
