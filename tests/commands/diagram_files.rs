//! Table format 2: its bytes, damage to them, and checkpoints.

use std::fs;

use arrange_line::{Cell, Error, Position, Side, Table};
use tempfile::TempDir;

use crate::common::{project, run_in};

/// The files that every release must open, and the rules that wrote them.
const STORED: [(&str, &str); 3] = [
    ("3x3", ""),
    (
        "5x2-line-4-total-7-before-place",
        "--board 5x2 --line 4 --keep-total 7 --vanish before-place",
    ),
    ("8x8-line-8", "--board 8x8 --line 8"),
];

#[test]
fn the_stored_files_pass_their_audit_and_any_threads_write_their_content() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    for (name, rules) in STORED {
        let stored = project().join(format!("tests/data/diagrams/{name}.table"));
        fs::copy(stored, folder.path().join("stored")).unwrap();
        let [one, five] = [1, 5].map(|threads| {
            run(&format!("solve --engine diagram {rules} --threads {threads} --out t")).text();
            fs::read(folder.path().join("t")).unwrap()
        });
        assert!(one == five, "{name}");
        let audit = run("audit --json stored").json();
        assert!(audit["ok"] == true && audit["content_hash"].is_string(), "{name}");
        assert_eq!(audit, run("audit --json t").json(), "{name}");
    }
}

#[test]
fn a_damaged_or_cut_file_gives_an_error_and_never_a_wrong_value() {
    let folder = TempDir::new().unwrap();
    run_in(
        folder.path(),
        "solve --engine diagram --board 6x6 --line 5 --keep 4 --vanish after-check --out t",
        "",
    )
    .text();
    let bytes = fs::read(folder.path().join("t")).unwrap();
    assert!(bytes.len() > 1 << 16, "a smaller file is checked whole when it is opened");
    let sound = Table::from_bytes(bytes.clone()).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let mut cells: Vec<_> = (0..36).filter_map(Cell::from_index).collect();
    let positions = std::iter::repeat_with(|| {
        random.shuffle(&mut cells);
        Position::from_queues(sound.rules(), &cells[..4], &cells[4..8], Side::X)
    });
    let positions: Vec<_> = positions.flatten().take(300).collect();
    let mut errors = 0;
    for at in (0..64).chain((64..bytes.len()).step_by(4999)) {
        assert!(matches!(Table::from_bytes(bytes[..at].to_vec()), Err(Error::File { .. })));
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        let Ok(table) = Table::from_bytes(damaged) else { continue };
        for position in &positions {
            match table.value(position) {
                Ok(value) => assert_eq!(value, sound.value(position).unwrap()),
                Err(error) => errors += u32::from(matches!(error, Error::File { .. })),
            }
        }
    }
    assert!(errors > 0);
}

#[test]
fn a_solve_that_ran_out_of_memory_goes_on_from_its_checkpoint() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let rules = "--board 5x5 --line 5 --keep 5";
    let solve = format!("solve --engine diagram {rules} --out t");
    run(&format!("{solve} --memory 14MB --checkpoint-every 0")).refused(&["plies done"]);
    let checkpoint = read("t.checkpoint");

    run("audit t.checkpoint").refused(&["but a checkpoint"]);
    run("solve --engine diagram --out t").refused(&["other rules"]);
    assert!(read("t.checkpoint") == checkpoint);
    assert!(run(&solve).stderr.contains("resuming from t.checkpoint at pass"));
    let resumed = read("t");

    fs::write(folder.path().join("t.checkpoint"), &checkpoint[..checkpoint.len() - 1]).unwrap();
    assert!(run(&solve).stderr.contains("starting afresh"));
    assert!(read("t") == resumed);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn one_engine_leaves_the_others_checkpoint_alone() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let solve = "solve --board 5x4 --line 4 --keep 4 --out t";
    run(&format!("{solve} --engine diagram --memory 13MB --checkpoint-every 0")).refused(&["done"]);
    run(solve).refused(&["t.checkpoint is a checkpoint of the diagram engine"]);
    assert!(folder.path().join("t.checkpoint").exists());
}
