//! Plays a written move list, and explains an illegal move.

use super::numbering::Numbering;
use super::tokens::Token;
use crate::error::{Error, Result};
use crate::game::{Cell, Ending, Game, IllegalMove, Side};

/// Who started, if any move has a label.
pub(super) fn labelled_first(tokens: &[Token]) -> Option<Side> {
    tokens.iter().enumerate().find_map(|(plies, token)| Some(token.side?.after(plies)))
}

pub(super) fn play(game: &mut Game, tokens: &[Token], numbering: Numbering) -> Result<()> {
    for token in tokens {
        let (ply, turn) = (game.moves().len() + 1, game.position().turn());
        let refused = |why: String| Error::invalid(format!("ply {ply}, {why}"));
        if let Some(ending) = game.ending() {
            return Err(Error::invalid(format!("ply {ply} comes after {}", the_end(game, ending))));
        }
        match token.side.filter(|&side| side != turn) {
            Some(side) if ply > 1 => return Err(refused(format!("{side} moves twice"))),
            Some(side) => {
                return Err(refused(format!("the label says {side}, but {turn} is to move")));
            }
            None => {}
        }
        let cell = numbering.cell(game.rules(), &token.place).map_err(refused)?;
        game.play(cell).map_err(|illegal| refused(reason(game, cell, illegal, numbering)))?;
    }
    Ok(())
}

fn the_end(game: &Game, ending: Ending) -> String {
    let (ply, winner) = (game.moves().len(), game.position().turn().other());
    match ending {
        Ending::Line => format!("{winner} won at ply {ply}"),
        Ending::FullBoard => format!("the board filled up at ply {ply}"),
        Ending::MaxPlies => format!("the draw at ply {ply} that --max-plies sets"),
        Ending::Repetition => format!(
            "the draw by repetition at ply {ply}; if your game goes on, use a higher --repetition, \
             or --repetition never"
        ),
    }
}

fn reason(game: &Game, cell: Cell, illegal: IllegalMove, numbering: Numbering) -> String {
    let (position, number) = (game.position(), numbering.number(cell));
    match illegal {
        IllegalMove::Taken if position.vanishing(game.rules(), position.turn()) == Some(cell) => {
            format!(
                "cell {number} is still taken, as it vanishes only after the move; if your game \
             removes it first, use --vanish before-place"
            )
        }
        IllegalMove::Taken => format!("cell {number} is taken"),
        other => other.to_string(),
    }
}
