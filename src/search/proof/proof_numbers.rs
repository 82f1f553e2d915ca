//! Proof and disproof numbers, and the result of searching one node.

use super::attack::Role;
use crate::game::{Cell, CellSet};

/// The proof number of what cannot be proved, and the disproof number of what cannot be disproved.
pub(super) const INFINITE: u32 = 1 << 30;

/// Estimates of the work needed to prove, and to disprove, that the side to move succeeds.
///
/// The attacker succeeds by forcing a line, and the defender by preventing one. Counting for the
/// side to move (φ and δ in papers on df-pn) lets OR nodes and AND nodes share their code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    pub const SUCCEEDED: Self = Self { proof: 0, disproof: INFINITE };
    pub const FAILED: Self = Self { proof: INFINITE, disproof: 0 };
    /// The numbers of a node of which nothing is known.
    pub const LEAF: Self = Self { proof: 1, disproof: 1 };
    /// Thresholds that only a settled node reaches.
    pub const UNLIMITED: Self = Self { proof: INFINITE, disproof: INFINITE };

    /// The numbers of a node in which `mover` is to move and `victor` succeeds.
    #[inline(always)]
    fn settled_for(victor: Role, mover: Role) -> Self {
        if victor == mover { Self::SUCCEEDED } else { Self::FAILED }
    }

    #[inline(always)]
    pub fn reaches(self, thresholds: Self) -> bool {
        self.proof >= thresholds.proof || self.disproof >= thresholds.disproof
    }
}

/// What df-pn found at a node. The `role` that the methods take is that of the side to move.
#[derive(Clone, Copy)]
pub(super) struct NodeResult {
    pub numbers: ProofNumbers,
    /// If the attacker is proved to win, it does so within this many plies.
    pub plies: u32,
    /// The move that succeeded.
    pub cell: Option<Cell>,
    /// Whether the attacker failed by a move back onto the path. It might win on another path.
    pub depends_on_path: bool,
    /// The [zone](super::zone) of a win of the attacker. It means nothing if the node has no pass.
    pub zone: CellSet,
}

impl NodeResult {
    pub fn new(numbers: ProofNumbers) -> Self {
        Self { numbers, plies: 0, cell: None, depends_on_path: false, zone: CellSet::EMPTY }
    }

    /// The attacker wins within `plies`.
    pub fn won(role: Role, plies: u32) -> Self {
        Self { plies, ..Self::new(ProofNumbers::settled_for(Role::Attacker, role)) }
    }

    /// The defender holds: the attacker has no move left to try.
    pub fn held(role: Role) -> Self {
        Self::new(ProofNumbers::settled_for(Role::Defender, role))
    }

    pub fn with_move(self, cell: Option<Cell>) -> Self {
        Self { cell, ..self }
    }

    pub fn is_won(&self, role: Role) -> bool {
        self.numbers == ProofNumbers::settled_for(Role::Attacker, role)
    }

    pub fn is_held(&self, role: Role) -> bool {
        self.numbers == ProofNumbers::settled_for(Role::Defender, role)
    }

    pub fn is_settled(&self) -> bool {
        self.numbers.proof == 0 || self.numbers.disproof == 0
    }
}
