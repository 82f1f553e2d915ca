//! Positions as people write them.

use crate::common::{project, run, run_in};

fn analyze(arguments: &str) -> serde_json::Value {
    run(&format!("analyze --json {arguments}")).json()
}

#[test]
fn every_notation_reads_as_its_plain_form_or_names_its_error() {
    let rows = include_str!("../data/notation.tsv").lines().skip(1);
    for row in rows {
        let [input, flags, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let given = format!("'{input}' {flags}");
        match expected.strip_prefix("= ") {
            Some(plain) => {
                let [read, plain] = [given.as_str(), plain].map(analyze);
                let shift = u64::from(flags == "--zero-based");
                for side in ["x", "o"] {
                    let cells = read[side]
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|cell| cell.as_u64().unwrap() + shift);
                    assert_eq!(plain[side], cells.collect::<serde_json::Value>(), "{row}");
                }
                assert_eq!((&read["turn"], &read["plies"]), (&plain["turn"], &plain["plies"]));
            }
            None => {
                let parts: Vec<_> = expected["error: ".len()..].split("; ").collect();
                run(&format!("analyze {given}")).refused(&parts);
            }
        }
    }
}

#[test]
fn no_move_is_dropped_in_silence() {
    run("analyze '2 1 3.'").refused(&["ply 3", "`3.` is not a cell"]);
    run("analyze 2,,4").refused(&["a cell is missing"]);
    run("analyze '1. 2 1 4. 4 8'").refused(&["move number 4 is out of step"]);
}

#[test]
fn a_grid_lists_every_order_of_its_marks() {
    let report = analyze("--grid XOX/OXO/___ --turn x");
    let orders = report["orders"].as_array().unwrap();
    let count = |result: &str| orders.iter().filter(|order| order["result"] == result).count();
    assert_eq!([orders.len(), count("win"), count("loss"), count("draw")], [36, 28, 6, 2]);
    assert!(report["result"].is_null() && report["plies"].is_null());
    for grid in ["'|X|O|X|\n|O|X|O|\n|7|8|9|'", "xox/oxo/---", "'X O X / O X O / . . .'"] {
        assert_eq!(analyze(&format!("--grid {grid} --turn x")), report, "{grid}");
    }
}

#[test]
fn queues_are_the_position_that_the_moves_reach() {
    assert_eq!(analyze("--x 2,4 --o 1,8"), analyze("2 1 4 8"));
    assert_eq!(analyze("--x 2,4 --o 1"), analyze("2 1 4"));
}

#[test]
fn impossible_queues_say_why() {
    run("analyze --x 1,2 --o 2").refused(&["impossible", "share cell 2"]);
    run("analyze --x 1,2,4 --o 5").refused(&["impossible"]);
    run("analyze --x 1,2,3 --o 4,5,7 --turn x").refused(&["impossible", "line"]);
    run("analyze --x 1,2,4 --o 3,5,8").refused(&["--turn"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    run(&format!("analyze {}", "1".repeat(10_001))).refused(&["limit of 10,000 moves"]);
    let grid = "XXOXX/OOXOO/XXO../OOX../.....";
    run(&format!("analyze --board 5x5 --line 5 --keep 8 --grid {grid} --turn x"))
        .refused(&["orders of age", "limit"]);
}

#[test]
fn text_names_cells_by_letter_if_the_moves_did_and_json_numbers_them() {
    for (command, input, parts) in [
        ("analyze b3 a3 a2 b1 --review", "", &["by playing b2", "Main line: Xb2 ", "4. Ob1"][..]),
        ("prove --x b3,a2 --o a3,b1", "", &["by playing b2", "|    c3    |"]),
        ("strategy b3 a3 a2 b1", "", &["Xb2", "c2"]),
        ("lookahead --keep all --plies 1 a1 a2 b1 b2", "", &["X wins: c1"]),
        ("play", "b3\nb3\nq\n", &["cell b3 is taken", "Moves: b3 "]),
        ("verify -", "moves,move\nb3 a3,a3\n", &["no grade: cell a3 is taken"]),
        ("verify -", "moves,best\nb3 a3 a2 b1,c1\n", &["wrong best c1; right", "best is b2"]),
        ("verify -", "moves,move\nb3 a3 a2 b1,c1\nb2 b2,\n", &["Xc1 turned", "cell b2 is taken"]),
    ] {
        let text = run_in(&project(), command, input).stdout;
        assert!(parts.iter().all(|part| text.contains(part)), "{command}: {text}");
    }
    run("analyze b2 b2").refused(&["ply 2, cell b2 is taken"]);
    assert_eq!(analyze("b3 a3 a2 b1")["recommended"], 5);
}

#[test]
fn a_column_of_bits_for_each_side_is_a_position() {
    let file = "black,white,best\n100010000,000100100,9\n000000000,000000000,5\n";
    let command = "verify - --keep all --column x=black --column o=white";
    let text = run_in(&project(), command, file).text();
    assert!(text.contains("2 right") && text.contains("a bit for each cell"), "{text}");
    assert!(!text.contains("empty board"), "{text}");
}

#[test]
fn a_file_of_sgf_or_gtp_is_told_which_forms_are_read() {
    for file in ["(;FF[4]GM[4]SZ[3]\n;B[bb];W[aa])\n", "boardsize 3\nplay b b2\nplay w a1\n"] {
        let ran = run_in(&project(), "verify -", file);
        assert_eq!(ran.status, 2);
        assert!(
            (ran.stdout + &ran.stderr).contains("records are not read; write moves as"),
            "{file}"
        );
    }
}
