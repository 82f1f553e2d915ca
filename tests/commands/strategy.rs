//! `strategy`, and `analyze --svg`.

use std::fs;

use arrange_line::api::{GameRequest, Options, Session, StrategyFormat, StrategyRequest};
use arrange_line::{Game, Limits, Rules, Setup, Side, Vanish};
use serde_json::json;
use tempfile::TempDir;

use crate::common::{project, run, run_in};
use crate::printed_plan::{PrintedPlan, Tally};

fn play(text: &str, rules: &Rules, moves: &str) -> Tally {
    let game = Setup::from_moves(moves).game(rules, Limits::default()).unwrap();
    PrintedPlan::parse(text, 1).play(&game)
}

#[test]
fn the_3x3_plan_is_short_and_beats_every_defence() {
    let text = run("strategy").text();
    assert!(text.lines().count() <= 80 && text.lines().all(|line| line.len() <= 100), "{text}");
    for phrase in ["X wins in 13 plies", "cannot block", "vanishes first", "is forced", "mirrored"]
    {
        assert!(text.contains(phrase), "{phrase}");
    }
    let tally = play(&text, &Rules::default(), "");
    assert!(tally.wins > 0 && tally.cut == 0, "{tally:?}");
    assert_eq!(text, run("strategy --table results/3x3.table --threads 1").text());
}

#[test]
fn a_plan_counted_from_zero_or_for_o_wins_too() {
    let game = Game::new(&Rules::default(), Limits::default(), Side::O);
    let tally = PrintedPlan::parse(&run("strategy --zero-based --first o").text(), 0).play(&game);
    assert!(tally.wins > 0 && tally.cut == 0);
}

/// The games are long enough for their history to bar positions.
#[test]
fn plans_along_random_games_beat_every_defence_under_all_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut plans = 0;
    for (width, height, total) in [(3, 3, 4), (3, 3, 5), (3, 3, 6), (3, 3, 7), (3, 3, 9), (4, 3, 6)]
    {
        for vanish in [Vanish::AfterPlace, Vanish::BeforePlace, Vanish::AfterCheck] {
            let rules = Rules::with_total(width, height, 3, total, vanish).unwrap();
            let session = Session::new(&rules, Options::default());
            let mut game = Game::new(&rules, Limits::default(), Side::X);
            for _ in 0..30 {
                let request = StrategyRequest::new(GameRequest::default().continued(&game));
                let response = session.strategy(&request, &()).unwrap();
                assert!(!response.ran_out_of_time(), "{rules}: {:?}", game.moves());
                let text = response.render(StrategyFormat::Text);
                if text.contains("whatever") {
                    let tally = PrintedPlan::parse(&text, 1).play(&game);
                    assert_eq!(tally.cut > 0, response.is_cut(), "{rules}\n{text}");
                    plans += 1;
                }
                game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
                if game.ending().is_some() {
                    game = Game::new(&rules, Limits::default(), Side::X);
                }
            }
        }
    }
    assert!(plans > 200, "{plans}");
}

#[test]
fn a_plan_from_the_search_beats_every_defence() {
    for (side, flags) in [(3, ""), (5, "--board 5x5")] {
        let text = run(&format!("strategy --engine search --time-limit none {flags}")).text();
        let rules = Rules::with_total(side, side, 3, 6, Vanish::AfterPlace).unwrap();
        assert_eq!(play(&text, &rules, "").cut, 0);
    }
}

#[test]
fn a_large_plan_is_cut_and_says_so() {
    let ran = run("strategy --max-steps 2");
    assert!(ran.stderr.contains("--max-steps"));
    let text = ran.text();
    assert!(text.contains("cut at 2 steps") && !text.contains("Step 3"));
    assert!(play(&text, &Rules::default(), "").cut > 0);
    assert_eq!(run("strategy --max-steps 2 --json").json()["cut"], true);
}

#[test]
fn a_draw_names_the_moves_that_hold_and_a_loss_shows_the_opponents_win() {
    let draw = run("strategy 1").text();
    assert!(draw.contains("O holds the draw with O5.") && draw.matches("loses to X").count() == 7);
    assert!(run("strategy --keep all").text().contains("Every move holds the draw"));
    assert!(run("strategy --max-plies 12").text().contains("a draw"));

    let loss = run("strategy 2").text();
    assert!(loss.contains("X wins in 12 plies, whatever O does"));
    assert_eq!(play(&loss, &Rules::default(), "2").cut, 0);
    assert!(run("strategy 1 4 2 5 3").text().contains("The game is over: X has won."));
}

#[test]
fn the_json_has_the_steps_and_their_reasons() {
    let plan = run("strategy --format json --keep all --x 1,5 --o 2,9").json();
    assert_eq!([&plan["result"], &plan["plies"]], [&json!("win"), &json!(3)]);
    let first = &plan["steps"][0]["moves"][0];
    assert_eq!(first["cell"], 4);
    assert_eq!(first["reasons"], json!([{"kind": "double-threat", "cells": [6, 7]}]));
    run("strategy --json --format svg").refused(&["contradicts"]);
}

#[test]
fn the_3x3_page_and_its_pictures_are_what_the_code_produces() {
    let folder = TempDir::new().unwrap();
    run_in(folder.path(), "strategy --format markdown --out 3x3-strategy.md", "").text();
    let contents = |root: &std::path::Path| {
        let pictures = fs::read_dir(root.join("3x3-strategy-pictures")).unwrap();
        let mut paths: Vec<_> = pictures.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.push(root.join("3x3-strategy.md"));
        paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect::<Vec<_>>()
    };
    let is_current = contents(folder.path()) == contents(&project().join("results"));
    assert!(is_current, "results/3x3-strategy.md is out of date");
}

#[test]
fn links_to_pictures_survive_an_awkward_name() {
    let folder = TempDir::new().unwrap();
    run_in(folder.path(), "strategy 2 1 4 8 --out 'my (plan) #1.md'", "").text();
    let page = fs::read_to_string(folder.path().join("my (plan) #1.md")).unwrap();
    assert!(page.contains("](my%20%28plan%29%20%231-pictures/step-1.svg)"), "{page}");
    assert!(folder.path().join("my (plan) #1-pictures/step-1.svg").is_file());
}

#[test]
fn no_document_overwrites_the_table() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("solve --keep 2 --out t").text();
    for command in ["strategy --out", "puzzles --plies 1 --out", "analyze --svg"] {
        run(&format!("{command} ./t --table t")).refused(&["overwrite"]);
    }
}

#[test]
fn the_picture_of_an_analysis_has_the_value_of_each_move() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    assert_eq!(run("analyze 2 1 4 8 --svg a.svg").text(), run("analyze 2 1 4 8").text());
    let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let counts =
        [">win 5<", ">loss 4<", "<circle", "<path"].map(|part| picture.matches(part).count());
    assert_eq!(counts, [1, 4, 2, 2]);

    run("analyze --grid XO./XO./... --svg b.svg").refused(&["order"]);
    assert!(!folder.path().join("b.svg").exists());
}
