//! The two sections of a table, and how large they are for a game.
//!
//! The *flat* section has one byte for each position that play passes only once: the openings of
//! a game with ages, or all of ordinary tic-tac-toe. The *rows* hold an entry for each core.

use super::{Buffer, Index, Layers, Layout, Planes};
use crate::error::Result;
use crate::game::{Position, Rules, Side};

pub(crate) enum Shape {
    Window(Index),
    Ordinary(Layers),
}

impl Shape {
    pub fn new(rules: &Rules) -> Self {
        match rules.window() {
            Some(window) => Self::Window(Index::new(rules, window)),
            None => Self::Ordinary(Layers::new(rules.cells())),
        }
    }

    pub fn index(&self) -> Option<&Index> {
        match self {
            Self::Window(index) => Some(index),
            Self::Ordinary(_) => None,
        }
    }

    /// Saturates, as do the other sizes.
    pub fn flat_len(&self) -> u64 {
        match self {
            Self::Window(index) => index.opening_start(index.row_len),
            Self::Ordinary(layers) => layers.total(),
        }
    }

    pub fn rows(&self) -> u64 {
        self.index().map_or(0, |index| index.count(index.row_len))
    }

    pub fn lanes(&self) -> usize {
        self.index().map_or(0, Index::lanes)
    }

    /// The positions with these places in the flat section, X having started.
    pub fn flat_positions<'a>(
        &'a self,
        rules: &'a Rules,
        places: std::ops::Range<u64>,
    ) -> Box<dyn Iterator<Item = Position> + 'a> {
        match self {
            Self::Window(index) => Box::new(places.map(|place| {
                let len = (0..).find(|&len| index.opening_start(len + 1) > place).unwrap_or(0);
                let recent = index.unrank(len, place - index.opening_start(len));
                Position::from_recent(rules, &recent, Side::X.after(len))
            })),
            Self::Ordinary(layers) => Box::new(layers.boards(places).map(|board| {
                let turn = Side::X.after((board.mover | board.waiter).count_ones() as usize);
                Position::from_marks(rules, board.mover, board.waiter, turn)
            })),
        }
    }
}

impl Index {
    /// Where the openings of `len` plies start in the flat section.
    pub(crate) fn opening_start(&self, len: usize) -> u64 {
        (0..len).fold(0, |start, shorter| start.saturating_add(self.count(shorter)))
    }
}

/// Both sections in memory.
pub(crate) struct Contents {
    pub flat: Buffer,
    pub planes: Option<Planes>,
}

impl Contents {
    /// All draws.
    pub fn new(shape: &Shape, wide: bool) -> Result<Self> {
        let planes = shape.index().map(|index| Planes::new(Layout::new(index, wide)));
        Ok(Self { flat: Buffer::zeroed(shape.flat_len())?, planes: planes.transpose()? })
    }

    pub fn planes(&self) -> &Planes {
        self.planes.as_ref().expect("games with ages have rows")
    }

    pub fn planes_mut(&mut self) -> &mut Planes {
        self.planes.as_mut().expect("games with ages have rows")
    }
}
