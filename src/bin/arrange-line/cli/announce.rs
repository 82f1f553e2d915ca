//! What a command says before it starts work.

use arrange_line::api::GameRequest;
use arrange_line::{Control, Rules};

use super::Context;

/// Says how the text of a game was read. Bad input gets only its error.
pub fn game(game: &GameRequest, rules: &Rules, context: &Context) {
    let notes = game.setup.notes(rules);
    let is_sound = || game.orders(rules).is_ok_and(|it| !it.is_empty() || game.game(rules).is_ok());
    if !notes.is_empty() && is_sound() {
        for note in notes {
            context.progress.note(&format!("Note: {note}."));
        }
    }
}
