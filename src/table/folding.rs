//! Folds lists of cells by symmetry, judging by their first few cells.
//!
//! Those cells are the list's *prefix*. Of all the mirror images and rotations of a prefix, the
//! least in dictionary order is its *class*, and only lists that start with a class are stored.

use arrayvec::ArrayVec;

use crate::game::{Board, Cell, CellSet};

pub(super) const LONGEST_PREFIX: usize = 3;

type Prefix = ArrayVec<Cell, LONGEST_PREFIX>;

/// How one prefix is folded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fold {
    pub class: u32,
    /// A bit for each symmetry that takes the prefix to its class.
    symmetries: u8,
}

impl Fold {
    /// The symmetry that every look-up uses, where a symmetric prefix has several.
    #[inline(always)]
    pub fn symmetry(self) -> usize {
        self.symmetries.trailing_zeros() as usize
    }
}

pub(super) struct Class {
    pub prefix: Prefix,
    /// How many prefixes fold to this one.
    pub images: u8,
}

pub(super) struct Folding {
    /// The fold of each prefix, by [`prefix_number`].
    pub folds: Vec<Fold>,
    /// The classes, in dictionary order.
    pub classes: Vec<Class>,
}

impl Folding {
    pub fn new(board: &Board, prefix_len: usize) -> Self {
        let cells = board.all.len();
        let mut folds = vec![Fold::default(); cells.pow(prefix_len as u32)];
        let mut classes = Vec::new();
        for number in 0..folds.len() {
            let is_folded_already = folds[number].symmetries != 0;
            if is_folded_already {
                continue;
            }
            let digit = |place: usize| Cell((number / cells.pow(place as u32) % cells) as u8);
            let prefix: Prefix = (0..prefix_len).rev().map(digit).collect();
            let repeats_a_cell = CellSet::of(&prefix).len() != prefix_len;
            if repeats_a_cell {
                continue;
            }
            // The numbers ascend, so this prefix is the least of its images, and is their class.
            let mut images = 0;
            for (which, symmetry) in board.symmetries.iter().enumerate() {
                let source_of = |&cell: &Cell| {
                    board.all.iter().find(|source| symmetry[source.index()] == cell.0)
                };
                let image: Prefix = prefix.iter().filter_map(source_of).collect();
                let fold = &mut folds[prefix_number(&image, cells)];
                images += u8::from(fold.symmetries == 0);
                fold.class = classes.len() as u32;
                fold.symmetries |= 1 << which;
            }
            classes.push(Class { prefix, images });
        }
        Self { folds, classes }
    }
}

/// Reads a prefix as a number whose base is the number of cells.
#[inline(always)]
pub(super) fn prefix_number(prefix: &[Cell], cells: usize) -> usize {
    prefix.iter().fold(0, |number, cell| number * cells + cell.index())
}
