//! Values that were computed by solvers which share no code with this one.

use serde_json::Value as Json;

use crate::common::run;

fn rows(section: &str) -> Vec<Json> {
    let answers: Json = serde_json::from_str(include_str!("../data/answers.json")).unwrap();
    answers[section].as_array().unwrap().clone()
}

/// `win 13` or `draw`.
fn value(object: &Json) -> Json {
    let result = object["result"].as_str().unwrap();
    object["plies"].as_u64().map_or(result.into(), |plies| format!("{result} {plies}").into())
}

fn moves_by_cell(report: &Json) -> Vec<&Json> {
    let mut moves: Vec<&Json> = report["moves"].as_array().unwrap().iter().collect();
    moves.sort_by_key(|played| played["cell"].as_u64());
    moves
}

fn check_games(slow: bool) {
    let is_slow = |game: &Json| game["full_positions"]["draw"].as_u64() > Some(1_000_000_000);
    let games: Vec<Json> = rows("games").into_iter().filter(|game| is_slow(game) == slow).collect();
    assert!(!games.is_empty());
    for game in games {
        let rules = game["rules"].as_str().unwrap();
        let report = run(&format!("solve --json {rules}")).json();
        assert_eq!(value(&report), game["start"], "{rules}");
        if let Some(expected) = game.get("first_moves") {
            assert_eq!(
                &moves_by_cell(&report).into_iter().map(value).collect::<Json>(),
                expected,
                "{rules}"
            );
        }
        for census in ["reachable", "full_positions"] {
            for (field, expected) in game[census].as_object().into_iter().flatten() {
                assert_eq!(&report[census][field], expected, "{rules}: {census} {field}");
            }
        }
    }
}

#[test]
fn games() {
    check_games(false);
}

#[test]
#[ignore = "slow"]
fn games_of_billions_of_positions() {
    check_games(true);
}

#[test]
fn positions() {
    for row in rows("positions") {
        let position = format!("--json {} '{}'", row["rules"].as_str().unwrap(), row["moves"]);
        for command in ["analyze", "prove"] {
            let report = run(&format!("{command} {position}")).json();
            let moves = moves_by_cell(&report)
                .into_iter()
                .map(|played| (played["cell"].to_string(), value(played)));
            assert_eq!(
                (value(&report), moves.collect()),
                (row["value"].clone(), row["move_values"].clone()),
                "{position}"
            );
        }
        let searched = run(&format!("prove --engine search {position}")).json();
        assert!(
            row["value"].as_str().unwrap().starts_with(searched["result"].as_str().unwrap()),
            "{position}"
        );
    }
}

#[test]
fn lookahead() {
    for row in rows("lookahead") {
        let rules = row["rules"].as_str().unwrap();
        let results = |report: &Json| {
            moves_by_cell(report).iter().map(|played| played["result"].clone()).collect::<Json>()
        };
        let report = run(&format!("lookahead --json {rules}")).json();
        assert_eq!(
            (results(&report), &report["leaves"]),
            (row["results"].clone(), &row["leaves"]),
            "{rules}"
        );

        let alpha_beta =
            run(&format!("lookahead --json {}", rules.split("--prune").next().unwrap())).json();
        assert_eq!(results(&alpha_beta), row["results"], "{rules}");
        assert!(alpha_beta["leaves"].as_u64() < row["leaves"].as_u64(), "{rules}");
    }
}
