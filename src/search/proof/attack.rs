//! The one thing that the search asks, whether the *attacker* can force a line, and its answers.

use crate::game::Cell;

/// Stands for "no limit" wherever the search counts plies. It fits the 16 bits of a stored bound.
pub(super) const UNLIMITED_PLIES: u32 = u16::MAX as u32;

/// What remains of a limit on plies after one more move.
#[inline(always)]
pub(super) fn after_one_ply(plies: u32) -> u32 {
    if plies == UNLIMITED_PLIES { plies } else { plies.saturating_sub(1) }
}

/// Who is to move: the attacker at an OR node, and the defender at an AND node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Attacker,
    Defender,
}

impl Role {
    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// Which answer a search is likely to get. That changes only its speed: a pass can shorten the
/// proof of a win, and only lengthens the proof that there is none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expected {
    Win,
    NoWin,
}

/// The attacker makes a line within `plies`. If it is to move, `cell` is its first move.
#[derive(Clone, Copy)]
pub(super) struct ForcedWin {
    pub plies: u32,
    pub cell: Option<Cell>,
}

/// The attacker cannot force a line within `plies`. If the defender is to move, `reply` is safe.
#[derive(Clone, Copy)]
pub(super) struct Safety {
    pub plies: u32,
    pub reply: Option<Cell>,
}
