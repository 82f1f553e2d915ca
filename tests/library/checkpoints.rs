//! A solve that is stopped resumes, and writes the same bytes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use arrange_line::{Control, Error, FileProblem, Rules, Solver, Table, Vanish};
use tempfile::TempDir;

use crate::table_files::saved;
use crate::{VANISH_RULES, rules};

/// Cancels as soon as more than `stages` stages have begun. A pass is one, and so is a checkpoint.
#[derive(Default)]
struct Watcher {
    stages: usize,
    begun: AtomicUsize,
    notes: Mutex<String>,
}

impl Control for Watcher {
    fn begin(&self, _: &str, _: u64) {
        self.begun.fetch_add(1, SeqCst);
    }

    fn note(&self, message: &str) {
        self.notes.lock().unwrap().push_str(message);
    }

    fn is_cancelled(&self) -> bool {
        self.begun.load(SeqCst) > self.stages
    }
}

fn solve(rules: &Rules, path: &Path, stages: usize) -> (Result<Table, Error>, String) {
    let watcher = Watcher { stages, ..Watcher::default() };
    let result =
        Solver::new(rules).checkpoint_every(Duration::ZERO).control(&watcher).solve_to_file(path);
    (result, watcher.notes.into_inner().unwrap())
}

fn paths() -> (TempDir, PathBuf, PathBuf) {
    let folder = TempDir::new().unwrap();
    let (table, checkpoint) = (folder.path().join("t"), folder.path().join("t.checkpoint"));
    (folder, table, checkpoint)
}

/// Says whether the first solve was in fact stopped.
fn stop_and_resume(rules: &Rules, stages: usize, expected: &[u8]) -> bool {
    let (folder, path, checkpoint) = paths();
    if solve(rules, &path, stages).0.is_ok() {
        return false;
    }
    assert_eq!((path.exists(), checkpoint.exists()), (false, stages >= 2));
    let (result, notes) = solve(rules, &path, usize::MAX);
    result.unwrap();
    assert_eq!(notes.contains("resuming"), stages >= 2);
    assert!(fs::read(&path).unwrap() == expected, "{rules} after {stages} stages");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    true
}

#[test]
fn a_solve_stopped_at_any_stage_resumes_to_the_same_bytes() {
    let games = VANISH_RULES.map(|vanish| rules(4, 3, 3, 3, vanish));
    for rules in games
        .into_iter()
        .chain([rules(7, 5, 3, 2, Vanish::AfterCheck), rules(3, 3, 3, 5, Vanish::AfterPlace)])
    {
        let expected = saved(&Solver::new(&rules));
        assert!((0..).take_while(|&stages| stop_and_resume(&rules, stages, &expected)).count() > 8);
    }
}

#[test]
#[ignore = "slow"]
fn a_solve_resumes_on_either_side_of_widening() {
    let rules = rules(4, 4, 4, 4, Vanish::AfterCheck);
    let expected = saved(&Solver::new(&rules));
    assert!([62, 63, 64].iter().all(|passes| stop_and_resume(&rules, 2 * passes, &expected)));
}

#[test]
fn a_damaged_checkpoint_is_reported_and_not_used() {
    let (rules, (_folder, path, checkpoint)) = (Rules::default(), paths());
    for (word, spoil) in [
        ("damaged", (|bytes| bytes[300] ^= 1) as fn(&mut Vec<u8>)),
        ("truncated", |bytes| bytes.truncate(300)),
    ] {
        solve(&rules, &path, 10).0.unwrap_err();
        let mut bytes = fs::read(&checkpoint).unwrap();
        spoil(&mut bytes);
        fs::write(&checkpoint, bytes).unwrap();
        let (_, notes) = solve(&rules, &path, usize::MAX);
        assert!(notes.contains(word) && notes.contains("starting afresh"), "{notes}");
        assert!(fs::read(&path).unwrap() == saved(&Solver::new(&rules)));
    }
}

#[test]
fn a_checkpoint_of_other_rules_is_refused_and_nothing_is_lost() {
    let (_folder, path, checkpoint) = paths();
    fs::write(&path, "an earlier table").unwrap();
    solve(&Rules::default(), &path, 10).0.unwrap_err();
    let before = fs::read(&checkpoint).unwrap();
    let message =
        solve(&rules(4, 3, 3, 3, Vanish::AfterPlace), &path, usize::MAX).0.unwrap_err().to_string();
    assert!(["other rules", "3x3", "4x3"].iter().all(|part| message.contains(part)), "{message}");
    assert_eq!(
        (fs::read(&checkpoint).unwrap(), fs::read(&path).unwrap()),
        (before, b"an earlier table".to_vec())
    );
    assert!(Table::open(&checkpoint).unwrap_err().to_string().contains("but a checkpoint"));
}

#[test]
fn a_second_solve_on_the_same_path_is_refused() {
    struct Intruder<'a>(&'a Path, AtomicUsize);
    impl Control for Intruder<'_> {
        fn begin(&self, _: &str, _: u64) {
            let second = Solver::new(&Rules::default()).solve_to_file(self.0);
            assert!(matches!(second, Err(Error::File { problem: FileProblem::Busy, .. })));
            self.1.fetch_add(1, SeqCst);
        }
    }
    let (_folder, path, _) = paths();
    let (solver, intruder) = (Solver::new(&Rules::default()), Intruder(&path, AtomicUsize::new(0)));
    solver.clone().control(&intruder).solve_to_file(&path).unwrap();
    assert!(intruder.1.into_inner() > 0 && fs::read(&path).unwrap() == saved(&solver));
}
