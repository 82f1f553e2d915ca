//! Lets one step serve several positions.
//!
//! On a large board most replies are far from the fight, and the same few moves beat them all.

use super::book::Book;
use super::plan::Step;
use super::reason::reasons;
use super::replies::Replies;
use crate::game::Position;

/// Whether a step that ends the game is true of another position too, word for word, and wins it
/// within `plies`.
pub(super) fn also_wins(book: &Book, step: &Step, start: &Position, plies: u32) -> bool {
    let rules = &book.rules;
    if 2 * step.moves.len() as u32 + 1 > plies {
        return false;
    }
    let mut position = *start;
    let mut passed = Vec::new();
    for expected in &step.moves {
        if !position.allows(rules, expected.cell) {
            return false;
        }
        let after = position.after(rules, expected.cell);
        // Nearly every step that is tried fails here, so the cheapest tests come first.
        let replies = Replies::of(rules, &after);
        let is_same = replies.finishes == expected.finishes
            && replies.serious == expected.forced_reply.into_iter().collect()
            && reasons(rules, &position, expected.cell, &replies) == expected.reasons;
        if !is_same || book.defender_escapes(&after) {
            return false;
        }
        // Every position on the way to the start has a greater bound in the book, so this test
        // keeps the borrowed moves from repeating one of them.
        let bounds = [book.entry(&position).map(|entry| entry.promise), book.promise(&after)];
        let may_repeat = bounds.iter().flatten().any(|promise| promise.plies > plies)
            || passed.contains(&position)
            || passed.contains(&after);
        if may_repeat {
            return false;
        }
        passed.extend([position, after]);
        if let Some(reply) = expected.forced_reply {
            position = after.after(rules, reply);
        }
    }
    true
}
