//! `FILE.checkpoint`: the diagram after some passes, in the table's own format.

use std::path::Path;
use std::time::Duration;

use super::graph::Graph;
use crate::control::Control;
use crate::game::Rules;
use crate::platform::atomic_file::AtomicFile;
use crate::platform::patience::Patience;
use crate::platform::regular_file;
use crate::platform::resumable::without_pause;
use crate::platform::schedule::Schedule;
use crate::problem::{Problem, Result};
use crate::table::Census;
use crate::table::diagram::Diagram;
use crate::table::file::{
    CheckpointFile, Container, DiagramFile, FileKind, Version, start_afresh_if_damaged,
    write_diagram,
};

/// Until a checkpoint has been timed, a node is taken to cost this much.
const TIME_PER_NODE: Duration = Duration::from_nanos(300);

pub(crate) struct Checkpoints<'a> {
    path: &'a Path,
    rules: &'a Rules,
    control: &'a dyn Control,
    schedule: Schedule,
    /// The last pass that is done, unless the checkpoint holds it.
    unsaved_pass: Option<u32>,
    patience: Patience<'a>,
}

impl<'a> Checkpoints<'a> {
    pub fn new(
        path: &'a Path,
        rules: &'a Rules,
        every: Option<Duration>,
        control: &'a dyn Control,
    ) -> Self {
        let (schedule, patience) = (Schedule::new(every), Patience::new(control));
        Self { path, rules, control, schedule, unsaved_pass: None, patience }
    }

    /// Fills an empty graph from the checkpoint if there is a sound one, and gives the next pass.
    pub(super) fn restore(&self, graph: &mut Graph) -> Result<u32> {
        let Self { path, rules, control, .. } = *self;
        let Some(saved) = CheckpointFile::find(path, rules, Version::Diagram, control)? else {
            return Ok(0);
        };
        let mut lease = graph.budget.lease();
        let mut read = || {
            let (file, _) = DiagramFile::new(Container::open(path)?)?;
            lease.grow(file.whole_bytes() + file.len() * Graph::LOADING_BYTES_PER_NODE)?;
            file.read_whole(control)
        };
        let Some(diagram) = start_afresh_if_damaged(read(), control)? else { return Ok(0) };
        graph.load(diagram, control)?;
        let next_pass = u32::from(saved.passes) + 1;
        control.note(&format!("resuming from {} at pass {next_pass}", path.display()));
        Ok(next_pass)
    }

    /// Saves the graph after a pass, if a checkpoint is due. Failing to is no reason to give up.
    pub(super) fn offer(&mut self, graph: &Graph, pass: u32) -> Result<()> {
        self.unsaved_pass = Some(pass);
        if !self.schedule.end_pass(|| TIME_PER_NODE * graph.len() as u32) {
            return Ok(());
        }
        match self.save_graph(graph, pass, self.control) {
            Err(problem) if problem.is_cancellation() => return Err(problem),
            Err(error) => self.control.note(&format!("{error}; going on without this checkpoint")),
            Ok(()) => {
                self.unsaved_pass = None;
                self.patience.mark_saved();
            }
        }
        self.schedule.end_checkpoint();
        Ok(())
    }

    /// A pass only adds nodes, and moves the root as its last step. So one that was cut short
    /// leaves the values of the pass before, and nobody need wait for its end.
    pub(super) fn save_graph_if_stopped(&self, problem: &Problem, graph: &Graph) {
        self.if_stopped(problem, |pass, control| self.save_graph(graph, pass, control));
    }

    /// This is for a stop while the finished diagram is being written.
    pub fn save_diagram_if_stopped(&self, problem: &Problem, diagram: &Diagram) {
        self.if_stopped(problem, |pass, control| self.save(diagram, pass, control));
    }

    fn if_stopped(&self, problem: &Problem, save: impl FnOnce(u32, &dyn Control) -> Result<()>) {
        if problem.is_cancellation()
            && let Some(pass) = self.unsaved_pass
            && let Some(control) = self.patience.for_saving()
            && let Err(error) = save(pass, &control)
            && !error.is_cancellation()
        {
            control.note(&error.to_string());
        }
    }

    fn save_graph(&self, graph: &Graph, pass: u32, control: &dyn Control) -> Result<()> {
        let mut lease = graph.budget.lease();
        let diagram =
            without_pause(async |turn| graph.to_diagram(&mut lease, turn, control).await)?;
        self.save(&diagram, pass, control)
    }

    fn save(&self, diagram: &Diagram, pass: u32, control: &dyn Control) -> Result<()> {
        let file = AtomicFile::create(self.path)?;
        let kind = FileKind::Checkpoint { passes: pass as u8 };
        write_diagram(&file, kind, self.rules, diagram, &Census::default(), control)?;
        file.commit()
    }

    pub fn remove(self) {
        regular_file::discard(self.path);
    }
}
