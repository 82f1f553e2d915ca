//! Which positions a set of facts covers.
//!
//! A fact is about a core, and covers each of its positions but the one whose oldest mark stands
//! on the fact's cell. So of all the facts of a core, only two matter: the strongest, and the
//! strongest with another cell.

use hashbrown::HashMap;

use crate::certificate::{EVER, Fact, Promise, Subject};
use crate::game::{Board, CellSet, Key, Position, Side};

/// A core after any folding, and the kind of promise that is made of it.
///
/// It is packed, as padding would be nearly half of a cover's memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed)]
pub(crate) struct CoreKey(Key, Option<Side>, Promise);

impl CoreKey {
    pub fn of(subject: &Subject, promise: Promise, position: &Position) -> Self {
        let (key, turn) = subject.key(&position.core(&subject.rules));
        Self(key, turn, promise)
    }
}

/// A fact's plies, and its cell as an index of the folded core.
#[derive(Clone, Copy)]
struct Offer {
    plies: u16,
    cell: u8,
}

impl Offer {
    fn plies(self) -> u32 {
        if self.plies == u16::MAX { EVER } else { self.plies.into() }
    }
}

/// The strongest of a core's offers, and the strongest with another cell.
type Offers = (Offer, Option<Offer>);

pub(crate) struct Cover<'a> {
    subject: &'a Subject,
    offers: HashMap<CoreKey, Offers>,
}

impl<'a> Cover<'a> {
    /// A fact's share of the memory, at the worst moment: a hash table that is 7/8 full moves to
    /// one of twice its size, and each bucket has a byte more than its entry.
    pub const BYTES_PER_FACT: u64 = (size_of::<(CoreKey, Offers)>() as u64 + 1) * 3 * 8 / 7;

    pub fn new(subject: &'a Subject) -> Self {
        Self { subject, offers: HashMap::new() }
    }

    /// `key` is that of the fact's core, and its plies are within the format's limit.
    pub fn add(&mut self, key: CoreKey, fact: &Fact) {
        let plies = fact.plies.try_into().unwrap_or(u16::MAX);
        for cell in self.folded_cells(&fact.position, CellSet::only(fact.cell)) {
            let offer = Offer { plies, cell: cell.0 };
            let (best, second) = self.offers.entry(key).or_insert((offer, None));
            let is_beaten = |known: Offer| !fact.promise.suffices(known.plies(), offer.plies());
            if is_beaten(*best) {
                if best.cell != offer.cell {
                    *second = Some(*best);
                }
                *best = offer;
            } else if best.cell != offer.cell && second.is_none_or(is_beaten) {
                *second = Some(offer);
            }
        }
    }

    /// Whether a fact covers `position` for these plies. `key` is that of its core.
    pub fn covers(&self, key: CoreKey, position: &Position, plies: u32) -> bool {
        let Some(&(best, second)) = self.offers.get(&key) else { return false };
        let rules = &self.subject.rules;
        let blocked = position.oldest_if_full(rules) - position.legal(rules);
        // Every image of a fact's cell is on offer, so any one image of the blocked cell will do.
        let blocked = self.folded_cells(&position.core(rules), blocked).first();
        let serves = |offer: Offer| {
            blocked.is_none_or(|cell| cell.0 != offer.cell) && key.2.suffices(offer.plies(), plies)
        };
        serves(best) || second.is_some_and(serves)
    }

    /// Where `cells` go when the core is folded. A symmetric core folds in several ways.
    fn folded_cells(&self, core: &Position, cells: CellSet) -> CellSet {
        if !self.subject.is_folded() || cells.is_empty() {
            return cells;
        }
        let rules = &self.subject.rules;
        let folding = core.folding(rules);
        let marks = core.occupied();
        // Most symmetries move some mark elsewhere than the folding does, and that is quick to see.
        let moves_marks_alike = |symmetry: &&[u8; 64]| match rules.marks_have_ages() {
            true => marks.iter().all(|cell| symmetry[cell.index()] == folding[cell.index()]),
            false => core.transformed(symmetry) == core.transformed(folding),
        };
        let foldings = rules.board.symmetries.iter().filter(moves_marks_alike);
        foldings.fold(CellSet::EMPTY, |images, symmetry| images | Board::transform(symmetry, cells))
    }
}
