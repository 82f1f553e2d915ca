//! The content hash is what `docs/table-format.md` says, and does not depend on compression.

use std::fs;

use tempfile::TempDir;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128};

use crate::common::run_in;

const INDEX_ENTRY_BYTES: usize = 24;

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn unpacked_blocks(table: &[u8]) -> Vec<Vec<u8>> {
    let index = &table[table.len() - INDEX_ENTRY_BYTES * number(&table[32..40])..];
    let stored = |entry: &[u8]| &table[number(&entry[..8])..][..number(&entry[8..12])];
    index.chunks(INDEX_ENTRY_BYTES).map(|entry| zstd::decode_all(stored(entry)).unwrap()).collect()
}

fn hash_by_the_manual(table: &[u8]) -> String {
    let mut hashed = table[16..24].to_vec();
    for block in unpacked_blocks(table) {
        hashed.extend(xxh3_128(&block).to_le_bytes());
    }
    format!("{:032x}", xxh3_128(&hashed))
}

/// The same table, as another version of zstd might have packed it.
fn repacked(table: &[u8]) -> Vec<u8> {
    let mut file = table[..64].to_vec();
    let mut index = Vec::new();
    for (block, plain) in (0..).zip(unpacked_blocks(table)) {
        let stored = zstd::bulk::compress(&plain, 1).unwrap();
        index.extend((file.len() as u64).to_le_bytes());
        index.extend((stored.len() as u32).to_le_bytes());
        index.extend((plain.len() as u32).to_le_bytes());
        index.extend(xxh3_64_with_seed(&stored, block).to_le_bytes());
        file.extend(stored);
    }
    file.extend(index);
    let size = file.len() as u64;
    file[24..32].copy_from_slice(&size.to_le_bytes());
    let checksum = xxh3_64(&file[..56]);
    file[56..64].copy_from_slice(&checksum.to_le_bytes());
    file
}

#[test]
fn the_hash_follows_the_manual_however_the_table_is_packed() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    for rules in
        ["--keep 3", "--keep all", "--keep-total 5", "--board 4x3 --keep 4", "--engine diagram"]
    {
        run(&format!("solve {rules} --out table")).text();
        let table = fs::read(folder.path().join("table")).unwrap();
        let other = repacked(&table);
        assert!(other != table);
        fs::write(folder.path().join("other"), other).unwrap();
        for audit in ["table --threads 1", "other --threads 3", "other --sample 1 --hash"] {
            let report = run(&format!("audit --json {audit}")).json();
            assert_eq!(report["content_hash"], hash_by_the_manual(&table), "{rules} {audit}");
        }
    }
}

#[test]
fn a_sample_and_a_certificate_have_no_hash() {
    for audit in ["results/3x3.table --sample 1", "results/3x3.certificate --hash"] {
        let report = crate::common::run(&format!("audit --json {audit}")).json();
        assert_eq!(report.get("content_hash"), Some(&serde_json::Value::Null));
    }
}
