//! Why a step of a certificate's check fails, in words.

use crate::certificate::{EVER, Promise};
use crate::game::Position;
use crate::notation::Numbering;

/// A step that holds, or the reason why not.
pub(super) type Check = Result<(), String>;

pub(super) fn require(holds: bool, reason: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err(reason()) }
}

pub(super) fn ends_in(reply: &Position) -> String {
    format!("the opponent can end the game at {}", Numbering::FromOne.flags(reply))
}

pub(super) fn no_fact(promise: Promise, position: &Position, plies: u32) -> String {
    let unit = if plies == 1 { "ply" } else { "plies" };
    let what = match (promise, plies) {
        (Promise::Win, _) => format!("wins within {plies} {unit}"),
        (Promise::Hold, EVER) => "holds for ever".to_owned(),
        (Promise::Hold, _) => format!("holds for {plies} {unit}"),
    };
    format!("no fact says that {} {what}", Numbering::FromOne.flags(position))
}
