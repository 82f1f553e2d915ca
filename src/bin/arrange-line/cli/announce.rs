//! What a command says before it starts work: how the position was read, and which engine answers.

use arrange_line::api::{Engine, GameRequest, Session, SolveRequest};
use arrange_line::{ByteSize, Control};

use super::Context;

/// A table of this size takes about a second to solve.
const SLOW_TABLE_BYTES: u64 = 300_000_000;

/// Says how the text of a game was read, and then which engine answers. Bad input gets only its error.
pub fn game_and_engine(
    game: &GameRequest,
    session: &Session,
    asked_for: Engine,
    context: &Context,
) {
    let rules = session.rules();
    if game.orders(rules).is_ok_and(|orders| !orders.is_empty() || game.game(rules).is_ok()) {
        for note in game.setup.notes(rules) {
            context.progress.note(&format!("Note: {note}."));
        }
        engine(session, asked_for, context);
    }
}

/// Says what `auto` chose, unless that is a table that is given or soon solved.
pub fn engine(session: &Session, asked_for: Engine, context: &Context) {
    if asked_for != Engine::Auto || session.has_table() {
        return;
    }
    if session.engine() == Engine::Search {
        return context.progress.note("Engine: search, as the table does not fit in memory.");
    }
    let bytes = || session.plan(&SolveRequest::default()).plan.memory;
    if let Some(bytes) =
        (!session.rules().is_small()).then(bytes).filter(|&bytes| bytes > SLOW_TABLE_BYTES)
    {
        context.progress.note(&format!(
            "Engine: retrograde, which first solves a table of {}. --engine search needs none.",
            ByteSize(bytes)
        ));
    }
}
