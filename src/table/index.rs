//! Numbers the lists of distinct cells, folded by symmetry.
//!
//! ```text
//! a full position:   newest | head  …  …  last | tail | oldest
//!                           └── shelf ──┘
//!                           └───── sheet ──────┘
//!                    └────────── row ──────────┘
//!                    └───────────── core ─────────────┘
//! ```
//!
//! A list is turned so that its prefix becomes a [class](super::folding). Its number then starts
//! from the class, and the other cells follow as digits: each is the rank of the cell's image among
//! the cells not yet used. A row's list is its sheet and then its newest mark, so the rows of a
//! sheet lie together, and so do the sheets of a shelf. The tail picks the core's lane in its row.

use arrayvec::ArrayVec;

use super::folding::{Fold, Folding, LONGEST_PREFIX, prefix_number};
use crate::game::{Cell, CellSet, Rules};

const LONGEST_LIST: usize = 32;

/// A list of distinct cells.
pub(crate) type CellList = ArrayVec<Cell, LONGEST_LIST>;

/// The marks of a list of moves, split by their owners.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    /// The marks of the side that made the newest move of the list.
    pub waiter: CellSet,
    /// The marks of the side that is to move after it.
    pub mover: CellSet,
}

impl Sides {
    /// `recent` is given newest move first.
    #[inline(always)]
    pub fn of(recent: &[Cell]) -> Self {
        let mut by_parity = [CellSet::EMPTY; 2];
        for (age, &cell) in recent.iter().enumerate() {
            by_parity[age % 2].insert(cell);
        }
        Self { waiter: by_parity[0], mover: by_parity[1] }
    }

    #[inline(always)]
    pub fn occupied(self) -> CellSet {
        self.waiter | self.mover
    }
}

/// Where a core is stored.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub row: u64,
    pub lane: usize,
    symmetry: usize,
    row_cells: CellSet,
}

pub(crate) struct Index {
    pub cells: usize,
    /// The number of marks in a row: two less than in a full position.
    pub row_len: usize,
    pub prefix_len: usize,
    all: CellSet,
    folding: Folding,
    /// For each symmetry and cell, the cells with a smaller image.
    below: Box<[[CellSet; 64]; 8]>,
}

impl Index {
    /// `window` is the number of marks in a full position, and must be 2 or more.
    pub fn new(rules: &Rules, window: usize) -> Self {
        let board = &*rules.board;
        let prefix_len = window.saturating_sub(4).min(LONGEST_PREFIX);
        let mut below = Box::new([[CellSet::EMPTY; 64]; 8]);
        for (below, symmetry) in below.iter_mut().zip(&board.symmetries) {
            for cell in 0..rules.cells() {
                let is_smaller = |other: &Cell| symmetry[other.index()] < symmetry[cell];
                below[cell] = board.all.iter().filter(is_smaller).collect();
            }
        }
        Self {
            cells: rules.cells(),
            row_len: window - 2,
            prefix_len,
            all: board.all,
            folding: Folding::new(board, prefix_len),
            below,
        }
    }

    /// The entries in a row: one for each cell outside its marks.
    pub fn lane_count(&self) -> usize {
        self.cells - self.row_len
    }

    pub fn shelf_len(&self) -> usize {
        self.row_len.saturating_sub(2)
    }

    pub fn classes(&self) -> usize {
        self.folding.classes.len()
    }

    /// How many lists of this length are stored. Saturates.
    pub fn count(&self, len: usize) -> u64 {
        match self.folded_len(len) {
            0 => self.extensions(0, len),
            folded => {
                self.extensions(folded, len).saturating_mul(self.folding.classes.len() as u64)
            }
        }
    }

    /// In how many ways a list grows from one length to another. Saturates.
    pub fn extensions(&self, from: usize, to: usize) -> u64 {
        (from..to).fold(1, |ways, used| ways.saturating_mul((self.cells - used) as u64))
    }

    /// How many real lists the stored list stands for.
    pub fn weight(&self, list: &[Cell]) -> u64 {
        match self.folded_len(list.len()) {
            0 => 1,
            _ => self.class_weight(self.fold(list).class as usize),
        }
    }

    /// How many real lists each stored list of a class stands for.
    #[inline(always)]
    pub fn class_weight(&self, class: usize) -> u64 {
        self.folding.classes[class].images.into()
    }

    #[inline(always)]
    pub fn fold(&self, list: &[Cell]) -> Fold {
        self.folding.folds[prefix_number(&list[..self.prefix_len], self.cells)]
    }

    /// The rank of `cell` among the cells outside `used`, in the order of their images.
    #[inline(always)]
    pub fn lane(&self, symmetry: usize, cell: Cell, used: CellSet) -> usize {
        // The remainders change nothing, but spare the bounds checks.
        (self.below[symmetry % 8][cell.index() % 64] - used).len()
    }

    /// Appends the cells of `list` from place `from` on to `rank`, as digits.
    #[inline(always)]
    pub fn append(&self, mut rank: u64, symmetry: usize, list: &[Cell], from: usize) -> u64 {
        let mut used = CellSet::of(&list[..from]);
        for (place, &cell) in list.iter().enumerate().skip(from) {
            rank = rank * (self.cells - place) as u64 + self.lane(symmetry, cell, used) as u64;
            used.insert(cell);
        }
        rank
    }

    /// The number of a list, and the symmetry under which it is stored.
    #[inline(always)]
    pub fn rank(&self, list: &[Cell]) -> (u64, usize) {
        if self.folded_len(list.len()) == 0 {
            return (self.append(0, 0, list, 0), 0);
        }
        let fold = self.fold(list);
        (self.append(fold.class.into(), fold.symmetry(), list, self.prefix_len), fold.symmetry())
    }

    /// The stored list with this length and number.
    #[inline(always)]
    pub fn unrank(&self, len: usize, mut rank: u64) -> CellList {
        let folded = self.folded_len(len);
        let mut digits = [0u8; LONGEST_LIST];
        for place in (folded..len).rev() {
            let radix = (self.cells - place) as u64;
            digits[place] = (rank % radix) as u8;
            rank /= radix;
        }
        // What is left of the number is the class.
        let prefix = &self.folding.classes[rank as usize].prefix[..folded];
        let mut list: CellList = prefix.iter().copied().collect();
        let mut free = self.all - CellSet::of(prefix);
        for &digit in &digits[folded..len] {
            let cell = free.iter().nth(digit.into()).expect("a digit is less than its radix");
            list.push(cell);
            free.remove(cell);
        }
        list
    }

    /// Finds a core, given newest mark first.
    #[inline]
    pub fn locate(&self, core: &[Cell]) -> Spot {
        let row_marks = &core[..self.row_len];
        let tail = core[self.row_len];
        let row_cells = CellSet::of(row_marks);
        let (row, symmetry) = row_marks.split_first().map_or((0, 0), |(&newest, sheet)| {
            let (sheet, symmetry) = self.rank(sheet);
            let row_in_sheet = self.lane(symmetry, newest, row_cells.without(newest));
            (sheet * (self.lane_count() as u64 + 1) + row_in_sheet as u64, symmetry)
        });
        Spot { row, lane: self.lane(symmetry, tail, row_cells), symmetry, row_cells }
    }

    /// The lane that `cell` has in the row of `spot`.
    #[inline]
    pub fn lane_beside(&self, spot: Spot, cell: Cell) -> usize {
        self.lane(spot.symmetry, cell, spot.row_cells)
    }

    /// The marks that a row's cores share, newest first. Its lanes are the other cells, ascending.
    pub fn row_marks(&self, row: u64) -> CellList {
        let mut marks = self.unrank(self.row_len, row);
        marks.rotate_right(self.row_len.min(1));
        marks
    }

    /// How many real rows the stored row with these marks stands for.
    pub fn row_weight(&self, marks: &[Cell]) -> u64 {
        self.weight(marks.get(1..).unwrap_or_default())
    }

    /// Lists shorter than a prefix are few, and are not folded.
    #[inline(always)]
    fn folded_len(&self, len: usize) -> usize {
        if len < self.prefix_len { 0 } else { self.prefix_len }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Vanish;
    use crate::testing::{rules, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn ranks_are_dense_and_stand_for_an_image(
            width in 1..=6usize, height in 1..=6usize, total in 2..=8usize, seed: u64,
        ) {
            let rules = Rules::with_total(width, height, 3, total, Vanish::AfterPlace)?;
            let Some(window) = rules.window() else { return Ok(()) };
            let index = Index::new(&rules, window);
            let mut random = fastrand::Rng::with_seed(seed);
            let mut cells: Vec<Cell> = rules.board.all.iter().collect();
            random.shuffle(&mut cells);
            for len in 0..window {
                let number = random.u64(..index.count(len));
                prop_assert_eq!(index.rank(&index.unrank(len, number)), (number, 0));

                let (rank, symmetry) = index.rank(&cells[..len]);
                let image = cells[..len].iter().map(|&c| Cell(rules.board.symmetries[symmetry][c.index()]));
                prop_assert_eq!(index.unrank(len, rank), image.collect::<CellList>());
            }
            let spot = index.locate(&cells[..window - 1]);
            let mut core = index.row_marks(spot.row);
            core.extend((rules.board.all - CellSet::of(&core)).iter().nth(spot.lane));
            let symmetry = &rules.board.symmetries[spot.symmetry];
            let image: CellList = cells[..window - 1].iter().map(|&c| Cell(symmetry[c.index()])).collect();
            prop_assert_eq!(core, image);
        }
    }

    #[test]
    fn weights_add_up_to_all_lists() {
        for (width, height, keep) in [(3, 3, 3), (4, 3, 4), (9, 1, 4), (3, 3, 2)] {
            let index = Index::new(&rules(width, height, 3, keep, Vanish::AfterPlace), 2 * keep);
            let total: u64 = (0..index.count(3)).map(|n| index.weight(&index.unrank(3, n))).sum();
            assert_eq!(total, index.extensions(0, 3));
        }
    }
}
