//! Encodes nodes as 128-bit keys that symmetric nodes share. The children of a node differ in one
//! mark only, so their keys are all made from one prefix.
//!
//! ```text
//! with ages:   | turn | pass | 1 | older cells … |      | 1 | newer cells … | newest |
//! without:     | the mover's cells               |      | the waiter's cells         |
//! ```
//!
//! Each 1 marks a length. A pass has no cell, and sets the bit for its age.
//!
//! A node's *images* are its reflections and rotations, and its key names the least image. With
//! ages, only the symmetries that make the newest cell least are tried, and most cells have one.

use super::trail::{LONGEST_WINDOW_WITH_PASSES, Node, Trail};
use crate::game::{Board, Cell, CellSet, Position, Rules, Side, bits_per_cell};

/// The bits of each word that hold cells.
const CELL_BITS_PER_WORD: u32 = 60;
const O_TO_MOVE: u64 = 1 << 63;
/// A window that allows passes leaves at most 6 cells for the older word, which end well below this.
const FIRST_BIT_OF_PASS: usize = 63 - LONGEST_WINDOW_WITH_PASSES;

/// Tells apart all the nodes of one store that are not images of each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(super) struct NodeKey([u64; 2]);

impl NodeKey {
    #[inline(always)]
    pub fn hashed(self) -> u64 {
        let fold = |left: u64, right: u64| {
            let product = u128::from(left) * u128::from(right);
            product as u64 ^ (product >> 64) as u64
        };
        let first = fold(self.0[1] ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        fold(first ^ self.0[0], 0xd6e8_feb8_6659_fd93)
    }
}

/// A key, and the symmetry that turns the node into the image that the key names.
#[derive(Clone, Copy, Default)]
pub(super) struct FoldedKey {
    pub key: NodeKey,
    pub symmetry: u8,
}

/// The two words of the keys of a node's children, without the newest mark, under each symmetry.
pub(super) struct KeyPrefix {
    words: [[u64; 8]; 2],
}

pub(super) struct KeyEncoder {
    has_ages: bool,
    /// Whether images and colour swaps share a key. With history, one alone may be barred.
    is_folded: bool,
    cell_bits: u32,
    /// For each cell, what it adds to a key under each symmetry.
    images: Vec<[u64; 8]>,
    /// For each cell, the symmetries to try when it is the newest, as bits.
    candidates: Vec<u8>,
    /// The symmetries. `backward` has their inverses.
    forward: Vec<[u8; 64]>,
    backward: Vec<[u8; 64]>,
}

impl KeyEncoder {
    pub fn new(rules: &Rules, is_folded: bool) -> Self {
        let has_ages = rules.marks_have_ages();
        let symmetries = &rules.board.symmetries;
        let forward = symmetries[..if is_folded { symmetries.len() } else { 1 }].to_vec();
        let inverse = |symmetry: &[u8; 64]| {
            let mut inverse = [0; 64];
            (0..rules.cells()).for_each(|cell| inverse[usize::from(symmetry[cell])] = cell as u8);
            inverse
        };
        let images = |cell: usize| {
            std::array::from_fn(|nth| {
                let image = forward[nth % forward.len()][cell];
                if has_ages { image.into() } else { 1 << image }
            })
        };
        let candidates = |cell: usize| {
            let least = forward.iter().map(|symmetry| symmetry[cell]).min();
            let tried =
                (0..forward.len()).filter(|&nth| !has_ages || Some(forward[nth][cell]) == least);
            tried.fold(0, |bits, nth| bits | 1 << nth)
        };
        Self {
            has_ages,
            is_folded,
            cell_bits: bits_per_cell(rules.cells()) as u32,
            images: (0..rules.cells()).map(images).collect(),
            candidates: (0..rules.cells()).map(candidates).collect(),
            backward: forward.iter().map(inverse).collect(),
            forward,
        }
    }

    /// What the children of `node` share, from which [`child`](Self::child) makes their keys.
    #[inline]
    pub fn prefix(&self, trail: &Trail, node: Node) -> KeyPrefix {
        if !self.has_ages {
            return KeyPrefix { words: [self.images_of(node.waiter), self.images_of(node.mover)] };
        }
        let staying = trail.window - 1;
        let in_newer_word = (CELL_BITS_PER_WORD / self.cell_bits) as usize - 1;
        let word = |ages: std::ops::Range<usize>| {
            let mut word = [1; 8];
            for cell in ages.rev().filter_map(|age| trail.mark_at_age(node, age).first()) {
                let images = &self.images[cell.index()];
                word = std::array::from_fn(|nth| word[nth] << self.cell_bits | images[nth]);
            }
            word
        };
        let turn = if self.is_folded || node.turn() == Side::O { 0 } else { O_TO_MOVE };
        let pass = u64::from(trail.staying_pass(node)) << 1 << FIRST_BIT_OF_PASS;
        let older = word(in_newer_word..staying).map(|word| word | turn | pass);
        let newer = word(0..in_newer_word.min(staying)).map(|word| word << self.cell_bits);
        KeyPrefix { words: [older, newer] }
    }

    #[inline(always)]
    pub fn child(&self, prefix: &KeyPrefix, cell: Cell) -> FoldedKey {
        let images = &self.images[cell.index()];
        let under = |candidates: u8| {
            let nth = candidates.trailing_zeros() as usize % 8;
            let key = NodeKey([prefix.words[0][nth], prefix.words[1][nth] | images[nth]]);
            FoldedKey { key, symmetry: nth as u8 }
        };
        let mut candidates = self.candidates[cell.index()];
        let mut least = under(candidates);
        loop {
            candidates &= candidates - 1;
            if candidates == 0 {
                return least;
            }
            least = std::cmp::min_by_key(least, under(candidates), |folded| folded.key);
        }
    }

    /// The key of the child after a pass.
    pub fn pass(&self, prefix: &KeyPrefix) -> FoldedKey {
        let [older, newer] = prefix.words;
        self.least_image([older.map(|word| word | 1 << FIRST_BIT_OF_PASS), newer])
    }

    /// Whether two children with this prefix can be images of each other.
    #[inline]
    pub fn is_symmetric(&self, prefix: &KeyPrefix) -> bool {
        let is_same = |nth: usize| prefix.words.iter().all(|word| word[nth] == word[0]);
        (1..self.forward.len()).any(is_same)
    }

    /// The key of a node itself. That of the empty board is 0, which no other node has.
    pub fn of(&self, trail: &Trail, node: Node) -> FoldedKey {
        let marks = if self.has_ages { trail.mark_at_age(node, 0) } else { node.waiter };
        let before = Node {
            mover: marks.first().map_or(node.waiter, |newest| node.waiter.without(newest)),
            waiter: node.mover,
            ply: node.ply - 1,
            pass: node.pass >> 1,
        };
        match marks.first() {
            Some(newest) => self.child(&self.prefix(trail, before), newest),
            None if node.pass != 0 => self.pass(&self.prefix(trail, before)),
            None => FoldedKey::default(),
        }
    }

    /// The key of any two sets of cells, where marks have no ages.
    pub fn of_cells(&self, sets: [CellSet; 2]) -> FoldedKey {
        self.least_image(sets.map(|cells| self.images_of(cells)))
    }

    fn least_image(&self, words: [[u64; 8]; 2]) -> FoldedKey {
        let under =
            |nth: usize| FoldedKey { key: NodeKey(words.map(|it| it[nth])), symmetry: nth as u8 };
        let images = (1..self.forward.len()).map(under);
        images.fold(under(0), |least, image| std::cmp::min_by_key(least, image, |it| it.key))
    }

    /// The position that a key names. It must have no pass.
    pub fn position(&self, rules: &Rules, NodeKey([older, newer]): NodeKey) -> Position {
        if !self.has_ages {
            let [mover, waiter] = [older, newer].map(CellSet::from_bits);
            return Position::from_marks(rules, mover, waiter, Side::X);
        }
        let mut recent = arrayvec::ArrayVec::<Cell, 32>::new();
        for mut word in [newer, older & !O_TO_MOVE] {
            while word > 1 {
                recent.push(Cell((word & ((1 << self.cell_bits) - 1)) as u8));
                word >>= self.cell_bits;
            }
        }
        Position::from_recent(
            rules,
            &recent,
            if older & O_TO_MOVE == 0 { Side::X } else { Side::O },
        )
    }

    /// Cells of a node, as cells of the image that its key names.
    #[inline]
    pub fn fold_cells(&self, folded: FoldedKey, cells: CellSet) -> CellSet {
        Board::transform(&self.forward[usize::from(folded.symmetry)], cells)
    }

    /// The reverse of [`fold_cells`](Self::fold_cells).
    #[inline]
    pub fn unfold_cells(&self, folded: FoldedKey, cells: CellSet) -> CellSet {
        Board::transform(&self.backward[usize::from(folded.symmetry)], cells)
    }

    fn images_of(&self, cells: CellSet) -> [u64; 8] {
        cells.iter().fold([0; 8], |word, cell| {
            std::array::from_fn(|nth| word[nth] | self.images[cell.index()][nth])
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::lines::LineFinder;
    use super::*;
    use crate::testing::{any_play, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_key_names_an_image_and_all_images_share_it((rules, positions) in any_play()) {
            let lines = LineFinder::new(&rules);
            let mut trail = Trail::new(&rules, &lines, None);
            let [folding, exact] = [true, false].map(|is_folded| KeyEncoder::new(&rules, is_folded));
            for position in positions.iter().skip(1).filter(|position| !position.is_lost()) {
                let node = trail.start(position);
                let folded = folding.of(&trail, node);
                let named = folding.position(&rules, folded.key);
                prop_assert_eq!(named.folded_key(&rules), position.folded_key(&rules));
                prop_assert_eq!(folding.fold_cells(folded, position.mover), named.mover);
                prop_assert_eq!(exact.position(&rules, exact.of(&trail, node).key).key(), position.key());
                for symmetry in &rules.board.symmetries {
                    let image = trail.start(&position.transformed(symmetry));
                    prop_assert!(folding.of(&trail, image).key == folded.key);
                }
            }
        }
    }
}
