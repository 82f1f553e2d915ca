//! What a search reports on its way, and what it answers when it is stopped.

use std::sync::Mutex;

use arrange_line::api::{AnalyzeRequest, Engine, GameRequest, ProveRequest};
use arrange_line::{Control, Outcome, SearchProgress, Setup, Value, Vanish, Verdict};

use crate::{rules, session};

/// Stops the search once a report is good enough, and takes its answer.
struct Watcher {
    reports: Mutex<Vec<SearchProgress>>,
    is_enough: fn(&SearchProgress) -> bool,
}

impl Watcher {
    fn until(is_enough: fn(&SearchProgress) -> bool) -> Self {
        Self { reports: Mutex::default(), is_enough }
    }
}

impl Control for Watcher {
    fn report(&self, progress: &SearchProgress) {
        self.reports.lock().unwrap().push(*progress);
    }

    fn is_cancelled(&self) -> bool {
        self.reports.lock().unwrap().last().is_some_and(self.is_enough)
    }

    fn takes_partial_answer(&self) -> bool {
        true
    }
}

/// The table of this game says that X wins in 21.
#[test]
fn both_bounds_move_toward_the_distance_and_a_stopped_search_keeps_them() {
    let session = session(&rules(6, 6, 4, 4, Vanish::AfterPlace), Engine::Search, None);
    let mut request = ProveRequest::new(GameRequest::default());
    request.shortest = true;
    let watcher = Watcher::until(|progress| progress.bounds.at_least() >= Some(11));
    let found = session.prove(&request, &watcher).unwrap().analysis.assessment.unwrap();
    let reports = watcher.reports.into_inner().unwrap();
    assert!(
        reports
            .iter()
            .all(|it| it.bounds.allows(Value::Win(21)) && it.moves == 36 && it.memory > 0)
    );
    let won = reports.iter().map(|it| it.bounds).filter(|it| it.at_least().is_some());
    assert!(won.clone().is_sorted_by_key(|bounds| bounds.at_least()));
    assert!(won.clone().rev().is_sorted_by_key(|bounds| bounds.verdict().at_most()));
    assert_eq!(Some(found.bounds), won.into_iter().next_back());
    assert_eq!(found.verdict.outcome(), Some(Outcome::Win));
}

#[test]
fn every_reply_to_the_centre_gets_its_safety_and_an_estimate() {
    let session = session(&rules(5, 5, 4, 4, Vanish::AfterPlace), Engine::Search, None);
    let mut request = AnalyzeRequest::new(GameRequest::new(Setup::from_moves("13,")));
    request.time_limit = None;
    let watcher = Watcher::until(|progress| progress.bounds.safe_for() >= Some(11));
    let found = session.analyze(&request, &watcher).unwrap().assessment.unwrap();
    let unknown = Vec::from_iter(found.moves.iter().filter(|m| m.verdict == Verdict::Unknown));
    assert!(unknown.len() > 8 && unknown.iter().all(|m| m.bounds.safe_for() >= Some(5)));
    let estimates = || unknown.iter().map(|m| m.estimate.unwrap());
    assert!(estimates().min() < estimates().max());
    assert!(estimates().all(|estimate| estimate.as_f64().abs() <= 1.0));
    assert_eq!(found.recommended.unwrap().estimate, estimates().max());
}
