//! Table files: the same bytes every time, and a clear error for a bad one.

use std::fs;
use std::path::Path;

use arrange_line::{Error, FileProblem, Kernel, Rules, Solver, Table, Value, Vanish, audit};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

use crate::{VANISH_RULES, on_threads, reference, rules};

pub fn saved(solver: &Solver) -> Vec<u8> {
    let file = NamedTempFile::new().unwrap();
    solver.solve_to_file(file.path()).unwrap();
    fs::read(file.path()).unwrap()
}

pub fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    file
}

pub fn reseal_header(bytes: &mut [u8]) {
    let checksum = xxh3_64(&bytes[..56]);
    bytes[56..64].copy_from_slice(&checksum.to_le_bytes());
}

fn problem(bytes: &[u8]) -> FileProblem {
    match audit(file_of(bytes).path(), None, &()) {
        Err(Error::File { problem, .. }) => problem,
        other => panic!("{other:?}"),
    }
}

/// This game has rows that are stored twice, whose copies must break ties alike.
#[test]
fn the_bytes_are_the_same_for_any_threads_and_kernel() {
    let solver = Solver::new(&rules(5, 3, 3, 4, Vanish::AfterPlace));
    let expected = on_threads(1, || saved(&solver));
    for (threads, kernel) in [(2, Kernel::Avx2), (8, Kernel::Portable), (3, Kernel::Auto)] {
        assert!(
            on_threads(threads, || saved(&solver.clone().kernel(kernel))) == expected,
            "{threads} {kernel:?}"
        );
    }
}

#[test]
fn where_nothing_vanishes_the_vanish_rule_changes_no_byte() {
    let files = VANISH_RULES.map(|vanish| saved(&Solver::new(&rules(3, 2, 3, 3, vanish))));
    assert!(files.iter().all(|file| *file == files[0]));
}

#[test]
fn a_saved_table_gives_the_reference_values() {
    for vanish in VANISH_RULES {
        for rules in
            [rules(4, 2, 3, 3, vanish), rules(6, 1, 2, 1, vanish), rules(3, 3, 3, 5, vanish)]
        {
            let file = file_of(&saved(&Solver::new(&rules)));
            assert_matches_reference(file.path(), &rules);
        }
    }
}

fn assert_matches_reference(path: &Path, rules: &Rules) {
    let (table, solution) = (Table::open(path).unwrap(), reference::solve(rules));
    assert_eq!(table.rules(), rules);
    for (state, &value) in solution.states.iter().zip(&solution.values) {
        assert_eq!(table.value(&state.position(rules)).unwrap(), value, "{rules}: {state:?}");
    }
}

/// These files are never regenerated: every later release must read them.
#[test]
fn files_of_every_released_format_still_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1");
    for (name, rules) in [
        ("3x3.table", Rules::default()),
        ("9x1-keep-4-after-check.table", rules(9, 1, 4, 4, Vanish::AfterCheck)),
        ("6x1-keep-1-after-check.table", rules(6, 1, 2, 1, Vanish::AfterCheck)),
        ("3x3-keep-all.table", rules(3, 3, 3, 5, Vanish::AfterPlace)),
    ] {
        assert_matches_reference(&folder.join(name), &rules);
        assert_eq!(audit(folder.join(name), None, &()).unwrap().fault, None);
    }
    for (name, value) in
        [("3x3.certificate", Value::Win(13)), ("3x3-history.certificate", Value::Win(9))]
    {
        let report = audit(folder.join(name), None, &()).unwrap();
        assert_eq!((report.fault, report.claim.unwrap().value), (None, value));
    }
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let good = saved(&Solver::new(&Rules::default()));
    for length in [0, 3, 40, 64, good.len() / 2, good.len() - 1] {
        assert!(matches!(problem(&good[..length]), FileProblem::Truncated(_)), "{length}");
    }
    assert!(matches!(problem(&[&good[..], b"more"].concat()), FileProblem::Damaged(_)));
    assert!(matches!(problem(b"\x89PNG\r\n\x1a\n and so on"), FileProblem::Foreign(_)));
    // The version, the vanish rule, and a spare byte.
    for at in [8, 20, 44] {
        let mut newer = good.clone();
        newer[at] = 3;
        reseal_header(&mut newer);
        assert!(matches!(problem(&newer), FileProblem::Newer(_)), "{at}");
    }
}

#[test]
fn a_flipped_bit_anywhere_is_an_error() {
    let good = saved(&Solver::new(&Rules::default()));
    for at in 12..good.len() {
        let mut bad = good.clone();
        bad[at] ^= 1 << (at % 8);
        assert!(matches!(problem(&bad), FileProblem::Damaged(_)), "byte {at}");
    }
}

#[test]
fn a_header_that_claims_a_huge_game_is_refused() {
    for game in
        [[8, 8, 5, 10], [8, 8, 5, 0], [255, 255, 3, 3], [6, 6, 4, 4], [0, 3, 3, 3], [3, 3, 3, 200]]
    {
        let mut bytes = saved(&Solver::new(&Rules::default()));
        bytes[16..20].copy_from_slice(&game);
        reseal_header(&mut bytes);
        assert!(matches!(problem(&bytes), FileProblem::Damaged(_)), "{game:?}");
    }
}
