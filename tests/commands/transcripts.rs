//! The pages and `results/` show what the code does now.

use std::fs;

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::common::{project, run, run_in};

/// A line of `...` stands for any lines. The search's count varies with the threads' timing.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    let steady = |line: &str| match line.starts_with("Search: proved") {
        true => line.replace(|c: char| c.is_ascii_digit() || c == ',', ""),
        false => line.trim_end().to_owned(),
    };
    match (expected, actual) {
        (["...", rest @ ..], _) => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        ([wanted, rest @ ..], [line, more @ ..]) => {
            steady(wanted) == steady(line) && matches(rest, more)
        }
        _ => expected.is_empty() && actual.is_empty(),
    }
}

/// Runs the commands of each `console` block of a page, in order and in one folder.
fn check_page(page: &str) -> usize {
    let text = fs::read_to_string(project().join(page)).unwrap();
    let folder = TempDir::new().unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let commands: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for transcript in &commands {
        let lines: Vec<&str> = transcript.trim_end().lines().collect();
        let arguments = ["arrange-line ", "cargo run --release -- "]
            .iter()
            .find_map(|start| lines[0].strip_prefix(start));
        let ran = run_in(folder.path(), arguments.expect(lines[0]), "");
        let output = ran.stdout + &ran.stderr;
        assert!(
            matches(&lines[1..], &output.lines().collect::<Vec<_>>()),
            "{page}: $ {}\n{output}",
            lines[0]
        );
    }
    commands.len()
}

#[test]
fn the_readme_shows_real_output() {
    assert!(check_page("README.md") >= 4);
}

#[test]
fn the_docs_show_real_output() {
    assert_eq!(["docs/json.md", "docs/search.md", "docs/diagrams.md"].map(check_page), [1, 2, 3]);
}

#[test]
fn the_page_on_explaining_shows_real_output() {
    assert_eq!(check_page("docs/explain.md"), 3);
}

#[test]
fn the_page_on_opponents_shows_real_output() {
    assert_eq!(check_page("docs/opponents.md"), 1);
}

#[test]
fn the_lookahead_experiments_show_real_output() {
    assert!(check_page("results/lookahead.md") >= 10);
}

#[test]
fn the_3x3_results_are_what_the_code_produces() {
    let folder = TempDir::new().unwrap();
    run_in(folder.path(), "solve --out 3x3.table", "").text();
    run_in(folder.path(), "prove --certificate 3x3.certificate", "").text();
    fs::write(folder.path().join("3x3-proof.txt"), run("prove --threads 1").text()).unwrap();
    for name in ["3x3.table", "3x3.certificate", "3x3-proof.txt"] {
        let committed = fs::read(project().join("results").join(name)).unwrap();
        assert!(
            fs::read(folder.path().join(name)).unwrap() == committed,
            "results/{name} is out of date"
        );
    }
}

#[test]
fn the_small_games_of_the_atlas_are_what_the_code_produces() {
    let atlas = fs::read_to_string(project().join("results/atlas.jsonl")).unwrap();
    let rows = atlas.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    let small: Vec<_> = rows.filter(|row| !row["reachable"].is_null()).collect();
    assert!(small.len() >= 9);
    for row in small {
        let rules = &row["rules"];
        let keep = match rules.get("keep_total") {
            Some(total) => format!("--keep-total {total}"),
            None => format!("--keep {}", rules["keep"]),
        };
        let others = ["board", "line", "vanish"].map(|name| format!("--{name} {}", rules[name]));
        let report = run(&format!("solve --json {keep} {}", others.join(" "))).json();
        assert_agree(&row, &report, &row["rules"].to_string());
    }
}

/// Compares the fields that both have. The atlas adds its own, and the command may gain more.
fn assert_agree(recorded: &Json, current: &Json, place: &str) {
    match (recorded, current) {
        (Json::Object(recorded), Json::Object(current)) if current.contains_key("result") => {
            for (field, value) in recorded.iter().filter(|(field, _)| current.contains_key(*field))
            {
                assert_agree(value, &current[field], &format!("{place} {field}"));
            }
        }
        (Json::Array(recorded), Json::Array(current)) if recorded.len() == current.len() => {
            recorded.iter().zip(current).for_each(|(old, new)| assert_agree(old, new, place));
        }
        _ => assert_eq!(recorded, current, "{place}"),
    }
}
