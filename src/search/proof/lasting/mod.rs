//! The depth-first search of games in which no mark vanishes. It proves their draws, and the wins
//! that lie among many draws.
//!
//! All its pruning rests on one fact: **a further mark never hurts the side that owns it**, since
//! that side can play as if the mark were not there. That is false under each vanish rule, where
//! its owner cannot put a younger mark on the cell while it stands. So nothing here is used with
//! vanishing marks.
//!
//! - `live_lines` is a position as the lines that can still be made, and says which moves dominate.
//! - `pairing` proves at a glance that the attacker can make no line.
//! - `order` says which move to try first.
//! - `search` puts these together, with zones that let one proof refute many moves.

mod live_lines;
mod order;
mod pairing;
mod search;

pub(super) use search::LastingSearch;
#[cfg(test)]
pub(super) use search::Proof;
