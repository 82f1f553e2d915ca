//! `compare`, and the ladder of levels that it measures.

use serde_json::{Value as Json, json};

use crate::common::run;

fn rows(flags: &str) -> Vec<Json> {
    let text = run(&format!("compare --json {flags}")).text();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_combination_has_a_row_that_agrees_with_analyze() {
    let rows = rows("--board 3x3,4x3 --keep 3,all --vanish after-place,after-check --games 0");
    assert_eq!(rows.len(), 8);
    for row in &rows {
        let flags =
            ["board", "keep", "vanish"].map(|name| format!("--{name} {}", row["rules"][name]));
        let analysis = run(&format!("analyze --json {}", flags.join(" "))).json();
        for field in ["rules", "result", "plies", "at_most"] {
            assert_eq!(row[field], analysis[field]);
        }
        for result in ["win", "draw", "loss", "unknown"] {
            let moves = analysis["moves"].as_array().unwrap();
            let count = moves.iter().filter(|m| m["result"] == result).count();
            assert_eq!(row["first_moves"][result], count);
        }
        assert_eq!([&row["play"]["games"], &row["play"]["median_plies"]], [&json!(0), &Json::Null]);
    }
    // Under `after-check` the centre wins and all else loses, so the second player cannot go wrong.
    assert_eq!([&rows[0]["with_swap"], &rows[1]["with_swap"]], ["draw", "loss"]);
}

#[test]
fn the_players_take_x_in_turn_and_the_seed_alone_decides_the_games() {
    let play = |flags| rows(flags)[0]["play"].clone();
    let perfect = play("--levels 10,perfect --games 7");
    let counts = ["games", "x", "o", "drawn", "a", "b", "median_plies"].map(|name| &perfect[name]);
    assert_eq!(counts, [7, 7, 0, 0, 4, 3, 13]);
    assert_eq!(
        play("--seed 1 --threads 1"),
        play("--seed 1 --threads 3 --table results/3x3.table")
    );
    assert_ne!(play("--seed 1"), play("--seed 2"));
}

#[test]
fn the_games_end_at_200_plies_but_only_a_given_cap_changes_the_value() {
    let endless = &rows("--line 4 --repetition never --games 3")[0];
    assert_eq!([&endless["play"]["capped"], &endless["play"]["median_plies"]], [3, 200]);
    assert_eq!([&endless["lineless"], &endless["result"]], [&json!(true), &json!("draw")]);
    let capped = &rows("--max-plies 12 --levels 10 --games 2")[0];
    assert_eq!([&capped["result"], &capped["play"]["drawn"]], [&json!("draw"), &json!(2)]);
}

#[test]
fn an_impossible_or_unsettled_variant_is_a_row_that_says_so() {
    let flags = "--board 9x9,6x4 --line 4 --keep 4 --time-limit 0 --games 2";
    let [impossible, unsettled] = &rows(flags)[..] else { panic!() };
    assert!(impossible["error"].as_str().unwrap().contains("81 cells"));
    assert!(impossible["result"].is_null() && impossible["rules"]["board"] == "9x9");
    assert_eq!([&unsettled["result"], &unsettled["with_swap"]], ["unknown"; 2]);
    assert_eq!(unsettled["play"]["games"], 2);
    for format in ["text", "markdown", "csv", "svg"] {
        let ran = run(&format!("compare {flags} --format {format}"));
        assert!(ran.stderr.contains("Variant 2 of 2: 6x4"));
        let text = ran.text();
        assert!(text.contains("81 cells") && text.contains("unknown"), "{text}");
    }
}

#[test]
fn a_table_that_lacks_time_is_not_said_to_lack_memory() {
    let notes = run("compare --board 4x4 --line 4 --keep 4 --time-limit 0 --games 0").stderr;
    assert!(notes.contains("within the time limit") && !notes.contains("memory"), "{notes}");
}

#[test]
fn the_csv_has_every_field_of_the_json() {
    fn leaves(json: &Json) -> Vec<String> {
        match json {
            Json::Object(fields) => fields.values().flat_map(leaves).collect(),
            Json::Array(items) => items.iter().flat_map(leaves).collect(),
            other => vec![other.to_string().replace('"', "").replace("null", "")],
        }
    }
    let csv = run("compare --keep-total 5 --format csv").text();
    assert_eq!(csv.lines().nth(1).unwrap(), leaves(&rows("--keep-total 5")[0]).join(","));
}

#[test]
fn bad_levels_and_lists_in_other_commands_are_refused() {
    run("compare --levels 5,11").refused(&["`11`", "1 to 10"]);
    run("compare --levels 1,2,3").refused(&["two levels"]);
    run("play --level 0").refused(&["`0`", "1 to 10"]);
    run("prove --keep 3,4").refused(&["--keep", "compare"]);
}

fn score_against_the_level_below(level: usize, flags: &str) -> f64 {
    let rows = rows(&format!("--levels {level},{} --time-limit 0.1 {flags}", level - 1));
    rows[0]["play"]["score"].as_f64().unwrap()
}

#[test]
fn each_level_beats_the_one_below_on_3x3_but_none_crushes_it() {
    for level in 2..=10 {
        let score = score_against_the_level_below(level, "");
        assert!((0.5..=0.8).contains(&score), "level {level} scores {score}");
    }
}

#[test]
fn the_lower_levels_keep_their_order_on_larger_boards() {
    for level in 2..=6 {
        for board in ["4x4", "5x5"] {
            let flags = format!("--board {board} --line 4 --keep 4 --games 60");
            assert!(score_against_the_level_below(level, &flags) >= 0.5, "{level} on {board}");
        }
    }
}
