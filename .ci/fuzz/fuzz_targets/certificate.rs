//! Edits the words of a sound certificate. Whatever still passes its audit must be true.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use arrange_line::{Analyst, Game, Limits, Repetition, Side, Solver, Table, audit};
use arrange_line_fuzz::{scratch_file, small_games};

const WORDS: &str = "0 1 2 3 4 5 7 64 65 255 4294967294 4294967295 - x o 1,2 3,1 2,4,5 8x8 64x1 \
                     win hold loss draw move barred ever none all end # before-place after-check";

/// Each game's table, and certificates of it with and without history.
static GAMES: LazyLock<Vec<(Table, Vec<String>)>> = LazyLock::new(|| {
    let certified = |rules| {
        let table = Solver::new(rules).solve().unwrap();
        let mut texts = Vec::new();
        for cap in [None, Some(9)] {
            let mut game = Game::new(rules, Limits::new(Repetition::default(), cap), Side::X);
            while game.moves().len() < 8
                && let Some(&cell) = game.legal_moves().first()
            {
                Analyst::new(&table).certify(&game, scratch_file()).unwrap();
                texts.push(fs::read_to_string(scratch_file()).unwrap());
                game.play(cell).unwrap();
            }
        }
        (table, texts)
    };
    small_games().iter().map(certified).collect()
});

fn edited(text: &str, edits: &[[u8; 4]]) -> String {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let statements = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut lines: Vec<Vec<String>> =
        statements.map(|line| line.split_whitespace().map(str::to_owned).collect()).collect();
    for edit in edits {
        let [kind, line, word, choice] = edit.map(usize::from);
        let (line, other) = (line % lines.len(), lines[choice % lines.len()].clone());
        let word = word % lines[line].len();
        match kind % 6 {
            0 if lines.len() > 1 => drop(lines.remove(line)),
            1 => lines.insert(line, other),
            2 => lines[line][word] = other[word % other.len()].clone(),
            3 => lines[line][word].push(char::from(edit[3])),
            4 => lines[line].insert(word, words[choice % words.len()].to_owned()),
            _ => lines[line][word] = words[choice % words.len()].to_owned(),
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [game, nth, edits @ ..] = bytes else { return };
    let (table, texts) = &GAMES[usize::from(*game) % GAMES.len()];
    let text = edited(&texts[usize::from(*nth) % texts.len()], edits.as_chunks().0);
    fs::write(scratch_file(), &text).unwrap();
    let Ok(found) = audit(scratch_file(), None, &()) else { return };
    let claim = found.claim.filter(|claim| claim.barred == 0 && claim.plies_left.is_none());
    if let Some(claim) = claim.filter(|_| found.fault.is_none() && found.rules == *table.rules()) {
        assert_eq!(table.value(&claim.position).unwrap(), claim.value, "{text}");
    }
});
