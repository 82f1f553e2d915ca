//! Numbers the lists of distinct cells, folded by symmetry.
//!
//! ```text
//! a core, newest mark first:    z   y  s0 s1 s2 … sn   w
//!                                      └─── shelf ──┘
//!                                   └───── sheet ───┘         z picks the row, w the lane
//! ```
//!
//! A name's first few cells, its prefix, pick the symmetry that makes them least. The image of
//! the prefix is a *class*; the other cells follow as digits, each the rank of its image among
//! the cells not yet used. A row is named by its sheet and then `z`.

use arrayvec::ArrayVec;

use crate::game::{Rules, bit, bits, mask_of};

/// A list of distinct cells.
pub(crate) type Name = ArrayVec<u8, 32>;

/// The marks at the even places of a list, and those at the odd places.
#[inline(always)]
pub(crate) fn sides(cells: &[u8]) -> (u64, u64) {
    let mut sides = [0; 2];
    for (place, &cell) in cells.iter().enumerate() {
        sides[place % 2] |= bit(cell);
    }
    sides.into()
}

/// How a name is folded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fold {
    pub class: u32,
    /// The symmetries that take the prefix to its class. A symmetric prefix has several, so its
    /// names are stored several times; a look-up uses the first.
    pub symmetries: u8,
}

impl Fold {
    #[inline(always)]
    pub fn symmetry(self) -> usize {
        self.symmetries.trailing_zeros() as usize
    }
}

struct Class {
    prefix: [u8; 3],
    /// How many prefixes fold to this one.
    images: u8,
}

/// Where a core is stored.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub row: u64,
    pub lane: usize,
    symmetry: usize,
    row_cells: u64,
}

pub(crate) struct Index {
    pub cells: usize,
    /// The length of a row's name: two less than a full position.
    pub row_len: usize,
    pub prefix_len: usize,
    all: u64,
    folds: Vec<Fold>,
    classes: Vec<Class>,
    /// For each symmetry and cell, the cells with a smaller image.
    below: Box<[[u64; 64]; 8]>,
}

impl Index {
    pub fn new(rules: &Rules, window: usize) -> Self {
        let (cells, symmetries) = (rules.cells(), &rules.board.symmetries);
        let prefix_len = window.saturating_sub(4).min(3);
        let mut folds = vec![Fold::default(); cells.pow(prefix_len as u32)];
        let mut classes = Vec::new();
        for number in 0..folds.len() {
            if folds[number].symmetries != 0 {
                continue;
            }
            let mut prefix = [0; 3];
            let digit = |place| (number / cells.pow((prefix_len - 1 - place) as u32) % cells) as u8;
            (0..prefix_len).for_each(|place| prefix[place] = digit(place));
            if mask_of(&prefix[..prefix_len]).count_ones() as usize != prefix_len {
                continue;
            }
            // Numbers ascend, so this prefix is the least of its images. Claim them all.
            let mut images = 0;
            for (which, symmetry) in symmetries.iter().enumerate() {
                let source = |&cell: &u8| symmetry.iter().position(|&to| to == cell).unwrap_or(0);
                let image = prefix[..prefix_len].iter().map(source).fold(0, |n, c| n * cells + c);
                images += u8::from(folds[image].symmetries == 0);
                folds[image].class = classes.len() as u32;
                folds[image].symmetries |= 1 << which;
            }
            classes.push(Class { prefix, images });
        }
        let mut below = Box::new([[0; 64]; 8]);
        for (below, symmetry) in below.iter_mut().zip(symmetries) {
            for cell in 0..cells {
                let smaller = (0..cells).filter(|&other| symmetry[other] < symmetry[cell]);
                below[cell] = smaller.fold(0, |mask, other| mask | 1 << other);
            }
        }
        Self { cells, row_len: window - 2, prefix_len, all: rules.board.all, folds, classes, below }
    }

    /// The entries in a row: one for each cell outside its name.
    pub fn lanes(&self) -> usize {
        self.cells - self.row_len
    }

    pub fn shelf_len(&self) -> usize {
        self.row_len.saturating_sub(2)
    }

    pub fn classes(&self) -> usize {
        self.classes.len()
    }

    /// How many names of this length are stored. Saturates.
    pub fn count(&self, len: usize) -> u64 {
        match self.folded_len(len) {
            0 => self.extensions(0, len),
            folded => self.extensions(folded, len).saturating_mul(self.classes.len() as u64),
        }
    }

    /// In how many ways a name grows from one length to another. Saturates.
    pub fn extensions(&self, from: usize, to: usize) -> u64 {
        (from..to).fold(1, |ways, used| ways.saturating_mul((self.cells - used) as u64))
    }

    /// How many real names the stored name stands for.
    pub fn weight(&self, name: &[u8]) -> u64 {
        match self.folded_len(name.len()) {
            0 => 1,
            _ => self.classes[self.fold(name).class as usize].images.into(),
        }
    }

    #[inline(always)]
    pub fn fold(&self, name: &[u8]) -> Fold {
        let digits = name[..self.prefix_len].iter();
        self.folds[digits.fold(0, |number, &cell| number * self.cells + usize::from(cell))]
    }

    /// The rank of `cell` among the cells outside `used`, in the order of their images.
    #[inline(always)]
    pub fn lane(&self, symmetry: usize, cell: u8, used: u64) -> usize {
        (self.below[symmetry % 8][usize::from(cell % 64)] & !used).count_ones() as usize
    }

    /// Appends the cells of `name` from place `from` on to `rank`, as digits.
    #[inline(always)]
    pub fn append(&self, mut rank: u64, symmetry: usize, name: &[u8], from: usize) -> u64 {
        let mut used = mask_of(&name[..from]);
        for (place, &cell) in name.iter().enumerate().skip(from) {
            rank = rank * (self.cells - place) as u64 + self.lane(symmetry, cell, used) as u64;
            used |= bit(cell);
        }
        rank
    }

    /// The number of a name, and the symmetry under which it is stored.
    #[inline(always)]
    pub fn rank(&self, name: &[u8]) -> (u64, usize) {
        if self.folded_len(name.len()) == 0 {
            return (self.append(0, 0, name, 0), 0);
        }
        let fold = self.fold(name);
        (self.append(fold.class.into(), fold.symmetry(), name, self.prefix_len), fold.symmetry())
    }

    /// The stored name with this number.
    #[inline(always)]
    pub fn unrank(&self, len: usize, mut rank: u64) -> Name {
        let folded = self.folded_len(len);
        let mut name = Name::from([0; 32]);
        name.truncate(len);
        for place in (folded..len).rev() {
            let radix = (self.cells - place) as u64;
            (rank, name[place]) = (rank / radix, (rank % radix) as u8);
        }
        name[..folded].copy_from_slice(&self.classes[rank as usize].prefix[..folded]);
        let mut free = self.all & !mask_of(&name[..folded]);
        for digit in &mut name[folded..] {
            *digit = bits(free).nth((*digit).into()).unwrap_or(0);
            free &= !bit(*digit);
        }
        name
    }

    /// Finds a core, given newest mark first.
    #[inline]
    pub fn locate(&self, core: &[u8]) -> Spot {
        let (row_marks, oldest) = (&core[..self.row_len], core[self.row_len]);
        let row_cells = mask_of(row_marks);
        let (row, symmetry) = row_marks.split_first().map_or((0, 0), |(&newest, sheet)| {
            let (sheet, symmetry) = self.rank(sheet);
            let row = self.lane(symmetry, newest, row_cells & !bit(newest));
            (sheet * (self.lanes() as u64 + 1) + row as u64, symmetry)
        });
        Spot { row, lane: self.lane(symmetry, oldest, row_cells), symmetry, row_cells }
    }

    /// The lane that `cell` has in the row of `spot`.
    #[inline]
    pub fn lane_beside(&self, spot: Spot, cell: u8) -> usize {
        self.lane(spot.symmetry, cell, spot.row_cells)
    }

    /// The marks that a row's cores share, newest first. Its lanes are the other cells, ascending.
    pub fn row_marks(&self, row: u64) -> Name {
        let mut marks = self.unrank(self.row_len, row);
        marks.rotate_right(self.row_len.min(1));
        marks
    }

    /// How many real rows the stored row with these marks stands for.
    pub fn row_weight(&self, marks: &[u8]) -> u64 {
        self.weight(marks.get(1..).unwrap_or_default())
    }

    /// Names shorter than a prefix are few, and are not folded.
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
        fn ranks_are_dense_and_name_an_image(
            width in 1..=6usize, height in 1..=6usize, keep in 1..=4usize, seed: u64,
        ) {
            let rules = rules(width, height, 3, keep, Vanish::AfterPlace);
            let Some(window) = rules.window() else { return Ok(()) };
            let index = Index::new(&rules, window);
            let mut random = fastrand::Rng::with_seed(seed);
            let mut cells: Vec<u8> = (0..rules.cells() as u8).collect();
            random.shuffle(&mut cells);
            for len in 0..window {
                let number = random.u64(..index.count(len));
                prop_assert_eq!(index.rank(&index.unrank(len, number)), (number, 0));

                let (rank, symmetry) = index.rank(&cells[..len]);
                let image = cells[..len].iter().map(|&c| rules.board.symmetries[symmetry][c as usize]);
                prop_assert_eq!(index.unrank(len, rank), image.collect::<Name>());
            }
            let spot = index.locate(&cells[..window - 1]);
            let mut core = index.row_marks(spot.row);
            core.extend(bits(rules.board.all & !mask_of(&core)).nth(spot.lane));
            let symmetry = &rules.board.symmetries[spot.symmetry];
            let image: Name = cells[..window - 1].iter().map(|&c| symmetry[c as usize]).collect();
            prop_assert_eq!(core, image);
        }
    }

    #[test]
    fn weights_add_up_to_all_names() {
        for (width, height, keep) in [(3, 3, 3), (4, 3, 4), (9, 1, 4), (3, 3, 2)] {
            let index = Index::new(&rules(width, height, 3, keep, Vanish::AfterPlace), 2 * keep);
            let total: u64 = (0..index.count(3)).map(|n| index.weight(&index.unrank(3, n))).sum();
            assert_eq!(total, index.extensions(0, 3));
        }
    }
}
