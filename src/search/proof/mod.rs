//! The proof search: answers any position of any game, with no table and no depth limit.
//!
//! Each layer uses only those below it. `docs/search.md` has a glossary.
//!
//! - `root_search` shares the time and the threads among a game's position and its moves, and
//!   `turns` lets other work in between. `findings` puts the results together, `estimate` guesses at
//!   the unknown moves, and `play` follows a proof.
//! - `position_search` values one position by two searches for a win, one for each side.
//! - `win_search` settles whether one side can force a line, with two methods in turn: `dfpn`
//!   proves that it can, and `draw_search` that it cannot. Where no mark vanishes, `lasting` takes
//!   the place of the second. `shares` says how much of a round each gets.
//! - `zone` lets one proof refute many replies, and `replay` finds that proof for each of them.
//! - `store` holds what the methods have proved, and `stores` picks the store for a game's history.
//! - `trail` plays moves, `threats` finds wins by chains of threats, and `move_order` ranks moves.

mod attack;
mod barred;
mod busy_nodes;
mod closed_set;
mod dfpn;
mod draw_search;
mod estimate;
mod findings;
mod keys;
mod lasting;
mod lines;
mod move_order;
mod play;
mod position_search;
mod proof_numbers;
mod quota;
mod replay;
mod root_search;
mod shares;
mod store;
mod store_memory;
mod stores;
#[cfg(test)]
mod tests;
mod threats;
mod trail;
mod transposition_table;
mod turns;
mod win_search;
mod zone;

pub(crate) use findings::{MoveFinding, best_moves};
pub(crate) use move_order::MoveRanking;
pub(crate) use root_search::{Goal, RootSearch};
pub(crate) use stores::{ProofSearch, Workload};
pub(crate) use turns::OtherWork;
