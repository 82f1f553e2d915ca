//! Chooses among a kept table, the sweep, the diagrams and the search.

mod allowance;

pub(crate) use allowance::Allowance;
