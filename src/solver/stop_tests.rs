//! A solve that is stopped saves its last whole pass, says so, and resumes to the same bytes.

use std::fs;
use std::sync::Mutex;
use std::thread::{scope, sleep};

use tempfile::TempDir;

use super::*;
use crate::game::Vanish;
use crate::testing::{Watcher, rules};

/// Longer than the least work that is worth saving.
const LONG_WORK: Duration = Duration::from_millis(1100);
/// Longer than the shortest wait for the end of a pass.
const LONG_PASS: Duration = Duration::from_millis(3100);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Way {
    InMemory,
    InChunks,
    AsDiagram,
}

/// Asks for a stop after the first step of a stage, in a solve that seems to have taken a while.
#[derive(Default)]
struct Stop {
    stage: &'static str,
    work_before: Duration,
    /// How long the stage stalls once the stop has been seen.
    stall: Duration,
    is_asked: Mutex<bool>,
    watcher: Watcher,
}

impl Stop {
    fn is_in_stage(&self) -> bool {
        let stages = self.watcher.stages.lock().unwrap();
        stages.last().is_some_and(|(name, _)| name.split(',').next() == Some(self.stage))
    }
}

impl Control for Stop {
    fn begin(&self, stage: &str, steps: u64) {
        self.watcher.begin(stage, steps);
        if self.is_in_stage() {
            sleep(self.work_before);
            // A small table is written in one step.
            *self.is_asked.lock().unwrap() |= stage.starts_with("writing");
        }
    }

    fn advance(&self, _: u64) {
        if self.is_in_stage() && std::mem::replace(&mut self.is_asked.lock().unwrap(), true) {
            let has_waited = self.watcher.notes.lock().unwrap().contains("finishing");
            sleep(if has_waited { self.stall } else { Duration::ZERO });
        }
    }

    fn note(&self, message: &str) {
        self.watcher.note(message);
    }

    fn is_cancelled(&self) -> bool {
        *self.is_asked.lock().unwrap()
    }
}

/// No checkpoint is ever due, so only the stop can save one.
fn solve(rules: &Rules, way: Way, path: &Path, control: &dyn Control) -> Result<()> {
    let solver = Solver::new(rules).control(control).checkpoint_every(Duration::MAX);
    match way {
        Way::InMemory => solver.save(path, &Team::alone()).map(drop),
        Way::InChunks => {
            let least = solver.forecast(NonZeroUsize::MIN).least_memory;
            let saved = solver.memory_limit(least).save(path, &Team::alone())?;
            assert!(saved.table.is_none());
            Ok(())
        }
        Way::AsDiagram => solver.solve_diagram_to_file(path).map(drop),
    }
}

/// Stops a solve and runs it again. The first must keep this pass, or else leave no file.
fn stop_and_resume(rules: &Rules, way: Way, stop: Stop, kept: Option<&str>) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("t");
    let files = || folder.path().read_dir().unwrap().count();
    solve(rules, way, &path, &()).unwrap();
    let expected = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();

    // No other test's tasks may use up the wait, or be held up by a stall.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert!(pool.install(|| solve(rules, way, &path, &stop)).unwrap_err().is_cancellation());
    let notes = stop.watcher.notes.into_inner().unwrap();
    let said = kept.map_or("nothing is kept".into(), |pass| {
        format!("{pass} is kept in {}.checkpoint", path.display())
    });
    assert!(notes.contains(&said), "{way:?} {}: {notes}", stop.stage);
    assert_eq!((path.exists(), files() > 0), (false, kept.is_some()));

    let watcher = Watcher::default();
    solve(rules, way, &path, &watcher).unwrap();
    assert_eq!(watcher.notes.into_inner().unwrap().contains("resuming"), kept.is_some());
    assert!(fs::read(&path).unwrap() == expected, "{way:?} {}", stop.stage);
    assert_eq!(files(), 1);
}

fn late_stop(stage: &'static str) -> Stop {
    Stop { stage, work_before: LONG_WORK, ..Stop::default() }
}

fn game() -> Rules {
    rules(4, 4, 4, 4, Vanish::AfterPlace)
}

#[test]
fn a_sweep_finishes_its_pass_and_saves_it() {
    scope(|threads| {
        for way in [Way::InMemory, Way::InChunks] {
            for stage in ["pass 0", "pass 3"] {
                threads.spawn(move || stop_and_resume(&game(), way, late_stop(stage), Some(stage)));
            }
        }
    });
}

#[test]
fn a_pass_that_outlasts_the_wait_is_not_saved() {
    scope(|threads| {
        for way in [Way::InMemory, Way::InChunks] {
            let stop = Stop { stall: LONG_PASS, ..late_stop("pass 3") };
            threads.spawn(move || stop_and_resume(&game(), way, stop, None));
        }
    });
}

#[test]
fn a_diagram_and_an_ordinary_game_save_the_pass_before() {
    stop_and_resume(&game(), Way::AsDiagram, late_stop("pass 3"), Some("pass 2"));
    let ordinary = rules(4, 3, 3, 6, Vanish::AfterPlace);
    stop_and_resume(&ordinary, Way::InMemory, late_stop("boards of 9 marks"), Some("pass 3"));
}

#[test]
fn a_stop_after_the_last_pass_saves_them_all() {
    scope(|threads| {
        for (way, stage) in [
            (Way::InMemory, "taking the census"),
            (Way::InMemory, "writing the table"),
            (Way::InChunks, "taking the census"),
            (Way::InChunks, "valuing the openings"),
            (Way::InChunks, "writing the table"),
            (Way::AsDiagram, "writing the diagram"),
        ] {
            threads.spawn(move || stop_and_resume(&game(), way, late_stop(stage), Some("")));
        }
    });
}

#[test]
fn a_solve_that_has_hardly_begun_leaves_nothing() {
    for way in [Way::InMemory, Way::AsDiagram] {
        let stop = Stop { stage: "pass 1", ..Stop::default() };
        stop_and_resume(&Rules::default(), way, stop, None);
    }
}

#[test]
#[ignore = "slow"]
fn a_stop_on_either_side_of_widening_is_saved() {
    let long_wins = rules(4, 4, 4, 4, Vanish::AfterCheck);
    for (stage, kept) in [("pass 62", "pass 62"), ("pass 63", "pass 63"), ("taking the census", "")]
    {
        stop_and_resume(&long_wins, Way::InMemory, late_stop(stage), Some(kept));
    }
}
