//! Which parts of a file or a buffer are unused.

use std::collections::{BTreeMap, BTreeSet};

/// Some consecutive bytes. There is at least one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    /// This comes first, so that spans sort by size.
    pub len: u64,
    pub offset: u64,
}

impl Span {
    pub fn end(self) -> u64 {
        self.offset + self.len
    }
}

/// The gaps between the spans in use. Gaps that touch are joined.
#[derive(Default)]
pub(super) struct FreeSpace {
    gaps_by_offset: BTreeMap<u64, Span>,
    gaps_by_size: BTreeSet<Span>,
    /// Everything from here on is free.
    pub end: u64,
}

impl FreeSpace {
    pub fn around(mut used: Vec<Span>) -> Self {
        used.sort_unstable_by_key(|span| span.offset);
        let mut free = Self::default();
        for span in used {
            if span.offset > free.end {
                free.add_gap(Span { offset: free.end, len: span.offset - free.end });
            }
            free.end = span.end();
        }
        free
    }

    /// Takes the smallest gap that is large enough, or else new room that ends within `limit`.
    pub fn take(&mut self, len: u64, limit: u64) -> Option<Span> {
        let Some(&gap) = self.gaps_by_size.range(Span { len, offset: 0 }..).next() else {
            let span = Some(Span { offset: self.end, len }).filter(|span| span.end() <= limit)?;
            self.end = span.end();
            return Some(span);
        };
        self.remove_gap(gap);
        if gap.len > len {
            self.add_gap(Span { offset: gap.offset + len, len: gap.len - len });
        }
        Some(Span { offset: gap.offset, len })
    }

    pub fn give_back(&mut self, mut span: Span) {
        let before = self.gaps_by_offset.range(..span.offset).next_back().map(|(_, &gap)| gap);
        if let Some(before) = before.filter(|before| before.end() == span.offset) {
            self.remove_gap(before);
            span = Span { offset: before.offset, len: before.len + span.len };
        }
        if let Some(&after) = self.gaps_by_offset.get(&span.end()) {
            self.remove_gap(after);
            span.len += after.len;
        }
        if span.end() == self.end {
            self.end = span.offset;
        } else {
            self.add_gap(span);
        }
    }

    fn add_gap(&mut self, gap: Span) {
        self.gaps_by_offset.insert(gap.offset, gap);
        self.gaps_by_size.insert(gap);
    }

    fn remove_gap(&mut self, gap: Span) {
        self.gaps_by_offset.remove(&gap.offset);
        self.gaps_by_size.remove(&gap);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_never_overlap_and_all_room_comes_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut free = FreeSpace::default();
        let mut used: Vec<Span> = Vec::new();
        for step in 0..3000 {
            match free.take(random.u64(1..50), 1000) {
                Some(new) => {
                    assert!(new.end() <= 1000);
                    assert!(
                        used.iter().all(|old| old.end() <= new.offset || new.end() <= old.offset)
                    );
                    used.push(new);
                }
                None => free.give_back(used.swap_remove(random.usize(..used.len()))),
            }
            if step % 500 == 0 {
                free = FreeSpace::around(used.clone());
            }
        }
        used.into_iter().for_each(|span| free.give_back(span));
        assert_eq!((free.end, free.gaps_by_size.len()), (0, 0));
    }
}
