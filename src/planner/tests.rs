//! The planner through a session, on games that are small enough to check.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Barrier, Once};
use std::thread;
use std::time::SystemTime;

use rayon::prelude::*;
use tempfile::TempDir;

use super::tables::QUICK_SOLVE;
use super::*;
use crate::api::{
    AnalyzeRequest, AnalyzeResponse, GameRequest, ProveRequest, Session, SolveRequest,
};
use crate::control::Until;
use crate::game::{Vanish, Verdict};
use crate::platform::clock::Deadline;
use crate::table::Table;
use crate::testing::{Watcher, rules};

/// Its file is too large to be checked whole when it is opened.
fn middling() -> Rules {
    rules(4, 4, 4, 4, Vanish::AfterPlace)
}

/// The search leaves its first move unknown, and its diagram is small.
fn quiet() -> Rules {
    rules(5, 5, 5, 5, Vanish::BeforePlace)
}

fn session(rules: &Rules, engine: Engine, folder: Option<&Path>) -> Session {
    let options = Options { engine, memory: Some(1 << 30), ..Options::default() };
    Session::new(rules, options).keeping_tables_in(folder.map(TableFolder::new))
}

fn analyze(session: &Session, moves: &str, control: &dyn Control) -> AnalyzeResponse {
    let game = GameRequest { setup: crate::Setup::from_moves(moves), ..GameRequest::default() };
    let request = AnalyzeRequest { time_limit: None, ..AnalyzeRequest::new(game) };
    session.analyze(&request, control).unwrap()
}

fn solved(rules: &Rules, engine: Engine) -> Arc<Table> {
    Arc::clone(session(rules, engine, None).table(&()).unwrap())
}

fn bytes_of(rules: &Rules, engine: Engine) -> Vec<u8> {
    solved(rules, engine).to_bytes(&()).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
}

impl Watcher {
    fn solves(&self) -> usize {
        lock(&self.stages).iter().filter(|(stage, _)| stage == "taking the census").count()
    }

    fn has_heard(&self, words: &str) -> bool {
        lock(&self.notes).contains(words)
    }
}

/// Calls its function when the first stage begins.
struct AtStart<F>(Once, F, Watcher);

impl<F: Fn() + Sync> Control for AtStart<F> {
    fn begin(&self, stage: &str, steps: u64) {
        self.0.call_once(&self.1);
        self.2.begin(stage, steps);
    }

    fn note(&self, message: &str) {
        self.2.note(message);
    }
}

/// Makes any solve long enough to be saved.
fn slow() -> AtStart<impl Fn()> {
    AtStart(Once::new(), || thread::sleep(QUICK_SOLVE), Watcher::default())
}

#[test]
fn a_long_solve_is_saved_and_the_next_session_does_not_solve() {
    let (parent, rules) = (TempDir::new().unwrap(), Rules::default());
    let folder = parent.path().join("not/there/yet");
    let fresh = analyze(&session(&rules, Engine::Auto, Some(&folder)), "2 1", &slow());
    assert_eq!(files_in(&folder), [folder.join("3x3-line3-keep3-after-place.kept-1.table")]);
    let watcher = Watcher::default();
    let kept = analyze(&session(&rules, Engine::Auto, Some(&folder)), "2 1", &watcher);
    assert_eq!((kept.assessment, watcher.solves()), (fresh.assessment, 0));
    assert!(watcher.has_heard("Engine: the table kept in"));
}

#[test]
fn a_named_engine_takes_only_its_own_format_from_the_folder() {
    let (folder, rules) = (TempDir::new().unwrap(), Rules::default());
    fs::write(folder.path().join("any name"), bytes_of(&rules, Engine::Diagram)).unwrap();
    for (engine, solves) in [(Engine::Diagram, 0), (Engine::Retrograde, 1), (Engine::Search, 0)] {
        let watcher = Watcher::default();
        let answer = analyze(&session(&rules, engine, Some(folder.path())), "", &watcher);
        assert_eq!((answer.engines, watcher.solves()), (vec![engine], solves));
    }
}

#[test]
fn an_unusable_file_costs_a_note_and_a_solve_and_only_ours_is_replaced() {
    let rules = middling();
    let sound = bytes_of(&rules, Engine::Retrograde);
    let expected = analyze(&session(&rules, Engine::Auto, None), "", &()).assessment;
    let with = |range: std::ops::Range<usize>| {
        let mut bytes = sound.clone();
        bytes[range].fill(7);
        bytes
    };
    let cases = [
        (with(400..sound.len() / 2), "damaged", true),
        (sound[..1000].to_vec(), "should have", true),
        (with(8..9), "newer", false),
        (b"my notes".to_vec(), "is not", false),
    ];
    for (bytes, words, is_ours) in cases {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("4x4-line4-keep4-after-place.kept-1.table");
        fs::write(&path, &bytes).unwrap();
        let control = slow();
        let answer = analyze(&session(&rules, Engine::Auto, Some(folder.path())), "", &control);
        assert_eq!((answer.assessment, control.2.solves()), (expected.clone(), 1));
        assert!(control.2.has_heard(words), "{words}: {:?}", control.2.notes);
        let held = Vec::from_iter(files_in(folder.path()).iter().map(|it| fs::read(it).unwrap()));
        assert!(held == if is_ours { vec![sound.clone()] } else { vec![bytes, sound.clone()] });
    }
}

#[test]
fn a_folder_that_cannot_be_written_costs_a_note() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let control = slow();
    let folder = file.path().join("tables");
    let answer = analyze(&session(&Rules::default(), Engine::Auto, Some(&folder)), "", &control);
    assert_eq!(answer.verdicts()[0].plies(), Some(13));
    assert!(control.2.has_heard("the table is not kept"));
}

#[test]
fn pruning_removes_the_least_recently_used_of_our_files_and_no_other() {
    let directory = TempDir::new().unwrap();
    let [first, second, third] =
        Vanish::ALL.map(|vanish| solved(&rules(3, 3, 3, 3, vanish), Engine::Retrograde));
    let size = |table: &Table| table.to_bytes(&()).unwrap().len() as u64;
    let folder = TableFolder::new(directory.path());
    folder.save(&first, &()).unwrap();
    folder.save(&second, &()).unwrap();
    let users = directory.path().join("mine.table");
    fs::write(&users, second.to_bytes(&()).unwrap()).unwrap();
    for (seconds, path) in (0..).zip(files_in(directory.path())) {
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        File::options().append(true).open(path).unwrap().set_modified(long_ago).unwrap();
    }
    let folder = folder.pruned_to(size(&first) + size(&second) + size(&third) - 1);
    assert!(folder.find(first.rules(), None, &[], |_| Ok(()), &()).is_some());
    folder.save(&third, &()).unwrap();
    let ours = |table: &Table| {
        directory.path().join(format!("3x3-line3-keep3-{}.kept-1.table", table.rules().vanish()))
    };
    let are_there = [ours(&first), ours(&second), ours(&third), users].map(|path| path.exists());
    assert_eq!(are_there, [true, false, true, true]);
}

#[test]
fn writers_that_share_a_folder_leave_one_whole_table() {
    let directory = TempDir::new().unwrap();
    let table = solved(&middling(), Engine::Retrograde);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| TableFolder::new(directory.path()).save(&table, &()).unwrap());
        }
    });
    let held = Vec::from_iter(files_in(directory.path()).iter().map(|it| fs::read(it).unwrap()));
    assert!(held == [table.to_bytes(&()).unwrap()]);
}

#[test]
fn a_diagram_answers_where_the_search_is_silent() {
    let answer = analyze(&session(&quiet(), Engine::Auto, None), "13", &());
    let named = analyze(&session(&quiet(), Engine::Diagram, None), "13", &());
    assert_eq!((answer.engines, answer.assessment), (vec![Engine::Diagram], named.assessment));
}

#[test]
fn short_turns_add_up_to_the_same_diagram() {
    let session = session(&quiet(), Engine::Auto, None);
    assert_eq!(session.prepare(Some(Duration::ZERO), &()).unwrap(), Readiness::Unfinished);
    while session.prepare(Some(Duration::from_millis(3)), &()).unwrap() != Readiness::Exact {}
    let bytes = session.held_table().unwrap().to_bytes(&()).unwrap();
    assert!(bytes == bytes_of(&quiet(), Engine::Diagram));
}

#[test]
fn no_time_means_no_diagram() {
    let session = session(&rules(8, 8, 5, 5, Vanish::AfterPlace), Engine::Auto, None);
    let mut request = AnalyzeRequest::new(GameRequest::default());
    request.time_limit = Some(Duration::ZERO);
    assert_eq!(session.analyze(&request, &()).unwrap().verdicts(), [Verdict::Unknown]);
    assert_eq!(session.planner.diagram.time_spent(), Duration::ZERO);
}

/// A session that searches, as it may not sweep, and that has a diagram at hand.
fn with_stand_in(rules: &Rules) -> Session {
    let options =
        Options { largest_table: Some(0), history_positions: Some(0), ..Options::default() };
    let session = Session::new(rules, options);
    session.offer_table(solved(rules, Engine::Diagram));
    session
}

#[test]
fn the_search_answers_what_a_diagram_refuses() {
    let (session, moves) = (with_stand_in(&Rules::default()), "8 2 3 4 1 9 5 6 2 7 4 8 9 5 3 1 2");
    assert_eq!(analyze(&session, "", &()).engines, [Engine::Diagram]);
    let answer = analyze(&session, moves, &());
    let exact = analyze(&Session::new(&Rules::default(), Options::default()), moves, &());
    assert_eq!((answer.verdicts(), answer.engines), (exact.verdicts(), vec![Engine::Search]));
}

#[test]
fn a_diagram_in_the_searchs_place_certifies_the_outcome_alone() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("proof");
    let mut request = ProveRequest::new(GameRequest::default());
    request.certificate = Some(path.clone());
    let response = with_stand_in(&Rules::default()).prove(&request, &()).unwrap();
    assert!(response.analysis.engines.contains(&Engine::Diagram));
    assert!(fs::read_to_string(path).unwrap().lines().next().unwrap().ends_with(" 2"));
}

#[test]
fn a_session_saves_the_table_that_it_has_and_keeps_format_1_where_the_sweep_fits() {
    let (folder, watcher) = (TempDir::new().unwrap(), Watcher::default());
    let request = SolveRequest { out: Some(folder.path().join("t")), ..SolveRequest::default() };
    let session = session(&middling(), Engine::Auto, None);
    session.offer_table(solved(&middling(), Engine::Diagram));
    assert_eq!(session.table(&watcher).unwrap().nodes(), None);
    session.solve(&request, &watcher).unwrap();
    assert_eq!(watcher.solves(), 1);
    let saved = fs::read(folder.path().join("t")).unwrap();
    assert!(saved == bytes_of(&middling(), Engine::Retrograde));
}

#[test]
fn requests_from_rayons_own_threads_share_one_solve() {
    let session = session(&middling(), Engine::Auto, None);
    let meeting = Barrier::new(2);
    let let_requests_take_every_thread = || {
        meeting.wait();
        thread::sleep(Duration::from_millis(200));
    };
    let control = AtStart(Once::new(), let_requests_take_every_thread, Watcher::default());
    let ask = || assert!(session.table(&control).is_ok());
    thread::scope(|scope| {
        scope.spawn(ask);
        meeting.wait();
        (0..256).into_par_iter().with_max_len(1).for_each(|_| ask());
    });
    assert_eq!(control.2.solves(), 1);
}

#[test]
fn a_request_that_waits_for_anothers_solve_can_be_cancelled() {
    let session = session(&Rules::default(), Engine::Auto, None);
    let meeting = Barrier::new(2);
    let stay_until_met_again = || (0..2).for_each(|_| _ = meeting.wait());
    let solving = AtStart(Once::new(), stay_until_met_again, Watcher::default());
    thread::scope(|scope| {
        scope.spawn(|| session.table(&solving).unwrap());
        meeting.wait();
        let cancelled = Until { deadline: Deadline::after(Some(Duration::ZERO)), control: &() };
        let waited = session.table(&cancelled);
        meeting.wait();
        assert!(waited.unwrap_err().is_cancellation());
    });
}
