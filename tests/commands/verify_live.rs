//! `verify -`, kept open by a harness that waits for each answer.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::common::BINARY;

/// Writes each text, and then waits for a line that has the part beside it.
fn converse(flags: &[&str], exchanges: &[(&[u8], &str)]) {
    let mut command = crate::common::command(BINARY);
    command.args(["verify", "-", "--quiet"]).args(flags);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (text, expected) in exchanges {
        input.write_all(text).unwrap();
        // The wait only keeps a failure from hanging.
        let answer = answers.recv_timeout(Duration::from_secs(60)).expect("an answer");
        assert!(answer.contains(expected), "{answer} lacks {expected}");
    }
    drop(input);
    child.wait().unwrap();
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    converse(
        &[],
        &[
            (b"5\n", "row 1: draw"),
            (b"2\r\n# a comment\n\n2 1", "row 2: X wins"),
            (b" 4 8\n", "row 5: X wins in 5"),
        ],
    );
    converse(&["--json"], &[(b"{\"moves\":[2],\"move\":7}\n", "\"best\""), (b"{\n", "error")]);
    converse(&["--json"], &[(b"[\n{\"moves\":[2]}", "loss"), (b",\n{\"moves\":[5]}\n]", "draw")]);
    converse(
        &["--no-header", "--column", "moves=1-9"],
        &[(b"2\n", "12 plies"), (b"2 1\n", "7 plies")],
    );
    converse(&[], &[(b"\xff\xfe5\0\n\0", "draw"), (b"2\0\n\0", "12 plies")]);
}

#[test]
fn a_write_may_end_inside_a_line_break_or_a_character() {
    converse(&[], &[(b"5\r", "row 1: draw"), (b"\n2\r\n", "row 2: X wins")]);
    converse(&[], &[(b"\xff\xfe5\0\n\x002", "row 1: draw"), (b"\0\n\0", "row 2: X wins")]);
}

#[test]
fn a_bad_first_line_is_answered_too() {
    converse(&[], &[(b"hello\n", "row 1: bad row"), (b"5\n", "row 2: draw")]);
}

#[test]
fn a_header_needs_only_one_row_after_it() {
    converse(
        &["--format", "csv"],
        &[
            (b"moves,note\n2,\n5,\"two\n", "solved_result"),
            (b"", "2,,loss"),
            (b"lines\"\n", "5,\"two"),
        ],
    );
}
