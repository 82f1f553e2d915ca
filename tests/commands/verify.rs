//! `verify`, on files as people bring them.

use serde_json::{Value as Json, json};

use crate::common::{Ran, project, run, run_in};

pub fn verify(flags: &str, file: impl Into<Vec<u8>>) -> Ran {
    run_in(&project(), &format!("verify - {flags}"), file)
}

pub fn rows(flags: &str, file: impl Into<Vec<u8>>) -> Vec<Json> {
    let ran = verify(&format!("--json {flags}"), file);
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_wrong_claim_is_listed_with_its_row_and_the_right_value() {
    let ran = run("verify tests/data/batch/moves.csv");
    assert_eq!(ran.status, 1);
    assert_eq!(
        ran.stdout,
        "row 5: wrong plies 7, best 3; right: X wins in 5 plies, best is 5 \
         (a win for X, who is to move); 3 is a mistake (O wins in 4 plies)\n\
         5 rows, 5 claims tested: 4 right, 1 wrong. 0 bad rows.\n\
         Wrongly claimed as best: 0 slower, 1 mistake.\n\
         Columns passed over: id, note.\n"
    );
}

#[test]
fn the_other_samples_are_right() {
    for name in ["queues.csv", "queues.jsonl"] {
        assert!(run(&format!("verify tests/data/batch/{name}")).text().contains("6 right"));
    }
    assert!(run("verify tests/data/batch/games.txt").text().contains("row 4: X has won\n"));
}

#[test]
fn a_bad_row_outranks_a_wrong_claim_and_stops_nothing() {
    let file = "moves,winner\n2 2,x\n5,o\n2,\n\"2 1,x\n2 1,X\n";
    assert_eq!(verify("", file).status, 2);
    let rows = rows("", file);
    assert_eq!(rows[0], json!({"row": 2, "error": "ply 2, cell 2 is taken"}));
    assert_eq!(
        rows[1],
        json!({"row": 3, "result": "draw", "plies": null, "best": [1, 3, 7, 9], "ok": false})
    );
    assert_eq!(
        rows[2],
        json!({"row": 4, "result": "loss", "plies": 12, "best": [7, 9], "ok": null})
    );
    assert!(rows[3]["error"].as_str().unwrap().contains("quote"));
    assert_eq!((&rows[4]["row"], &rows[4]["ok"]), (&json!(6), &json!(true)));
}

#[test]
fn each_kind_of_claim_can_be_right_or_wrong() {
    for (column, right, wrong) in [
        ("result", "win", "loss"),
        ("result", "x", "o"),
        ("winner", "x", "draw"),
        ("plies", "5", "7"),
        ("best", "5", "5 3"),
    ] {
        let rows = rows("", format!("moves,{column}\n2148,{right}\n2148,{wrong}\n"));
        assert_eq!([&rows[0]["ok"], &rows[1]["ok"]], [true, false], "{column}");
    }
}

#[test]
fn history_counts_as_it_does_for_analyze() {
    assert_eq!(rows("--max-plies 12", "2\n")[0]["result"], "draw");
    assert_eq!(rows("--max-plies 13", "2\n")[0]["result"], "loss");
    let repeated = "13246879132468\n";
    assert_eq!(rows("", repeated)[0]["result"], "draw");
    let unlimited = run(&format!("analyze --json --repetition never {repeated}")).json();
    assert_eq!(rows("--repetition never", repeated)[0]["plies"], unlimited["plies"]);
}

#[test]
fn the_text_says_when_history_changed_a_value() {
    let changed = "draw; history changed the answer from \"X wins in 12 plies\"\n";
    assert!(verify("--max-plies 12", "2\n").text().starts_with(&format!("row 1: {changed}")));
    assert!(verify("--max-plies 12", "moves,winner\n2,x\n").stdout.contains(changed));
    let repeats = "1 2 3 4 5 7 6 8 1 2 3 4 5 7 6 8 1 2 3 4 5\n";
    assert!(verify("--repetition 3", repeats).text().contains("from \"O wins in 3 plies\""));
    assert!(!verify("--max-plies 13", "2\n").text().contains("history"));
    // A line that uses a fourth mark.
    assert!(
        verify("--vanish after-check", "1 4 2 5 7 9 3\n").text().starts_with("row 1: X has won\n")
    );
}

#[test]
fn csv_output_gives_the_columns_back() {
    assert_eq!(
        verify("--format csv", "id;moves;plies\na,b;2148;5\n").text(),
        "id,moves,plies,solved_result,solved_plies,solved_best,ok,error\n\
         \"a,b\",2148,5,win,5,5,true,\n"
    );
}

#[test]
fn untidy_files_read_as_the_clean_one() {
    let clean = "moves,result,note\n2 1 4 8,win,勝ち\n２、１,loss,\n5,draw,\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    let answers = |file: Vec<u8>| -> Vec<_> {
        let answer = |row: Json| ["result", "plies", "ok"].map(|field| row[field].clone());
        rows("", file).into_iter().map(answer).collect()
    };
    let expected = answers(clean.into());
    assert_eq!(expected.iter().map(|row| &row[2]).collect::<Vec<_>>(), [true, false, true]);
    for (name, file) in [
        ("BOM", format!("\u{feff}{clean}").into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes, &format!("\u{feff}{clean}"))),
        ("UTF-16 BE, unmarked", utf16(u16::to_be_bytes, clean)),
        ("Shift-JIS", encoding_rs::SHIFT_JIS.encode(clean).0.into()),
        ("semicolons", clean.replace(',', ";").into()),
        ("tabs", clean.replace(',', "\t").into()),
        ("Markdown", "|moves|result|\n|---|:-:|\n|2148|win|\n|2 1|loss|\n|5|draw|\n".into()),
        ("upper case", clean.to_uppercase().into()),
        ("empty rows", clean.replace('\n', "\n\n,,\n").into()),
        ("a title", format!("My games, 2 of them\n\n{clean}").into()),
    ] {
        assert_eq!(answers(file), expected, "{name}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let rows = rows("", "Title\n\nmoves,note\n2,\"two\nlines\"\n\n5,\n");
    assert_eq!([&rows[0]["row"], &rows[1]["row"]], [4, 6]);
}

#[test]
fn what_is_ambiguous_is_named() {
    verify("", "moves,reslut\n2,win\n").refused(&["`reslut` looks like `result`"]);
    verify("", "moves,plies,Plies\n2,1,2\n").refused(&["given twice"]);
    verify("", "moves,x,o\n2,2,\n").refused(&["position is given twice"]);
    verify("", "moves,result\n").refused(&["no rows"]);
    verify("", "PK\x03\x04").refused(&["save the sheet as CSV"]);
    verify("", "moves,note\n2,a\0\n5,b\n1,c\n").refused(&["binary"]);
    let error = |file: &str| rows("", file)[0]["error"].as_str().unwrap().to_owned();
    assert!(error("moves,result\n2,1,4,8,win\n").contains("in quotes"));
    assert!(error("id,moves\nsee above\n").contains("ends before its `moves`"));
    assert!(error("moves,result\n2,maybe\n").contains("`maybe`"));
    assert!(error("grid,turn\nXOX/OXO/...,x\n").contains("depends on the ages"));
    assert!(error(&format!("{}\n2\n", "1".repeat(250_001))).contains("limit of 250,000 bytes"));
    assert!(verify("--zero-based", "moves,plies\n137,\n").stderr.contains("leading 0"));
}
