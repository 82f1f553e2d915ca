//! One set of rules, and whatever has been worked out about them so far.

use std::sync::Arc;
use std::time::Duration;

use crate::control::Control;
use crate::game::Rules;
use crate::planner::{Engine, Options, Planner, Readiness, TableFolder};
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::table::Table;

/// Answers requests about the games of one set of rules. Threads may share it.
///
/// A new session has done no work. It solves its table when a request first needs one, and after
/// that request has been checked, so bad input is refused before any long work. Where the table
/// does not fit in memory it searches, and puts some of each request's time into a diagram.
pub struct Session {
    pub(crate) planner: Planner,
    /// Whether the table was there before the first request.
    pub(super) had_table_at_start: bool,
}

impl Session {
    /// A session that solves or searches as its requests need.
    pub fn new(rules: &Rules, options: Options) -> Self {
        Self { planner: Planner::new(rules, options), had_table_at_start: false }
    }

    /// A session that looks its answers up in this table.
    pub fn with_table(table: impl Into<Arc<Table>>, options: Options) -> Self {
        let table = table.into();
        let planner = Planner::new(table.rules(), options);
        planner.tables.hold_for_good(table);
        Self { planner, had_table_at_start: true }
    }

    /// Looks in this folder before it solves, and saves a long solve there.
    ///
    /// [`Engine::Search`] passes over the folder, and another named engine uses only its own format.
    #[must_use]
    pub fn keeping_tables_in(mut self, folder: Option<TableFolder>) -> Self {
        let folder = folder.filter(|_| self.options().engine != Engine::Search);
        self.planner.tables.keep_in(folder);
        self
    }

    /// Solves the table now if requests will need one, so that the first is as quick as the rest.
    pub fn prepared(mut self, control: &dyn Control) -> Result<Self> {
        self.prepare(Some(Duration::ZERO), control)?;
        self.had_table_at_start |= self.planner.promises_exact();
        Ok(self)
    }

    /// Puts idle time into the table. A later call, or a request, goes on where this one stops.
    ///
    /// The limit does not bound a solve that the first request would have to make.
    pub fn prepare(
        &self,
        time_limit: Option<Duration>,
        control: &dyn Control,
    ) -> Result<Readiness> {
        self.planner.prepare(Deadline::after(time_limit), control)
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.planner.rules
    }

    /// The engine that answers this session's requests for now. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.planner.engine()
    }

    /// Whether a table is given or solved already, so that a request will only look values up.
    pub fn has_table(&self) -> bool {
        let tables = &self.planner.tables;
        tables.lasting().is_some() || tables.any().is_some() && self.planner.promises_exact()
    }

    /// Takes the [`held_table`](Self::held_table) of a session with the same rules and options, and
    /// then answers as that one does. A table of other rules is passed over.
    pub fn offer_table(&self, table: impl Into<Arc<Table>>) {
        let table = table.into();
        if table.rules() == self.rules() && self.held_table().is_none() {
            self.planner.tables.hold_spare(table);
        }
    }

    /// The table that is given or solved already, in either format. This starts no work.
    ///
    /// Unless the session [has a table](Self::has_table), the search answers what this one refuses.
    pub fn held_table(&self) -> Option<Arc<Table>> {
        self.planner.tables.any()
    }

    /// The table, which is solved in memory on the first call unless it was given.
    ///
    /// It has format 1, unless the engine is [`Engine::Diagram`] or only a diagram fits.
    pub fn table(&self, control: &dyn Control) -> Result<&Arc<Table>> {
        self.planner.lasting_table(control)
    }

    pub(super) fn options(&self) -> Options {
        self.planner.options
    }
}
