//! Samples the suite's positions from solved tables and diagrams, with fixed seeds.

use std::process::Command;

/// The board, the line, the keep and the vanish rule, and the least plies of each group of wins.
const GAMES: [(&str, &[u32]); 16] = [
    ("4x4,4,4,after-check", &[5, 15, 31]),
    ("5x4,4,4,after-place", &[5, 11, 17]),
    ("5x5,4,4,after-place", &[5, 15, 25]),
    ("5x5,4,4,after-check", &[5, 15, 25]),
    ("6x5,4,4,after-place", &[5, 15, 27]),
    ("6x6,4,4,after-place", &[5, 15, 23]),
    ("8x8,4,4,before-place", &[3]),
    ("5x4,4,all,after-place", &[5, 9]),
    ("5x5,5,5,after-place", &[5, 9]),
    ("6x6,5,5,after-place", &[5, 9, 13]),
    ("7x7,5,5,after-place", &[5, 9, 11, 13, 15]),
    ("8x8,5,5,after-place", &[5, 9, 11, 13, 15]),
    ("8x8,5,5,before-place", &[3]),
    ("5x5,5,5,after-check", &[7, 13, 19]),
    ("7x7,5,4,after-check", &[7, 11]),
    ("4x4,4,5,after-place", &[9, 21]),
];
/// Both are even, so that each half of the suite gets its share of each group.
const WINS_PER_GROUP: usize = 8;
const LOSSES_PER_GROUP: usize = 2;

/// The text of `positions.csv`.
pub fn positions(binary: &str) -> String {
    let mut text = String::from("board,line,keep,vanish,x,o,turn,result,plies\n");
    for (game, groups) in GAMES {
        for &plies in groups {
            for (result, plies, count) in
                [("win", plies, WINS_PER_GROUP), ("loss", plies - 1, LOSSES_PER_GROUP)]
            {
                let flags = format!("--result {result} --min-plies {plies} --sample {count}");
                let mut export = Command::new(binary);
                export.arg("export").args(flags.split(' ')).arg(format!("--seed={plies}"));
                let output = export.args(crate::flags(game)).output().expect("the binary runs");
                assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                for row in String::from_utf8_lossy(&output.stdout).lines().skip(1) {
                    let (without_best_moves, _) = row.rsplit_once(',').expect("a row has columns");
                    text += &format!("{game},{without_best_moves}\n");
                }
            }
        }
    }
    text
}
