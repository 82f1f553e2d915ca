//! `verify`, on files that other programs wrote.

use crate::common::run;
use crate::verify::{rows, verify};

/// Each row's answer, such as `2: win 1 true`.
fn answers(flags: &str, file: impl Into<Vec<u8>>) -> Vec<String> {
    let answer = |row: serde_json::Value| match row["result"].as_str() {
        Some(result) => format!("{}: {result} {} {}", row["row"], row["plies"], row["ok"]),
        None => format!("{}: {}", row["row"], row["error"].as_str().unwrap()),
    };
    rows(flags, file).into_iter().map(answer).collect()
}

#[test]
fn spaces_in_a_grid_are_empty_cells() {
    assert_eq!(answers("--keep all", "grid,best\n\"OO XX    \",6\n"), ["2: win 1 true"]);
    assert_eq!(
        answers("--keep all", "board\n         \n    X    \n"),
        ["2: draw null null", "3: draw null null"]
    );
}

#[test]
fn board_is_the_grid_unless_another_column_gives_the_position() {
    let file = "board,reply\n         ,2\n";
    assert_eq!(answers("", file), ["2: win 13 null"]);
    assert!(verify("", file).text().contains("Columns passed over: reply."));
    assert_eq!(answers("", "board,last,next\n.X.......,x,o\n"), ["2: loss 12 null"]);
    assert_eq!(answers("", "board,moves\n3x3,2\n"), ["2: loss 12 null"]);
    assert_eq!(answers("", "x,y,board\n1,0,.X.......\n"), ["2: loss 12 null"]);
}

#[test]
fn a_table_that_is_not_understood_is_refused_with_flags_that_read_it() {
    for (file, flags, expected) in [
        ("state,reply\n         ,5\n X       ,1\n", "--column grid=1", "2: win 13 null"),
        ("id;game\n7;2 1 4 8\n9;5\n", "--column moves=2", "2: win 5 null"),
        ("Move1,Move2,Move3,winner\n2,1,4,o\n5,?,?,draw\n", "--column moves=1-3", "2: win 5 true"),
        ("one two\n2 1\n5 1\n", "--column moves=1-2", "2: win 7 null"),
        (
            "b,x,b,b,b,b,b,b,b,yes\nx,x,b,o,b,b,b,b,b,no\nx,o,b,b,b,b,b,b,b,no\n",
            "--no-header --column grid=1-9",
            "1: loss 12 null",
        ),
        ("0 1 0 0 0 0 0 0 0 -1\n", "--no-header --column grid=1-9", "1: loss 12 null"),
        ("x,o,moves\n2,,2\n", "--column moves=3", "2: loss 12 null"),
        (".X./.../...\n", "--no-header --column grid=1", "1: loss 12 null"),
    ] {
        verify("", file).refused(&[&format!("try {flags}\n")]);
        assert_eq!(answers(flags, file)[0], expected, "{file}");
    }
    verify("", "name,age\nAnn,40\n").refused(&["row 1", "--column", "--no-header"]);
}

#[test]
fn a_list_of_moves_with_a_bad_line_is_no_table() {
    assert_eq!(answers("", "my games\n2 1\n"), ["1: ply 1, `my` is not a cell", "2: win 7 null"]);
    assert_eq!(answers("", "2,2\n2,1\n"), ["1: ply 2, cell 2 is taken", "2: win 7 null"]);
}

#[test]
fn chosen_columns_come_before_names() {
    let file = "Title\nmoves,game,result,Label\n4,2 1 4 8,1-0,win\n";
    assert_eq!(answers("--column moves=game --column result=label", file), ["3: win 5 true"]);
    assert_eq!(answers("--column moves=2 --column result=4", file), ["3: win 5 true"]);
    let json = "{\"game\": [2], \"label\": \"loss\"}\n{\"game\": [5]}\n";
    assert_eq!(
        answers("--column moves=game --column result=label", json),
        ["1: loss 12 true", "2: draw null null"]
    );
}

#[test]
fn a_range_of_moves_may_end_early_but_has_no_gaps() {
    let file = "2,1.0,4E+00,8\n2,?,,\n2\n2,,4,\n12,,,\n";
    assert_eq!(
        answers("--no-header --column moves=1-6", file),
        [
            "1: win 5 null",
            "2: loss 12 null",
            "3: loss 12 null",
            "4: ply 2 has no move, but a later ply has one",
            "5: ply 1, the board has cells 1 to 9",
        ]
    );
}

#[test]
fn a_choice_that_cannot_hold_is_refused() {
    let file = "a,b\n2,win\n";
    verify("--column moves=c", file).refused(&["no column is called `c`"]);
    verify("--column grid=1-9", file).refused(&["no column 9"]);
    verify("--column moves=a --column best=1", file).refused(&["two roles"]);
    verify("--column moves=a --no-header", file).refused(&["no name"]);
    verify("--column result=1-2", file).refused(&["only `grid` and `moves`"]);
    verify("--column moves=0", file).refused(&["count from 1"]);
    verify("--column score=1", file).refused(&["`score` is not one of moves"]);
    assert!(verify("--column moves=1", "2,a\n5,b\n").text().contains("add --no-header"));
}

#[test]
fn json_may_be_an_array_or_follow_a_fence() {
    let objects =
        [r#"{"moves": [2, 1, 4, 8], "plies": 5.0}"#, r#"{"moves": [[1, 2]], "result": "lose"}"#];
    let [a, b] = objects;
    for (file, numbers) in [
        (format!("[\n  {a},\n  {b}\n]\n"), [2, 3]),
        (format!("\u{feff}[{a}, {b}]"), [1, 2]),
        (format!("Here are the moves\r\n```json\r\n[\r\n{a},\r\n{b},\r\n]\r\n```\r\n"), [4, 5]),
        (format!("{a}\n{b}\n").replace('{', "{\n"), [1, 3]),
        (format!("// made by a bot\n```json\n{a}\n{b}\n```\n"), [3, 4]),
    ] {
        let expected =
            [format!("{}: win 5 true", numbers[0]), format!("{}: loss 12 true", numbers[1])];
        assert_eq!(answers("", file.as_str()), expected, "{file}");
    }
    let on_one_line = format!("[{}]", vec![a; 10_000].join(","));
    assert!(verify("", on_one_line).text().contains("10,000 right"));
    for broken in [format!("[\n{a},\n{b}"), format!("[\n{a},\n{{moves}}\n]")] {
        let ran = verify("", broken);
        assert!(ran.status == 2 && ran.stderr.contains("line 3: the JSON is broken"), "{ran:?}");
    }
}

#[test]
fn grids_in_json_may_be_arrays() {
    let file = r#"{"board": [null, "X", "", "", "", "", "", "", ""]}
{"board": [[0, 1, 0], [0, 0, 0], [0, 0, 0]]}
{"board": [" X ", "   ", "   "]}"#;
    assert_eq!(answers("", file), ["1: loss 12 null", "2: loss 12 null", "3: loss 12 null"]);
    assert!(verify("", file).text().contains("1 was read as X"));
}

#[test]
fn numbers_may_come_from_a_spreadsheet() {
    assert_eq!(
        answers("", "moves,plies,best\n2148.0,5E+00,5.0\n2.0,1.2E+01,\n"),
        ["2: win 5 true", "3: loss 12 true"]
    );
}

#[test]
fn a_row_without_moves_is_said_to_be_the_empty_board() {
    let file = "name,moves,plies\nedge,2,12\nSum,,12\n";
    let text = verify("", file).stdout;
    assert!(text.lines().next().unwrap().ends_with("was read as the empty board"), "{text}");
    assert!(text.contains("Note: row 3 has no moves and was read as the empty board."));
    assert!(rows("", file)[1]["note"].as_str().unwrap().contains("empty board"));
    assert!(
        verify("--no-header --column grid=2-10", "Sum,,,,,,,,,\n").text().contains("empty board")
    );
    assert!(!verify("", "x,o,turn\n,,x\n").text().contains("empty board"));
}

#[test]
fn the_summary_says_how_cells_were_read() {
    let text = verify("", "b3 a3\n(1,2) (1,1)\n(2,1)\n").text();
    assert_eq!(text.matches("X wins in 7 plies").count(), 3);
    assert!(
        ["a1 at the bottom left", "(row, column), with (1,1)", "lone pair"]
            .iter()
            .all(|note| text.contains(note))
    );
}

#[test]
fn the_encoding_is_named_and_can_be_chosen() {
    let file = encoding_rs::WINDOWS_1252.encode("moves|note|result\n2|a “win”|win\n").0;
    let ran = verify("", &*file);
    assert!(ran.status == 1 && ran.stdout.contains("read as windows-1252"), "{ran:?}");
    let file = encoding_rs::KOI8_R.encode("moves,note\n2,я\n").0;
    assert!(verify("--format csv --encoding koi8-r", &*file).text().contains("2,я,loss"));
    verify("--encoding klingon", "2\n").refused(&["`klingon` is not an encoding"]);
}

#[test]
fn a_limit_that_is_hit_is_named() {
    let title = |lines| format!("{}moves,plies\n2,12\n", "Some words\n".repeat(lines));
    assert_eq!(answers("", title(49)), ["51: loss 12 true"]);
    verify("", title(50)).refused(&["limit of 49 lines"]);
    assert!(verify("", format!("2024\n{}", title(60))).stderr.contains("limit of 49 lines"));
    let long_note = |lines: usize| format!("moves,note\n2,\"{}\"\n", "\n".repeat(lines - 1));
    assert_eq!(answers("", long_note(100)), ["2: loss 12 null"]);
    assert!(answers("", long_note(101))[0].contains("limit of 100 lines"));
}

#[test]
fn no_escape_code_reaches_the_terminal() {
    let file = "moves,n\x1b[31m\n2,\x1b[2J\n\u{9b}2J,\n";
    for ran in [
        verify("", file),
        verify("--format csv", file),
        verify("--json", file),
        run("verify '\x1b[2J'"),
    ] {
        assert!(!(ran.stdout.clone() + &ran.stderr).contains(['\x1b', '\u{9b}']), "{ran:?}");
    }
}
