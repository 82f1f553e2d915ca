//! Certificates of the outcome alone: what is written passes the audit, and what is forged does not.

use std::fs;

use arrange_line::api::{self, AuditRequest, Engine, ProveRequest};
use arrange_line::{
    Audit, Error, FileProblem, Game, Keep, Limits, Rules, Side, Vanish, Verdict, audit,
};
use tempfile::NamedTempFile;

use crate::{VANISH_RULES, random_game, request_for, rules, session};

/// The certificate's text, and the verdict that `prove` gave.
pub fn certify(game: &Game, engine: Engine) -> (String, Verdict) {
    let file = NamedTempFile::new().unwrap();
    let mut request = ProveRequest::new(request_for(game));
    request.certificate = Some(file.path().to_owned());
    request.outcome_only = true;
    let response = session(game.rules(), engine, None).prove(&request, &()).unwrap();
    (fs::read_to_string(file.path()).unwrap(), response.analysis.verdicts()[0])
}

pub fn check(text: &str) -> Result<Audit, Error> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    audit(file.path(), None, &())
}

fn fault_in(text: &str) -> String {
    check(text).unwrap().fault.expect("the forgery passed").reason
}

fn start_of(rules: &Rules) -> Game {
    Game::new(rules, Limits::default(), Side::X)
}

#[test]
fn both_engines_write_certificates_that_pass_and_claim_the_verdict() {
    let mut random = fastrand::Rng::with_seed(3);
    let under = |vanish| {
        [
            rules(3, 3, 3, 3, vanish),
            rules(3, 3, 3, 2, vanish),
            Rules::with_total(3, 3, 3, 7, vanish).unwrap(),
        ]
    };
    let mut games = VANISH_RULES.map(under).concat();
    games.push(Rules::new(3, 3, 3, Keep::All, Vanish::AfterPlace).unwrap());
    for rules in games {
        for engine in [Engine::Search, Engine::Retrograde].repeat(8) {
            let game = random_game(&rules, 20, &mut random);
            let (text, verdict) = certify(&game, engine);
            let audit = check(&text).unwrap();
            assert_eq!(audit.fault, None, "{text}");
            let claim = audit.claim.unwrap();
            assert!(!claim.proves_each_move && !claim.verdict.contradicts(verdict), "{text}");
        }
    }
}

#[test]
fn draws_and_wins_where_nothing_vanishes_pass_too() {
    let mut random = fastrand::Rng::with_seed(4);
    for (width, height, line, plies) in [(4, 4, 4, 4), (8, 2, 3, 4), (6, 5, 4, 0)] {
        let rules = Rules::new(width, height, line, Keep::All, Vanish::AfterPlace).unwrap();
        let (text, _) = certify(&random_game(&rules, plies, &mut random), Engine::Search);
        assert_eq!(check(&text).unwrap().fault, None);
    }
}

#[test]
fn a_draw_that_is_far_too_large_to_list_is_refused_after_a_short_try() {
    let lasting = Rules::new(6, 6, 5, Keep::All, Vanish::AfterPlace).unwrap();
    for (rules, cap) in [(lasting, None), (rules(8, 8, 4, 4, Vanish::AfterPlace), Some(9))] {
        let game = Game::new(&rules, Limits::new(Default::default(), cap), Side::X);
        let folder = tempfile::tempdir().unwrap();
        let mut request = ProveRequest::new(request_for(&game));
        request.certificate = Some(folder.path().join("certificate"));
        let problem =
            session(&rules, Engine::Search, Some(1 << 30)).prove(&request, &()).unwrap_err();
        assert!(problem.to_string().contains("this draw is likely to need more"), "{problem}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn every_fact_of_a_win_is_needed_and_a_shorter_claim_fails() {
    let (text, _) = certify(&start_of(&Rules::default()), Engine::Retrograde);
    for fact in text.lines().filter(|line| line.starts_with("win ")) {
        let forged = text.replace(&format!("{fact}\n"), "");
        let core = |line: &str| line.split(' ').nth(1).map(|marks| marks.len());
        let has_stand_in = check(&forged).unwrap().fault.is_none();
        // A core's second fact can make its first one spare, and only a full position has a second.
        assert!(!has_stand_in || core(fact) >= core("win 1,2"), "{fact}");
    }
    assert!(fault_in(&text.replace("value win 13", "value win 11")).contains("wins within 11"));
    assert!(fault_in(&text.replace("value win 13", "value draw")).contains("holds for ever"));
    assert!(fault_in(&text.replace("cap none", "cap 12")).contains("past the cap"));
}

/// The facts of a draw stay inside a closed set, so as wins they would go round in a circle.
#[test]
fn a_win_that_goes_round_in_a_circle_is_rejected() {
    let (text, _) = certify(&start_of(&rules(3, 3, 3, 3, Vanish::BeforePlace)), Engine::Search);
    let forged = text
        .replace("value draw", "value win 999")
        .replace("\nhold ", "\nwin ")
        .replace(" ever ", " 999 ");
    assert!(fault_in(&forged).contains("wins within 997 plies"));
}

#[test]
fn a_check_in_little_memory_finds_the_same() {
    let (text, _) = certify(&start_of(&rules(3, 3, 3, 3, Vanish::BeforePlace)), Engine::Search);
    let last_fact = text.lines().rfind(|line| line.starts_with("hold ")).unwrap();
    for (text, is_sound) in [(text.replace(last_fact, ""), false), (text.clone(), true)] {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        let mut request = AuditRequest::new(file.path());
        request.memory = Some(20_000);
        assert_eq!(api::audit(&request, &()).unwrap().audit.fault.is_none(), is_sound);
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let (text, _) = certify(&start_of(&Rules::default()), Engine::Search);
    let problem = |text: &str| match check(text) {
        Err(Error::File { problem, .. }) => problem,
        other => panic!("{other:?}"),
    };
    let damage =
        |statement: &str| match problem(&text.replace("\nend", &format!("\n{statement}\nend"))) {
            FileProblem::Damaged(why) => why,
            other => panic!("{other:?}"),
        };
    assert!(matches!(problem(&text[..text.len() - 9]), FileProblem::Truncated(_)));
    assert!(matches!(
        problem(&text.replace("certificate 2", "certificate 3")),
        FileProblem::Newer(_)
    ));
    assert!(damage("win 1,2,4 5,6,7 x 3 9").contains("about to vanish"));
    assert!(damage("win - - x 65535 2").contains("65,534 plies"));
    assert!(damage("barred 1,2,4 5,6,7 x").contains("after a fact"));
    assert!(damage(&"#".repeat(2000)).contains("1,000 bytes"));
    assert_eq!(check(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap().fault, None);
}

#[test]
fn a_heading_that_the_format_forbids_is_refused_though_the_flags_would_take_it() {
    let keeps_all = Rules::new(2, 2, 2, Keep::All, Vanish::AfterPlace).unwrap();
    let (text, _) = certify(&start_of(&keeps_all), Engine::Search);
    assert!(check(&text).unwrap().fault.is_none());
    for (right, wrong) in [
        ("keep all", "keep-total 5"),
        ("keep all", "keep-total 4"),
        ("keep all", "keep-total 2"),
        ("keep all", "keep ALL"),
        ("keep all", "keep +2"),
        ("board 2x2", "board 2 x 2"),
        ("after-place", "After-Place"),
    ] {
        let why = check(&text.replace(right, wrong)).unwrap_err().to_string();
        assert!(why.contains("is damaged: line"), "{wrong}: {why}");
    }
}

#[test]
fn the_stored_files_of_format_2_still_pass() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-2");
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(files.len() >= 3);
    for file in files {
        assert_eq!(audit(&file, None, &()).unwrap().fault, None, "{file:?}");
    }
}
