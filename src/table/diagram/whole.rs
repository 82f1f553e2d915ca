//! A table's diagram with all its nodes in memory, for the jobs that walk it or ask it very often.

use std::sync::Arc;

use super::Diagram;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::platform::budget::{Budget, Lease};
use crate::table::{Store, Table};

/// Scattered look-ups in a file take as long as reading it whole, at one for this many nodes.
const NODES_PER_LOOK_UP: u128 = 64;

pub(crate) struct WholeDiagram<'a> {
    pub diagram: Arc<Diagram>,
    /// Looks its values up in `diagram`.
    pub table: Table,
    /// This covers the nodes, and one selection of them.
    pub lease: Lease<'a>,
}

impl Table {
    /// The table must [be a diagram](Self::is_diagram).
    pub(crate) fn whole<'a>(
        &self,
        budget: &'a Budget,
        control: &dyn Control,
    ) -> Result<WholeDiagram<'a>> {
        let mut lease = budget.lease();
        lease.grow(Diagram::counting_bytes(self.nodes().unwrap_or(0)))?;
        let diagram = match &self.store {
            Store::Diagram(diagram) => lease.grow(diagram.bytes()).map(|()| Arc::clone(diagram))?,
            Store::DiagramFile(file) => {
                lease.grow(file.whole_bytes())?;
                Arc::new(file.read_whole(control)?)
            }
            Store::Memory(_) | Store::File(_) => unreachable!("format 1 has no nodes"),
        };
        let store = Store::Diagram(Arc::clone(&diagram));
        Ok(WholeDiagram {
            diagram,
            table: Self::of_diagram(&self.rules, self.census.clone(), store),
            lease,
        })
    }

    /// The whole diagram, if this is a file of one that fits, and so many look-ups are worth that.
    pub(crate) fn whole_if_faster<'a>(
        &self,
        look_ups: u128,
        budget: &'a Budget,
        control: &dyn Control,
    ) -> Result<Option<WholeDiagram<'a>>> {
        match &self.store {
            Store::DiagramFile(file) if look_ups > u128::from(file.len()) / NODES_PER_LOOK_UP => {
                match self.whole(budget, control) {
                    Err(Error::OutOfMemory { .. }) => Ok(None),
                    whole => whole.map(Some),
                }
            }
            _ => Ok(None),
        }
    }
}
