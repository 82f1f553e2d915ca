//! The positions that an export looks at, in their order, and cut into tasks.

use std::ops::Range;

use super::order::{self, Marks};
use super::sample::Sampler;
use super::settings::Export;
use crate::control::Control;
use crate::game::{Position, Rules, Side, Value};
use crate::platform::budget::Budget;
use crate::problem::Result;
use crate::table::diagram::{Diagram, Selection, WholeDiagram, check_listing};
use crate::table::{Table, recent_moves};

/// The positions that one thread turns into rows.
pub(super) enum Task {
    Scan(Vec<Marks>),
    Draws(Range<u128>),
}

impl Task {
    pub fn len(&self) -> u128 {
        match self {
            Self::Scan(lists) => lists.len() as u128,
            Self::Draws(draws) => draws.end - draws.start,
        }
    }
}

pub(super) struct Listing<'a> {
    export: &'a Export,
    rules: &'a Rules,
    lengths: Vec<usize>,
    source: Source<'a>,
}

enum Source<'a> {
    /// Every position of the lengths, whatever its value.
    Everything(Sampler),
    /// Only those that pass the filter, which a diagram can tell without a look at the others.
    Passing(&'a Diagram, Box<Selection<'a>>),
}

impl<'a> Listing<'a> {
    pub fn new(
        export: &'a Export,
        rules: &'a Rules,
        lengths: Vec<usize>,
        whole: Option<&'a WholeDiagram>,
    ) -> Self {
        let source = match whole {
            Some(WholeDiagram { diagram, .. }) => {
                // A scan writes both colours of a full position from one list of marks.
                let full_copies = if export.sample.is_some() { 2 } else { 1 };
                let wants = |value| export.has_row_for(value);
                let selection = Selection::of_all_lengths(diagram, rules, full_copies, wants);
                Source::Passing(diagram, selection.into())
            }
            None => {
                let first = export.first_side();
                Source::Everything(Sampler::of_lengths(rules, first, export.seed, &lengths))
            }
        };
        Self { export, rules, lengths, source }
    }

    /// How many draws a sample can make, or how many lists of marks a scan meets.
    pub fn len(&self) -> u128 {
        match &self.source {
            Source::Everything(sampler) if self.export.sample.is_some() => sampler.draws,
            Source::Everything(_) => {
                self.lengths.iter().map(|&len| order::count(self.rules, len)).sum()
            }
            Source::Passing(_, selection) => selection.len(),
        }
    }

    pub fn tasks(&self, task_len: usize) -> Box<dyn Iterator<Item = Result<Task>> + '_> {
        if self.export.sample.is_some() {
            let len = self.len();
            let task = move |start| Ok(Task::Draws(start..len.min(start + task_len as u128)));
            return Box::new((0..len).step_by(task_len).map(task));
        }
        let mut lists = self.scan().peekable();
        Box::new(std::iter::from_fn(move || {
            lists.peek()?;
            Some(lists.by_ref().take(task_len).collect::<Result<_>>().map(Task::Scan))
        }))
    }

    /// A task's positions, less those with a line.
    pub fn positions(&self, task: &Task) -> Result<Vec<Position>> {
        let first = self.export.first_side();
        match (task, &self.source) {
            (Task::Scan(lists), _) => Ok(lists
                .iter()
                .filter_map(|marks| order::position(self.rules, marks, first))
                .collect()),
            (Task::Draws(draws), Source::Everything(sampler)) => {
                Ok(draws.clone().filter_map(|nth| sampler.draw(nth)).collect())
            }
            (Task::Draws(draws), Source::Passing(_, selection)) => {
                draws.clone().map(|nth| selection.pick(nth, self.export.seed, first)).collect()
            }
        }
    }

    /// The lists of each length in turn, in lexical order.
    fn scan(&self) -> Box<dyn Iterator<Item = Result<Marks>> + '_> {
        let Self { export, rules, .. } = *self;
        let Source::Passing(diagram, _) = self.source else {
            return Box::new(order::all_marks(rules, self.lengths.clone()).map(Ok));
        };
        Box::new(self.lengths.iter().flat_map(move |&len| {
            let selection =
                Selection::of_length(diagram, rules, len, |value| export.has_row_for(value));
            (0..selection.len()).map(move |place| {
                Ok(recent_moves(&selection.position(place, Side::X)?).into_iter().collect())
            })
        }))
    }
}

impl Export {
    /// The whole diagram, if the table is one and there is a filter to select positions from it.
    pub(super) fn whole_diagram<'a>(
        &self,
        table: &Table,
        budget: &'a Budget,
        control: &dyn Control,
    ) -> Result<Option<WholeDiagram<'a>>> {
        if !(table.is_diagram() && self.is_filtered()) {
            return Ok(None);
        }
        let mut whole = table.whole(budget, control)?;
        // A scan holds a second selection, for the length that it has come to.
        whole.lease.grow(Diagram::counting_bytes(whole.diagram.len()))?;
        Ok(Some(whole))
    }

    /// Refuses an export of a diagram in which too many positions pass the filter.
    pub(super) fn check_rows(&self, table: &Table, passing: u128) -> Result<()> {
        let rows =
            self.limit.into_iter().chain(self.sample).map(u128::from).fold(passing, u128::min);
        let job = "without a smaller limit or sample, this export";
        if table.is_diagram() { check_listing(job, rows) } else { Ok(()) }
    }

    /// False if it is clear before the solve that [`check_rows`](Self::check_rows) would refuse.
    pub(crate) fn may_suit_diagram(&self, rules: &Rules) -> bool {
        let is_filtered = self.result.is_some() || self.min_plies.is_some();
        is_filtered || check_listing("", self.most_rows().min(rules.positions()).into()).is_ok()
    }

    /// Positions with a line get no row, and a diagram gives them the value "loss in 0".
    fn has_row_for(&self, value: Value) -> bool {
        value != Value::Loss(0) && self.passes(value)
    }
}
