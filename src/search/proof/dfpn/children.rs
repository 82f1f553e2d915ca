//! The children of a df-pn node, and which of them to search next.

use super::tuning::Tuning;
use crate::game::Cell;
use crate::search::proof::busy_nodes::BusyNodes;
use crate::search::proof::keys::FoldedKey;
use crate::search::proof::proof_numbers::{INFINITE, ProofNumbers};

/// A move that is not settled yet.
#[derive(Clone, Copy)]
pub(super) struct Child {
    /// This is `None` for a pass.
    pub cell: Option<Cell>,
    pub folded: FoldedKey,
    /// These count for the opponent, so `disproof` is the work to show that this move succeeds.
    pub numbers: ProofNumbers,
}

/// The child to search next, and the thresholds at which that search returns to the parent.
pub(super) struct NextChild {
    pub index: usize,
    pub thresholds: ProofNumbers,
    pub parent_numbers: ProofNumbers,
}

/// Picks the child that seems nearest to success. There must be one. A child in which another
/// thread is `busy` seems harder than it is.
#[inline]
pub(super) fn select(
    children: &[Child],
    tuning: &Tuning,
    thresholds: ProofNumbers,
    busy: Option<&BusyNodes>,
) -> NextChild {
    let mut easiest = INFINITE;
    let mut hardest = 0;
    let mut index = 0;
    let [mut best, mut second] = [INFINITE; 2];
    for (nth, Child { numbers, folded, .. }) in children.iter().enumerate() {
        easiest = easiest.min(numbers.disproof);
        hardest = hardest.max(numbers.proof);
        let is_contender = numbers.disproof < second.min(thresholds.proof);
        let is_busy = is_contender && busy.is_some_and(|busy| busy.contains(folded.key));
        let work = match is_busy {
            true => (numbers.disproof.saturating_mul(tuning.busy_factor)).min(thresholds.proof - 1),
            false => numbers.disproof,
        };
        second = second.min(work.max(best));
        if work < best {
            best = work;
            index = nth;
        }
    }
    // Paths share many nodes, so a sum over the children would count the same work many times.
    // The parent's disproof number is instead that of a weak proof-number search: the hardest
    // child, and a constant for each of the others.
    let for_the_others = match children[0].cell {
        None => tuning.cost_after_a_pass,
        Some(_) => (children.len() as u32 - 1) * tuning.cost_of_another_move,
    };
    let disproof = (hardest + for_the_others).min(INFINITE - 1);
    let past_second = second + second.saturating_mul(tuning.epsilon) / 4 + 1;
    let proof_threshold = match thresholds.disproof {
        INFINITE => INFINITE,
        threshold => threshold.saturating_sub(for_the_others),
    };
    let thresholds =
        ProofNumbers { proof: proof_threshold, disproof: past_second.min(thresholds.proof) };
    NextChild { index, thresholds, parent_numbers: ProofNumbers { proof: easiest, disproof } }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::search::proof::attack::Role;

    fn child(index: usize, proof: u32, disproof: u32) -> Child {
        let cell = Cell::from_index(index);
        Child { cell, folded: FoldedKey::default(), numbers: ProofNumbers { proof, disproof } }
    }

    #[test]
    fn the_easiest_move_is_searched_until_it_is_well_past_the_second() {
        let children = [child(0, 7, 20), child(1, 3, 4), child(2, 5, 8)];
        let tuning = Tuning::of(&Rules::default(), Role::Defender);
        let next = select(&children, tuning, ProofNumbers::UNLIMITED, None);
        assert_eq!(next.index, 1);
        let disproof = 7 + 2 * tuning.cost_of_another_move;
        assert_eq!(next.parent_numbers, ProofNumbers { proof: 4, disproof });
        assert_eq!(next.thresholds.disproof, 8 + 8 * tuning.epsilon / 4 + 1);
    }
}
