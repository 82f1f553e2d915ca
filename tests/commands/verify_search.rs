//! `verify` without a table.

use serde_json::json;

use crate::verify::{rows, verify};

/// No table of this game fits, and no search settles its empty board in a moment.
const LARGE: &str = "--board 8x8 --line 5 --keep 6";

#[test]
fn the_search_agrees_with_the_table() {
    let file = "moves,winner,best,move\n2 1 4 8,x,5,3\n5,x,,1\n1 4 2 7,x,3,\n1 4 2 5 3,x,,\n";
    let searched = rows("--engine search --time-limit none", file);
    let looked_up = rows("", file);
    assert_eq!(searched.len(), 4);
    for (searched, looked_up) in searched.iter().zip(looked_up) {
        for field in ["result", "ok", "grade"] {
            assert_eq!(searched[field], looked_up[field], "{searched}");
        }
    }
}

#[test]
fn a_short_win_is_verified_on_any_board() {
    let file = "moves,result,plies,best,move\n1 9 2 10 3 11 4 12,win,1,5,5\n";
    let row = &rows(&format!("{LARGE} --time-limit none"), file)[0];
    assert_eq!((&row["ok"], &row["grade"]), (&json!(true), &json!("best")));
}

#[test]
fn a_claim_that_is_not_settled_in_time_is_neither_right_nor_wrong() {
    let flags = format!("{LARGE} --time-limit 0.01");
    let file = "moves,result\n1,draw\n";
    let expected = json!({
        "row": 2, "result": "unknown", "plies": null, "at_most": null, "ok": null,
        "untested": ["result draw"], "at_least": null, "safe_for": null, "best": [],
    });
    let mut found = rows(&flags, file);
    assert!(found[0]["safe_for"].take().is_u64());
    assert_eq!(found, [expected]);
    let ran = verify(&flags, file);
    assert!(ran.status == 3 && ran.stdout.contains("could not test result draw"), "{ran:?}");
    assert_eq!(verify(&flags, format!("{file}1 9 2 10 3 11 4 12 5,win\n")).status, 1);
    assert_eq!(verify(&flags, format!("{file}1 1,win\n")).status, 2);
    assert_eq!(verify(&flags, "1\n").status, 0);
}

#[test]
fn a_finished_grid_needs_no_time_however_many_orders_it_has() {
    let grid = "XXXX.X.X/OOO.O.O./......../......../......../......../......../........";
    let found =
        rows("--board 8x8 --line 4 --keep 6 --time-limit 0", format!("grid,turn\n{grid},o\n"));
    assert_eq!((&found[0]["result"], &found[0]["plies"]), (&json!("loss"), &json!(0)));
}
