//! The positions that an export looks at, and in which order.

use std::ops::Range;

use super::order::{self, Marks};
use super::{Export, Sampler};
use crate::error::Result;
use crate::game::{Position, Rules, Side, Value};
use crate::table::diagram::{Diagram, Selection};
use crate::table::recent_moves;

pub(super) enum Listing<'a> {
    /// Every position of some lengths, whatever its value.
    Everything { sampler: Sampler, lengths: Vec<usize> },
    /// Only those that pass the filter, which a diagram can tell without a look at the others.
    Passing { diagram: &'a Diagram, selection: Box<Selection<'a>> },
}

impl<'a> Listing<'a> {
    pub fn passing(export: &Export, diagram: &'a Diagram, rules: &'a Rules) -> Self {
        // A scan writes both colours of a full position from one list of marks.
        let full_copies = if export.sample.is_some() { 2 } else { 1 };
        let selection = Selection::of_all_lengths(diagram, rules, full_copies, |value| {
            export.has_row_for(value)
        });
        Self::Passing { diagram, selection: Box::new(selection) }
    }

    /// How many draws a sample can make, or how many lists of marks a scan meets.
    pub fn len(&self, export: &Export, rules: &Rules) -> u128 {
        match self {
            Self::Everything { sampler, .. } if export.sample.is_some() => sampler.draws(),
            Self::Everything { lengths, .. } => {
                lengths.iter().map(|&len| order::count(rules, len)).sum()
            }
            Self::Passing { selection, .. } => selection.len(),
        }
    }

    /// Some of a sample's positions.
    pub fn draws(&self, export: &Export, draws: Range<u128>) -> Result<Vec<Position>> {
        match self {
            Self::Everything { sampler, .. } => {
                Ok(draws.filter_map(|nth| sampler.draw(nth)).collect())
            }
            Self::Passing { selection, .. } => {
                draws.map(|nth| selection.pick(nth, export.seed, export.first_side())).collect()
            }
        }
    }

    /// The lists of each length in turn, in lexical order.
    pub fn scan(
        &self,
        export: &'a Export,
        rules: &'a Rules,
    ) -> Box<dyn Iterator<Item = Result<Marks>> + 'a> {
        match *self {
            Self::Everything { ref lengths, .. } => {
                Box::new(order::all_marks(rules, lengths.clone()).map(Ok))
            }
            Self::Passing { diagram, .. } => {
                Box::new(order::all_lengths(rules).into_iter().flat_map(move |len| {
                    let selection = Selection::of_length(diagram, rules, len, |value| {
                        export.has_row_for(value)
                    });
                    let places = 0..selection.len();
                    let positions = places.map(move |place| selection.position(place, Side::X));
                    positions.map(|position| Ok(recent_moves(&position?).into_iter().collect()))
                }))
            }
        }
    }
}

impl Export {
    /// A diagram gives the positions with a line the value "loss in 0".
    fn has_row_for(&self, value: Value) -> bool {
        value != Value::Loss(0) && self.passes(value)
    }
}
