//! Splits a pass into phases in which no thread reads what another writes.
//!
//! A *wave* is a set of classes none of which reads another. It is written while the rest of the
//! table is shared, so the borrow checker can see that there is no race. The few classes that read
//! themselves read a copy.

use rayon::prelude::*;

use crate::game::{bits, mask_of};
use crate::table::{Index, Name, Rows, RowsMut};

pub(super) struct Waves {
    pub count: usize,
    pub wave_of: Vec<usize>,
    /// For each class, the cells `y` whose sheets lie in that same class.
    pub own_sources: Vec<u64>,
}

impl Waves {
    pub fn new(index: &Index, all: u64) -> Self {
        let mut own_sources = vec![0; index.classes()];
        let mut earlier_neighbours = vec![Vec::new(); index.classes()];
        for class in 0..index.classes() {
            let prefix = index.unrank(index.prefix_len, class as u64);
            for y in bits(all & !mask_of(&prefix)) {
                let sheet: Name = [y].into_iter().chain(prefix.iter().copied()).collect();
                match index.fold(&sheet).class as usize {
                    source if source == class => own_sources[class] |= 1 << y,
                    source => earlier_neighbours[class.max(source)].push(class.min(source)),
                }
            }
        }
        let mut wave_of: Vec<usize> = Vec::new();
        for neighbours in earlier_neighbours {
            let is_free = |wave: &usize| neighbours.iter().all(|&other| wave_of[other] != *wave);
            wave_of.push((0..).find(is_free).unwrap_or(0));
        }
        Self { count: wave_of.iter().max().map_or(0, |last| last + 1), wave_of, own_sources }
    }
}

/// A class as it was before its wave.
#[derive(Default)]
pub(super) struct Snapshot {
    scores: Vec<i8>,
    moves: Vec<i8>,
}

impl Snapshot {
    pub fn take(&mut self, class: &RowsMut) -> Rows<'_> {
        const PIECE: usize = 1 << 18;
        for (copy, original) in
            [(&mut self.scores, &*class.scores), (&mut self.moves, &*class.moves)]
        {
            if copy.len() != original.len() {
                *copy = vec![0; original.len()];
            }
            if original.len() <= PIECE {
                copy.copy_from_slice(original);
            } else {
                let pieces = copy.par_chunks_mut(PIECE).zip(original.par_chunks(PIECE));
                pieces.for_each(|(copy, original)| copy.copy_from_slice(original));
            }
        }
        Rows { scores: &self.scores, moves: &self.moves }
    }
}
