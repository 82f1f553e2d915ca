//! `verify`, on the moves that a bot played.

use serde_json::json;

use crate::common::run;
use crate::verify::{rows, verify};

/// X wins at once on 3, later on 5 or 9, and loses on 6.
const PLAYED: &str = "moves,move\n1 4 2 7,3\n1 4 2 7,5\n1 4 2 5,9\n1 4 2 5,\n";

#[test]
fn a_played_move_is_graded_and_is_no_claim() {
    let rows = rows("--keep all", PLAYED);
    let grades: Vec<_> = rows.iter().map(|row| row["grade"].clone()).collect();
    assert_eq!(grades, [json!("best"), json!("slower"), json!("mistake"), json!(null)]);
    assert!(rows.iter().all(|row| row["ok"].is_null()));
    let text = verify("--keep all", PLAYED).text();
    assert!(
        text.contains("row 3: X wins in 1 ply, best is 3; move 5 is slower (X wins in 3 plies)\n"),
        "{text}"
    );
    assert!(
        text.ends_with(
            "Moves graded: 1 best, 1 slower, 1 mistake. The worst:\n  \
         row 4: X9 turned \"X wins in 1 ply\" into \"O wins in 2 plies\"\n  \
         row 3: X5 turned \"X wins in 1 ply\" into \"X wins in 3 plies\"\n"
        ),
        "{text}"
    );
}

#[test]
fn a_move_that_is_not_legal_is_a_bad_row_only_in_a_chosen_column() {
    let file = "moves,move,result\n2,2,loss\n2,opening,loss\n2,(3 1),loss\n";
    let read = rows("", file);
    assert!(read[0]["note"].as_str().unwrap().ends_with("cell 2 is taken"));
    assert_eq!((&read[1]["ok"], read[1].get("grade")), (&json!(true), None));
    assert_eq!(read[2]["grade"], "best");
    assert!(verify("", file).text().contains("the `move` of rows 2 and 3 got no grade"));
    assert_eq!(rows("--column move=move", file)[0]["error"], "move: cell 2 is taken");
    verify("", "move,result\n2,loss\n").refused(&["`move` looks like `moves`"]);
}

#[test]
fn a_wrong_best_says_how_wrong() {
    let file = "moves,best\n1 4 2 7,3 5\n1 4 2 5,9\n1 4 2 5,1\n";
    let grades: Vec<_> =
        rows("--keep all", file).iter().map(|row| row["best_grade"].clone()).collect();
    assert_eq!(grades, ["slower", "mistake", "illegal"]);
    let text = verify("--keep all", file).stdout;
    for part in ["5 is slower", "9 is a mistake", "1 is not a legal move", "1 slower, 1 mistake."] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_review_grades_as_analyze_does_and_sums_up_each_side() {
    let games = ["2 1 4 8 3", "1 2 5 9 7", "1 3 2 4 6 8 7 9 1 3 2 4 6 8"];
    let mut x_mistakes = 0;
    for (game, row) in games.iter().zip(rows("--review", games.join("\n"))) {
        let analysis = run(&format!("analyze --json --review {game}")).json();
        let review = row["review"].as_array().unwrap();
        assert_eq!(review.len(), game.split(' ').count());
        for (ours, theirs) in review.iter().zip(analysis["review"].as_array().unwrap()) {
            assert!(
                ["ply", "cell", "grade", "best"].iter().all(|field| ours[field] == theirs[field])
            );
            x_mistakes += usize::from(ours["side"] == "x" && ours["grade"] == "mistake");
        }
    }
    let text = verify("--review", games.join("\n")).text();
    let x_line = text.lines().find(|line| line.starts_with("X's moves: ")).unwrap();
    assert!(
        x_line.contains(&format!(" {x_mistakes} mistakes")) && text.contains("O's moves: "),
        "{text}"
    );
    verify("--review", "grid\n.X.......\n").refused(&["needs the `moves`"]);
}
