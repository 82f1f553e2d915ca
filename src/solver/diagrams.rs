//! A solve on a decision diagram, in memory or into a file of format 2.

use std::path::Path;

use super::Solver;
use crate::diagram::{self, Checkpoints};
use crate::platform::atomic_file::{AtomicFile, with_suffix};
use crate::problem::{Cause, Result};
use crate::table::file::{FileKind, write_diagram};
use crate::table::{Store, Table};

impl Solver<'_> {
    pub(crate) fn solve_diagram(&self) -> Result<Table> {
        let window = self.rules.window().ok_or(Cause::DiagramWithoutAges)?;
        let (diagram, census) =
            diagram::solve(&self.rules, window, self.memory_limit, None, self.control)?;
        Ok(Table::of_diagram(&self.rules, census, Store::Diagram(diagram.into())))
    }

    /// The path is checked first. A solve that is stopped leaves `PATH.checkpoint`, from which the
    /// same call resumes.
    pub(crate) fn solve_diagram_to_file(&self, path: &Path) -> Result<Table> {
        let Self { rules, memory_limit, control, .. } = self;
        let window = rules.window().ok_or(Cause::DiagramWithoutAges)?;
        let output = AtomicFile::create(path)?;
        let checkpoint = with_suffix(output.path(), ".checkpoint");
        let mut checkpoints = Checkpoints::new(&checkpoint, rules, self.checkpoint_every, *control);
        let solved = diagram::solve(rules, window, *memory_limit, Some(&mut checkpoints), *control);
        let written = solved.and_then(|(diagram, census)| {
            write_diagram(&output, FileKind::Table, rules, &diagram, &census, *control)
                .inspect_err(|problem| checkpoints.save_diagram_if_stopped(problem, &diagram))?;
            Ok((diagram, census))
        });
        let (diagram, census) =
            written.inspect_err(|problem| self.note_what_is_kept(problem, &checkpoint, None))?;
        output.commit()?;
        checkpoints.remove();
        Ok(Table::of_diagram(rules, census, Store::Diagram(diagram.into())))
    }
}
