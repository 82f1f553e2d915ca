//! `FILE.checkpoint`: the diagram after some passes, in the table's own format.

use std::path::PathBuf;
use std::time::Duration;

use super::graph::Graph;
use crate::control::Control;
use crate::game::Rules;
use crate::platform::atomic_file::AtomicFile;
use crate::platform::regular_file;
use crate::platform::resumable::without_pause;
use crate::platform::schedule::Schedule;
use crate::problem::Result;
use crate::table::Census;
use crate::table::file::{
    CheckpointFile, Container, DiagramFile, FileKind, Version, start_afresh_if_damaged,
    write_diagram,
};

/// Until a checkpoint has been timed, a node is taken to cost this much.
const TIME_PER_NODE: Duration = Duration::from_nanos(300);

pub(crate) struct Checkpoints {
    path: PathBuf,
    schedule: Schedule,
}

impl Checkpoints {
    pub fn new(path: PathBuf, every: Option<Duration>) -> Self {
        Self { path, schedule: Schedule::new(every) }
    }

    /// Fills an empty graph from the checkpoint if there is a sound one, and gives its last pass.
    pub(super) fn restore(
        &self,
        rules: &Rules,
        graph: &mut Graph,
        control: &dyn Control,
    ) -> Result<Option<u32>> {
        let Some(saved) = CheckpointFile::find(&self.path, rules, Version::Diagram, control)?
        else {
            return Ok(None);
        };
        let mut lease = graph.budget.lease();
        let mut read = || {
            let (file, _) = DiagramFile::new(Container::open(&self.path)?)?;
            lease.grow(file.whole_bytes() + file.len() * Graph::LOADING_BYTES_PER_NODE)?;
            file.read_whole(control)
        };
        let Some(diagram) = start_afresh_if_damaged(read(), control)? else { return Ok(None) };
        graph.load(diagram, control)?;
        control.note(&format!("resuming from {} at pass {}", self.path.display(), saved.passes));
        Ok(Some(saved.passes.into()))
    }

    /// Saves the graph after a pass, if a checkpoint is due. Failing to is no reason to give up.
    pub(super) fn offer(
        &mut self,
        rules: &Rules,
        graph: &Graph,
        pass: u32,
        control: &dyn Control,
    ) -> Result<()> {
        if !self.schedule.end_pass(|| TIME_PER_NODE * graph.len() as u32) {
            return Ok(());
        }
        match self.save(rules, graph, pass, control) {
            Err(problem) if problem.is_cancellation() => return Err(problem),
            Err(error) => control.note(&format!("{error}; going on without this checkpoint")),
            Ok(()) => {}
        }
        self.schedule.end_checkpoint();
        Ok(())
    }

    fn save(&self, rules: &Rules, graph: &Graph, pass: u32, control: &dyn Control) -> Result<()> {
        let mut lease = graph.budget.lease();
        let diagram =
            without_pause(async |turn| graph.to_diagram(&mut lease, turn, control).await)?;
        let file = AtomicFile::create(&self.path)?;
        let kind = FileKind::Checkpoint { passes: pass as u8 };
        write_diagram(&file, kind, rules, &diagram, &Census::default(), control)?;
        file.commit()
    }

    pub fn remove(self) {
        regular_file::discard(&self.path);
    }
}
