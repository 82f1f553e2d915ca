//! Audits of tables: they pass on every kind of game, and catch a value changed under a good checksum.

use arrange_line::{Audit, Keep, Rules, Solver, Table, Vanish, audit};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::table_files::{file_of, reseal_header, saved};
use crate::{VANISH_RULES, rules};

fn audited(bytes: &[u8], sample: Option<u64>) -> Audit {
    audit(file_of(bytes).path(), sample, &()).unwrap()
}

/// The unpacked blocks of a file, read as `docs/table-format.md` says.
fn unpack(file: &[u8]) -> Vec<Vec<u8>> {
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |n, &byte| n << 8 | usize::from(byte));
    let index = &file[file.len() - 24 * number(&file[32..40])..];
    let block = |entry: &[u8]| {
        zstd::decode_all(&file[number(&entry[..8])..][..number(&entry[8..12])]).unwrap()
    };
    index.chunks(24).map(block).collect()
}

fn repack(header: &[u8], blocks: &[Vec<u8>]) -> Vec<u8> {
    let (mut file, mut index) = (header[..64].to_vec(), Vec::new());
    for (number, block) in (0..).zip(blocks) {
        let stored = zstd::encode_all(&block[..], 1).unwrap();
        index.extend((file.len() as u64).to_le_bytes());
        index.extend([stored.len() as u32, block.len() as u32].map(u32::to_le_bytes).concat());
        index.extend(xxh3_64_with_seed(&stored, number).to_le_bytes());
        file.extend(stored);
    }
    file.extend(index);
    let length = (file.len() as u64).to_le_bytes();
    file[24..32].copy_from_slice(&length);
    reseal_header(&mut file);
    file
}

/// These are too large for the reference, and cover each vector width and both layouts.
#[test]
fn tables_of_every_shape_pass() {
    for vanish in VANISH_RULES {
        for (width, height, line, keep) in
            [(4, 3, 4, 4), (11, 1, 4, 5), (7, 3, 4, 3), (7, 5, 3, 2), (8, 8, 3, 2), (4, 3, 3, 6)]
        {
            let rules = rules(width, height, line, keep, vanish);
            assert_eq!(audited(&saved(&Solver::new(&rules)), None).fault, None, "{rules}");
        }
    }
}

#[test]
fn a_game_that_outgrows_the_packed_layout_is_widened() {
    let rules = rules(4, 4, 4, 4, Vanish::AfterCheck);
    let file = file_of(&saved(&Solver::new(&rules)));
    assert_eq!(Table::open(file.path()).unwrap().full_positions().unwrap().longest(), 70);
    assert_eq!(audit(file.path(), Some(200_000), &()).unwrap().fault, None);

    let tight = Solver::new(&rules).memory_limit(Solver::new(&rules).plan().memory);
    assert!(tight.solve().unwrap_err().to_string().contains("past 62 plies needs"));
}

#[test]
fn any_changed_value_is_caught_despite_a_good_checksum() {
    let ordinary = Rules::new(3, 2, 3, Keep::All, Vanish::AfterPlace).unwrap();
    for rules in [Rules::default(), rules(3, 3, 3, 2, Vanish::AfterCheck), ordinary] {
        let good = saved(&Solver::new(&rules));
        let blocks = unpack(&good);
        assert_eq!(audited(&repack(&good, &blocks), None).fault, None);
        // Every opening, and each row's usual best and second value.
        let rows = if rules == Rules::default() { 504 } else { 72 };
        let openings = (0..blocks[1].len()).map(|at| (1, at));
        let cores = (rows..3 * rows).map(|at| (2, at)).filter(|_| blocks.len() > 2);
        for (block, at) in openings.chain(cores) {
            let mut changed = blocks.clone();
            changed[block][at] += 2;
            let fault =
                audited(&repack(&good, &changed), None).fault.expect("the audit should fail");
            assert!(
                fault.position.is_some() && fault.reason.contains("but its moves give"),
                "{fault:?}"
            );
        }
    }
}

#[test]
fn a_wrong_census_is_caught() {
    let good = saved(&Solver::new(&Rules::default()));
    let mut blocks = unpack(&good);
    blocks[0][0] ^= 1;
    assert!(audited(&repack(&good, &blocks), None).fault.unwrap().reason.contains("census"));
}

#[test]
fn a_sample_of_one_still_covers_every_distance() {
    let good = saved(&Solver::new(&Rules::default()));
    let report = audited(&good, Some(1));
    assert_eq!((report.is_sample, report.checked, report.fault), (true, 1 + 18, None));
    for code in 2..=18 {
        let mut blocks = unpack(&good);
        let exceptions = (blocks[2].len() - 4 * 504) / 4;
        let values = (504..3 * 504).chain(4 * 504 + exceptions..4 * 504 + 3 * exceptions);
        values.for_each(|at| blocks[2][at] += if blocks[2][at] == code { 2 } else { 0 });
        assert!(audited(&repack(&good, &blocks), Some(1)).fault.is_some(), "distance {}", code - 1);
    }
}
