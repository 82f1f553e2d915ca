//! The third engine: retrograde analysis on a decision diagram. `docs/diagrams.md` explains it.
//!
//! The diagram starts as one leaf, "draw". Pass d gives the distance d to every position that is d
//! plies from its end, and the first pass after pass 0 that finds none ends the solve.

mod checkpoint;
mod draft;
mod finished;
mod graph;
mod interner;
mod lines;
mod link;
mod moves;
mod pass;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use checkpoint::Checkpoints;

use self::graph::Graph;
use self::lines::Lines;
use self::link::Group;
use self::moves::Moves;
use crate::control::Control;
use crate::error::Error;
use crate::game::{Rules, Value};
use crate::platform::budget::Budget;
use crate::platform::clock::Instant;
use crate::platform::resumable::{Resumable, Turn, without_pause};
use crate::problem::{Cause, Result};
use crate::table::diagram::Diagram;
use crate::table::{Census, Code};
use crate::units::{Count, counted};

/// A node that a pass replaces stays until the graph has grown by one part in this many.
const GROWTH_BETWEEN_COLLECTIONS: usize = 4;
/// A log has no progress bar, so a long solve also tells of its passes in notes.
const TIME_BETWEEN_NOTES: Duration = Duration::from_secs(30);

/// Solves a game whose full positions have `window` marks.
pub(crate) fn solve(
    rules: &Rules,
    window: usize,
    memory_limit: Option<u64>,
    checkpoints: Option<&mut Checkpoints>,
    control: &dyn Control,
) -> Result<(Diagram, Census)> {
    without_pause(async |turn| {
        solve_in_turns(rules, window, memory_limit, checkpoints, turn, control).await
    })
}

/// The same solve, to be done a little at a time. None of it is done yet.
pub(crate) fn resumable_solve(
    rules: Rules,
    window: usize,
    memory_limit: u64,
) -> Resumable<Result<(Diagram, Census)>> {
    Resumable::new(async move |turn| {
        solve_in_turns(&rules, window, Some(memory_limit), None, &turn, &()).await
    })
}

async fn solve_in_turns(
    rules: &Rules,
    window: usize,
    memory_limit: Option<u64>,
    mut checkpoints: Option<&mut Checkpoints<'_>>,
    turn: &Turn,
    control: &dyn Control,
) -> Result<(Diagram, Census)> {
    let budget =
        Budget::new(format!("the next step in solving {rules} as a diagram"), memory_limit);
    let graph = Graph::new(Group::new(&rules.board), window, &budget);
    let mut solve = Solve { rules, graph, next_pass: 0, turn, control };
    let solved = async {
        solve.run_passes(checkpoints.as_deref_mut()).await?;
        solve.finish().await
    };
    solved.await.map_err(|mut error| {
        if let Some(checkpoints) = checkpoints {
            checkpoints.save_graph_if_stopped(&error, &solve.graph);
        }
        if let Cause::Failed(Error::OutOfMemory { work, .. }) = &mut error.cause {
            let plies = solve.next_pass.saturating_sub(1);
            *work =
                format!("with {plies} {} done, {work}", if plies == 1 { "ply" } else { "plies" });
        }
        error
    })
}

struct Solve<'a> {
    rules: &'a Rules,
    graph: Graph<'a>,
    next_pass: u32,
    turn: &'a Turn,
    control: &'a dyn Control,
}

impl Solve<'_> {
    async fn run_passes(&mut self, mut checkpoints: Option<&mut Checkpoints<'_>>) -> Result<()> {
        let control = self.control;
        if let Some(checkpoints) = &checkpoints {
            self.next_pass = checkpoints.restore(&mut self.graph)?;
        }
        let mut collected_len = self.graph.len();
        let mut last_note = Instant::now();
        while self.run_pass().await? || self.next_pass == 0 {
            self.next_pass += 1;
            if self.graph.len() > collected_len + collected_len / GROWTH_BETWEEN_COLLECTIONS {
                self.graph.collect()?;
                collected_len = self.graph.len();
            }
            let pass = self.next_pass - 1;
            if last_note.elapsed() >= TIME_BETWEEN_NOTES {
                control.note(&format!("pass {pass} is done: {}", self.nodes()));
                last_note = Instant::now();
            }
            if let Some(checkpoints) = &mut checkpoints {
                checkpoints.offer(&self.graph, pass)?;
            }
        }
        Ok(())
    }

    /// Says whether the pass found any position.
    async fn run_pass(&mut self) -> Result<bool> {
        let Self { rules, control, turn, next_pass: plies, ref graph } = *self;
        if plies > Code::MOST_PLIES {
            let most = Count(Code::MOST_PLIES.into());
            return Err(Cause::GameTooLarge(format!(
                "a table holds no distance past {most} plies, and {rules} may have one"
            ))
            .into());
        }
        control.begin(&format!("pass {plies}, {}", self.nodes()), 0);
        let descent = match plies {
            0 | 1 => {
                let lines = || Lines::new(rules, &graph.group, graph.window(), plies == 1);
                graph.descend(lines, turn, control).await?
            }
            _ => {
                let moves = || Moves::new(graph, rules.board.all, blocking_marks(rules), plies);
                graph.descend(moves, turn, control).await?
            }
        };
        self.graph.ascend(descent, Code::of(Value::decided_in(plies)), turn, control).await
    }

    fn nodes(&self) -> String {
        counted(self.graph.len() as u64, "node")
    }

    async fn finish(&mut self) -> Result<(Diagram, Census)> {
        self.control.begin("taking the census", 0);
        let mut lease = self.graph.budget.lease();
        let diagram = self.graph.to_diagram(&mut lease, self.turn, self.control).await?;
        self.graph.levels.clear();
        lease.grow(Diagram::counting_bytes(diagram.len()))?;
        let census = diagram.census(self.rules);
        Ok((diagram, census))
    }
}

/// How many of the newest marks keep the mover from playing on their cells.
fn blocking_marks(rules: &Rules) -> usize {
    rules.window().unwrap_or(0) - usize::from(rules.vanishing_cell_is_playable())
}
