//! The facts about a game that a page draws, so that the page need not know the rules.

use serde::{Serialize, Serializer};

use super::fields::{limits_fields, numbers, object, position_fields, rules_fields};
use super::game::GameRequest;
use super::session::Session;
use crate::game::{Cell, CellSet, Ending, Game, Side};
use crate::notation::{Note, Numbering};
use crate::problem::Result;

/// A game, with no values. Its JSON has all that it takes to draw the board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DescribeResponse {
    /// The game.
    pub game: Game,
    /// How the cells are numbered in the JSON.
    pub numbering: Numbering,
    /// How the position's text was read, where that is not obvious.
    pub notes: Vec<Note>,
}

impl Session {
    /// Checks a game and describes it. This needs neither a table nor a search.
    pub fn describe(&self, request: &GameRequest) -> Result<DescribeResponse> {
        let game = request.game(self.rules())?;
        let notes = request.setup.notes(self.rules());
        Ok(DescribeResponse { game, numbering: request.setup.numbering, notes })
    }
}

impl Serialize for DescribeResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = &self.game;
        let rules = game.rules();
        let numbered = |cells: &[Cell]| numbers(cells, self.numbering);
        let vanishing = |side| {
            let cell = game.position().vanishing(rules, side).filter(|_| game.ending().is_none());
            cell.map(|cell| self.numbering.number(cell))
        };
        let mut repeating = game.legal_moves();
        repeating.retain(|&cell| game.is_barred(&game.position().after(rules, cell)));
        let cells = Vec::from_iter(rules.board.all);
        let fields = object! {
            start: position_fields(*game.start(), self.numbering),
            played: numbered(game.moves()),
            x: numbered(&game.queue(Side::X)),
            o: numbered(&game.queue(Side::O)),
            turn: game.position().turn().name(),
            ended_by: game.ending().map(Ending::name),
            legal: numbered(&game.legal_moves()),
            repeating: numbered(&repeating),
            vanishing: object! { x: vanishing(Side::X), o: vanishing(Side::O) },
            winning_line: numbered(&winning_line(game)),
            rows: Vec::from_iter(cells.chunks(rules.width()).map(numbered)),
            #[serde(flatten)]
            limits: limits_fields(game.limits()),
            rules: rules_fields(rules),
            lineless: rules.is_lineless(),
            #[serde(flatten)]
            if_any: (!self.notes.is_empty()).then(|| object! { notes: &self.notes }),
        };
        fields.serialize(serializer)
    }
}

/// The winner's marks that stand in a line, ascending.
fn winning_line(game: &Game) -> Vec<Cell> {
    let marks = game.position().waiter;
    let made = game.rules().board.lines.iter().filter(|line| line.is_subset_of(marks));
    made.fold(CellSet::EMPTY, |cells, &line| cells | line).iter().collect()
}
