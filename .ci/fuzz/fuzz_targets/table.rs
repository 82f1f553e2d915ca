//! Edits a sound table under its compression, then repairs its checksums, so that the damage
//! reaches the code behind them.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use arrange_line::api::{Engine, Options, Session, SolveRequest};
use arrange_line::{Analyst, Game, Limits, Side, Solver, Table, audit};
use arrange_line_fuzz::{scratch_file, small_games};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const HEADER_BYTES: usize = 64;
const ENTRY_BYTES: usize = 24;

/// For each game in each format, the header and then each unpacked block.
static TABLES: LazyLock<Vec<Vec<Vec<u8>>>> = LazyLock::new(|| {
    let solved = |rules| {
        Solver::new(rules).solve_to_file(scratch_file()).unwrap();
        unpack(&fs::read(scratch_file()).unwrap())
    };
    let diagram = |rules| {
        let mut options = Options::default();
        options.engine = Engine::Diagram;
        let mut request = SolveRequest::default();
        request.out = Some(scratch_file());
        Session::new(rules, options).solve(&request, &()).ok()?;
        Some(unpack(&fs::read(scratch_file()).unwrap()))
    };
    let games = small_games();
    games.iter().map(solved).chain(games.iter().filter_map(diagram)).collect()
});

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn unpack(file: &[u8]) -> Vec<Vec<u8>> {
    let index = &file[file.len() - number(&file[32..40]) * ENTRY_BYTES..];
    let blocks = index.chunks(ENTRY_BYTES).map(|entry| {
        let stored = &file[number(&entry[..8])..][..number(&entry[8..12])];
        zstd::bulk::decompress(stored, number(&entry[12..16])).unwrap()
    });
    [file[..HEADER_BYTES].to_vec()].into_iter().chain(blocks).collect()
}

fn pack(parts: &[Vec<u8>]) -> Vec<u8> {
    let (mut file, mut index) = (parts[0].clone(), Vec::new());
    file.resize(HEADER_BYTES, 0);
    for (block, plain) in (0..).zip(&parts[1..]) {
        let stored = zstd::bulk::compress(plain, -7).unwrap();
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
    file[56..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
    file
}

fn edit(bytes: &mut Vec<u8>, kind: u8, at: usize, byte: u8) {
    let at = at % (bytes.len() + 1);
    match kind % 8 {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, byte),
        2 => bytes[at..].fill(byte),
        _ if at < bytes.len() => bytes[at] = byte,
        _ => bytes.push(byte),
    }
}

fn use_table(table: &Table, choices: &[u8]) {
    let _ = (table.longest_win(), table.reachable(&()));
    let analyst = Analyst::new(table).effort(10_000);
    let mut game = Game::new(table.rules(), Limits::default(), Side::X);
    for &choice in choices.iter().cycle().take(10) {
        let _ = (table.value(game.position()), analyst.analyze(&game));
        let moves = game.legal_moves();
        if moves.is_empty() {
            break;
        }
        game.play(moves[usize::from(choice) % moves.len()]).unwrap();
    }
    let _ = analyst.review(&game);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [game, edits @ ..] = bytes else { return };
    let mut parts = TABLES[usize::from(*game) % TABLES.len()].clone();
    let (edits, _) = edits.as_chunks::<5>();
    let (packed_edits, plain_edits): (Vec<_>, Vec<_>) = edits.iter().partition(|e| e[0] == 255);
    for &[part, kind, low, high, byte] in plain_edits {
        let part = usize::from(part) % parts.len();
        edit(&mut parts[part], kind, number(&[low, high]), byte);
    }
    let mut file = pack(&parts);
    for &[_, kind, low, high, byte] in packed_edits {
        edit(&mut file, kind, number(&[low, high]), byte);
    }
    let path = scratch_file();
    fs::write(&path, file).unwrap();
    if let Ok(table) = Table::open(&path) {
        use_table(&table, bytes);
    }
    let _ = (audit(&path, None, &()), audit(&path, Some(20), &()));
});
