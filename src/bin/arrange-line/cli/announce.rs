//! What a command says before it starts work.

use anyhow::{Result, anyhow};
use arrange_line::api::GameRequest;
use arrange_line::problem::Problem;
use arrange_line::{CellNames, Control, Rules};

use super::Context;

/// Says how the text of a game was read, and has progress name the cells as it did. Bad input gets
/// only its error, with those names too.
pub fn game(game: &GameRequest, rules: &Rules, context: &Context) -> Result<()> {
    let notes = game.setup.notes(rules);
    if notes.is_empty() {
        return Ok(());
    }
    let names = CellNames::new(rules, game.setup.numbering, &notes);
    let worded = |problem: Problem| anyhow!(problem.message(&names));
    if game.orders(rules).map_err(worded)?.is_empty() {
        game.game(rules).map_err(worded)?;
    }
    context.progress.name_cells(names);
    notes.iter().for_each(|note| context.progress.note(&format!("Note: {note}.")));
    Ok(())
}
