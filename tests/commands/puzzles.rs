//! `puzzles`, against a plain scan of the export.

use std::collections::HashSet;

use serde_json::Value as Json;

use crate::common::run;

fn rows(arguments: &str) -> Vec<Json> {
    run(arguments).text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn cells(list: &Json) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|cell| cell.as_u64().unwrap()).collect()
}

/// The least image of a 3x3 position counted from 0, with the mover's marks first.
fn folded(row: &Json, has_ages: bool) -> [Vec<u64>; 2] {
    let sides = if row["turn"] == "x" { ["x", "o"] } else { ["o", "x"] };
    let image = |symmetry: u32| {
        let turned = |cell: u64| (0..symmetry % 4).fold(cell, |c, _| c % 3 * 3 + 2 - c / 3);
        let flipped = |cell: u64| if symmetry < 4 { cell } else { cell % 3 * 3 + cell / 3 };
        sides.map(|side| {
            let mut marks: Vec<_> =
                cells(&row[side]).into_iter().map(turned).map(flipped).collect();
            if !has_ages {
                marks.sort_unstable();
            }
            marks
        })
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn asking_for_too_many_gives_exactly_the_positions_with_one_winning_move() {
    for (flags, plies) in [
        ("", 13),
        ("--keep all", 3),
        ("--keep 2 --vanish after-check", 1),
        ("--vanish before-place", 1),
        ("--keep-total 5", 1),
        ("--keep-total 7 --vanish after-check", 5),
    ] {
        let has_ages = flags != "--keep all";
        let flags = format!("{flags} --zero-based --json");
        let mut wins =
            rows(&format!("export --move-values --result win --min-plies {plies} {flags}"));
        wins.retain(|row| {
            let moves = row["move_values"].as_array().unwrap();
            row["plies"] == plies && moves.iter().filter(|m| m["result"] == "win").count() == 1
        });
        let expected: HashSet<_> = wins.iter().map(|row| folded(row, has_ages)).collect();

        let puzzles = rows(&format!("puzzles --plies {plies} --count 100000 {flags}"));
        let found: HashSet<_> = puzzles.iter().map(|row| folded(row, has_ages)).collect();
        assert_eq!(puzzles.len(), expected.len(), "{flags}");
        assert!(found == expected && !found.is_empty(), "{flags}");
    }
}

#[test]
fn the_moves_lead_to_the_puzzle_and_the_line_wins_it() {
    for flags in ["", "--keep all", "--keep-total 7 --vanish after-check"] {
        let puzzles = rows(&format!("puzzles --plies 5 --count 4 --json {flags}"));
        assert_eq!(puzzles.len(), 4);
        for puzzle in puzzles {
            let analysis = run(&format!("analyze --json '{}' {flags}", puzzle["moves"])).json();
            for field in ["x", "o", "turn", "plies"] {
                assert_eq!(analysis[field], puzzle[field], "{puzzle}");
            }
            assert_eq!(analysis["recommended"], puzzle["best"][0]);
            let game = [cells(&puzzle["moves"]), cells(&puzzle["line"])].concat();
            let end = run(&format!("analyze --json '{game:?}' {flags}")).json();
            assert_eq!([&end["ended_by"], &end["winner"]], [&Json::from("line"), &puzzle["turn"]]);
        }
    }
}

#[test]
fn the_seed_alone_decides_the_puzzles() {
    let sheet = |flags: &str| run(&format!("puzzles --plies 7 --format csv {flags}")).text();
    let first = sheet("--seed 1 --threads 1");
    assert!(first.starts_with("x,o,turn,plies,best,line,moves\n") && first.lines().count() == 13);
    assert_eq!(first, sheet("--seed 1 --threads 3 --table results/3x3.table"));
    assert_ne!(first, sheet("--seed 2"));
}

#[test]
fn the_answers_come_after_all_the_puzzles() {
    for (format, puzzle) in [("text", "Puzzle "), ("html", "<svg")] {
        let page = run(&format!("puzzles --plies 3 --count 5 --format {format}")).text();
        let (puzzles, answers) = page.split_once("Answers").unwrap();
        assert_eq!([puzzles.matches(puzzle).count(), answers.matches(", then").count()], [5, 5]);
    }
}

#[test]
fn it_says_when_there_are_fewer_and_refuses_an_even_length() {
    assert!(run("puzzles --plies 17").stderr.contains("fewer than the 12"));
    let none = run("puzzles --plies 99 --json");
    assert!(none.stderr.contains("no puzzle") && none.text().is_empty());
    run("puzzles --plies 4").refused(&["odd"]);
    run("puzzles --plies 0").refused(&["odd"]);
}
