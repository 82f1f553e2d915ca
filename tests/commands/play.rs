//! The game in the terminal.

use crate::common::{project, run, run_in};

fn play(flags: &str, input: &str) -> String {
    run_in(&project(), &format!("play {flags}"), input).text()
}

#[test]
fn following_the_hints_wins_in_13_plies_and_ends_with_a_review() {
    let mut typed = String::new();
    for _ in 0..7 {
        let screen = play("", &format!("{typed}hint\n"));
        typed += &format!("{}\n", &screen.split("Hint: play ").nth(1).unwrap()[..1]);
    }
    let screen = play("", &typed);
    assert!(
        screen.contains("X has won.")
            && screen.contains("   13. X")
            && screen.contains("Neither side made a mistake")
    );
}

#[test]
fn a_typing_mistake_asks_again() {
    let screen = play("", &format!("banana\n10\n1 2\n{}\n1\n5\n", "9".repeat(5000)));
    for message in
        ["`banana` is not a cell", "cells 1 to 9", "one cell at a time", "cell 5 is taken"]
    {
        assert!(screen.contains(message), "{screen}");
    }
    assert!(screen.ends_with("Moves: 1 5\n"), "{screen}");
}

#[test]
fn undo_takes_back_both_moves() {
    let screen = play("", "undo\nX2\nundo\n1\nquit\n");
    assert!(
        screen.contains("no move to take back") && screen.ends_with("Moves: 1 5\n"),
        "{screen}"
    );
}

#[test]
fn the_computer_can_start_and_a_seed_repeats_its_choices() {
    assert!(play("--as o", "").contains("X plays 2."));
    let opening = |seed: u32| play(&format!("--as o --level easy --seed {seed}"), "");
    assert_eq!(opening(1), opening(1));
    assert!((2..10).any(|seed| opening(seed) != opening(1)));
    run("play --level hard").refused(&["easy, good or perfect"]);
}
