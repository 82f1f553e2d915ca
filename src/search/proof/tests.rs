//! Holds each method of the search, alone, to the tables. In a whole search another method could
//! answer first and hide a fault.

use std::sync::atomic::AtomicU64;

use hashbrown::{HashMap, HashSet};

use super::attack::{Expected, Role, UNLIMITED_PLIES};
use super::dfpn::Dfpn;
use super::lasting::{LastingSearch, Proof};
use super::proof_numbers::NodeResult;
use super::quota::{Quota, VisitCounter};
use super::store::ProofStore;
use super::stores::{GameStores, ProofSearch, Workload};
use crate::game::{
    Cell, CellSet, Game, Keep, Limits, Outcome, Position, Rules, Side, Value, Vanish,
};
use crate::notation::Setup;
use crate::platform::clock::Deadline;
use crate::testing::rules;
use crate::{Solver, Table};

const AMPLE_BYTES: u64 = 64 << 20;
/// So little that the transposition table holds a few hundred records.
const THRASHING_BYTES: u64 = 30_000;

static VISITS: AtomicU64 = AtomicU64::new(0);

fn quota(threads: usize, visits: u64) -> Quota<'static> {
    Quota { threads, ..Quota::new(Deadline::NEVER, &(), &VISITS).with_visits(visits) }
}

/// Every position that play can reach and go on from, but for images.
fn every_position(rules: &Rules) -> Vec<Position> {
    let mut positions = vec![Position::empty(rules, Side::X)];
    let (mut seen, mut next) = (HashSet::new(), 0);
    while let Some(&position) = positions.get(next) {
        let children = position.moves(rules).map(|cell| position.after(rules, cell));
        positions.extend(
            children.filter(|it| !it.is_finished(rules) && seen.insert(it.folded_key(rules))),
        );
        next += 1;
    }
    positions
}

/// A position after up to `plies` random moves, none of which allows a line at once.
fn random_position(rules: &Rules, plies: usize, random: &mut fastrand::Rng) -> Position {
    (0..plies).fold(Position::empty(rules, Side::X), |position, _| {
        let children = position.moves(rules).map(|cell| position.after(rules, cell));
        let quiet: Vec<_> =
            children.filter(|it| !it.is_finished(rules) && !it.can_win_at_once(rules)).collect();
        random.choice(quiet).unwrap_or(position)
    })
}

/// The plies of the attacker's quickest win, if the side to move has this value and this role.
fn plies_of_win(value: Value, role: Role) -> Option<u32> {
    let wanted = if role == Role::Attacker { Outcome::Win } else { Outcome::Loss };
    value.plies().filter(|_| value.outcome() == wanted)
}

fn dfpn(store: &ProofStore, position: &Position, role: Role, plies: u32) -> NodeResult {
    let search = |counter: VisitCounter| {
        Dfpn::new(store, counter, Expected::Win).prove(position, role, plies)
    };
    quota(1, 20_000).run(search, |_| true)[0]
}

/// Asks df-pn under the limits on both sides of each distance, and with none.
fn check_passes(table: &Table, positions: &[Position], bytes: u64) -> usize {
    let rules = table.rules();
    let store = ProofStore::new(rules, &[], bytes);
    let mut replayed = 0;
    for position in positions {
        let value = table.value(position).unwrap();
        for role in [Role::Attacker, Role::Defender] {
            let truth = plies_of_win(value, role);
            let check_win = |plies: u32, cell: Option<Cell>| {
                let by_move =
                    cell.map(|cell| table.value(&position.after(rules, cell)).unwrap().before());
                let needed = plies_of_win(by_move.unwrap_or(value), role);
                assert!(
                    needed.is_some_and(|needed| needed <= plies),
                    "{rules} {position:?} {role:?}"
                );
                assert_eq!(cell.is_some(), role == Role::Attacker);
            };
            let around = |plies: u32| vec![UNLIMITED_PLIES, plies, plies.saturating_sub(2).max(1)];
            for limit in truth.map_or(vec![7], around) {
                let result = dfpn(&store, position, role, limit);
                if result.is_won(role) {
                    check_win(result.plies.min(limit), result.cell);
                } else if limit != UNLIMITED_PLIES && (result.is_settled() || bytes == AMPLE_BYTES)
                {
                    assert!(truth.is_none_or(|it| it > limit), "{rules} {position:?} {limit}");
                }
            }
            for found in
                store.wins_with_a_pass(&mut store.trail(), position, role).filter(|it| it.fits)
            {
                check_win(found.win.plies, found.win.cell);
                replayed += 1;
            }
        }
    }
    replayed
}

#[test]
fn passes_give_no_wrong_verdict_on_any_position_of_the_small_games() {
    let mut replayed = 0;
    for vanish in Vanish::ALL {
        for (width, height, line, total) in [
            (3, 3, 3, 6),
            (3, 3, 3, 5),
            (3, 3, 3, 4),
            (4, 2, 3, 5),
            (7, 1, 3, 4),
            (5, 2, 2, 3),
            (5, 1, 2, 2),
            (4, 3, 3, 4),
        ] {
            let rules = Rules::with_total(width, height, line, total, vanish).unwrap();
            let (table, positions) = (Solver::new(&rules).solve().unwrap(), every_position(&rules));
            replayed += check_passes(&table, &positions, AMPLE_BYTES);
            check_passes(&table, &positions[..positions.len().min(500)], THRASHING_BYTES);
        }
    }
    assert!(replayed > 0);
}

#[test]
fn passes_give_no_wrong_verdict_on_samples_of_larger_games() {
    let (mut random, mut replayed) = (fastrand::Rng::with_seed(4), 0);
    for vanish in Vanish::ALL {
        for (width, height, line, total) in
            [(4, 4, 4, 7), (4, 4, 3, 7), (5, 4, 3, 6), (4, 4, 4, 8), (4, 3, 3, 8)]
        {
            let rules = Rules::with_total(width, height, line, total, vanish).unwrap();
            let table = Solver::new(&rules).solve().unwrap();
            let is_short =
                |it: &Position| table.value(it).unwrap().plies().is_none_or(|plies| plies < 12);
            let samples = (0..1000).map(|plies| random_position(&rules, plies % 30, &mut random));
            // The replies in a lost position are where a proof against a pass is played again.
            let with_replies = samples.filter(is_short).flat_map(|position| {
                let is_lost = table.value(&position).unwrap().outcome() == Outcome::Loss;
                let replies = position.moves(&rules).filter(move |_| is_lost);
                let children: Vec<_> = replies.map(|cell| position.after(&rules, cell)).collect();
                [position].into_iter().chain(children)
            });
            replayed += check_passes(&table, &with_replies.collect::<Vec<_>>(), AMPLE_BYTES);
        }
    }
    assert!(replayed > 0);
}

fn keeping_all(width: usize, height: usize, line: usize) -> Rules {
    Rules::new(width, height, line, Keep::All, Vanish::AfterPlace).unwrap()
}

fn lasting(store: &ProofStore, position: &Position, role: Role, threads: usize) -> Proof {
    let search = |counter: VisitCounter| LastingSearch::new(store, counter).prove(position, role);
    let rounds = (8..30).map(|power| quota(threads, 1 << power).run(search, Option::is_some));
    rounds.flatten().flatten().next().unwrap()
}

/// Plain minimax: whether the attacker forces a line, from any two sets of marks.
fn attacker_wins(
    rules: &Rules,
    marks: [CellSet; 2],
    mover: Role,
    known: &mut HashMap<[CellSet; 2], bool>,
) -> bool {
    if let Some(side) = marks.iter().position(|&own| rules.board.has_line(own)) {
        return side == Role::Attacker as usize;
    }
    if let Some(&wins) = known.get(&marks) {
        return wins;
    }
    let empty = rules.board.all - marks[0] - marks[1];
    let mut results = empty.iter().map(|cell| {
        let mut after = marks;
        after[mover as usize].insert(cell);
        attacker_wins(rules, after, mover.other(), known)
    });
    let wins = match mover {
        Role::Attacker => results.any(|wins| wins),
        Role::Defender => !empty.is_empty() && results.all(|wins| wins),
    };
    known.insert(marks, wins);
    wins
}

#[test]
fn a_lasting_result_stands_when_the_side_that_fails_gets_all_cells_outside_its_zone() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut checked = [0; 2];
    for (width, height, line, plies) in
        [(6, 3, 3, 4), (9, 2, 3, 2), (5, 5, 4, 8), (8, 4, 4, 12), (6, 6, 4, 20), (8, 8, 4, 44)]
    {
        let rules = keeping_all(width, height, line);
        let store = ProofStore::new(&rules, &[], AMPLE_BYTES);
        for nth in 0..1500 {
            let position = random_position(&rules, plies + nth % 6, &mut random);
            for role in [Role::Attacker, Role::Defender] {
                let Proof { victor, zone, .. } = lasting(&store, &position, role, 1);
                let empty = rules.board.all - position.occupied();
                if (empty & zone).len() <= 10 {
                    let mut marks = store.trail().start(&position).by_role(role);
                    marks[victor.other() as usize] |= empty - zone;
                    let wins = attacker_wins(&rules, marks, role, &mut HashMap::new());
                    assert_eq!(wins, victor == Role::Attacker, "{rules} {position:?} {role:?}");
                    checked[victor as usize] += 1;
                }
            }
        }
    }
    assert!(checked.iter().all(|&count| count > 30), "{checked:?}");
}

fn check_lasting(rules: &Rules, positions: &[Position]) {
    let table = Solver::new(rules).solve().unwrap();
    let stores = [AMPLE_BYTES, THRASHING_BYTES].map(|bytes| ProofStore::new(rules, &[], bytes));
    for (nth, position) in positions.iter().enumerate() {
        for (role, store) in [Role::Attacker, Role::Defender]
            .map(|role| stores.each_ref().map(|it| (role, it)))
            .concat()
        {
            let Proof { victor, cell, .. } =
                lasting(store, position, role, if nth < 100 { 2 } else { 1 });
            let wins = victor == Role::Attacker;
            let value = table.value(position).unwrap();
            assert_eq!(wins, plies_of_win(value, role).is_some(), "{rules} {position:?} {role:?}");
            if wins == (role == Role::Attacker) {
                let cell = cell.or(position.moves(rules).next()).unwrap();
                let by_move = table.value(&position.after(rules, cell)).unwrap().before();
                assert_eq!(
                    wins,
                    plies_of_win(by_move, role).is_some(),
                    "{rules} {position:?} {cell:?}"
                );
            }
        }
    }
}

#[test]
fn the_lasting_search_is_right_on_every_position_of_the_small_games() {
    for (width, height, line) in
        [(3, 3, 3), (4, 3, 3), (6, 2, 3), (11, 1, 3), (4, 2, 2), (2, 2, 1), (6, 2, 4)]
    {
        let rules = keeping_all(width, height, line);
        check_lasting(&rules, &every_position(&rules));
    }
}

#[test]
#[ignore = "slow"]
fn the_lasting_search_is_right_on_all_of_4x4_and_on_samples_of_5x4() {
    let rules = keeping_all(4, 4, 4);
    check_lasting(&rules, &every_position(&rules));
    let (rules, mut random) = (keeping_all(5, 4, 4), fastrand::Rng::with_seed(5));
    let samples = (0..20_000).map(|plies| random_position(&rules, plies % 14, &mut random));
    check_lasting(&rules, &samples.collect::<Vec<_>>());
}

/// No table holds these games. But df-pn prunes in none of the same ways.
#[test]
fn the_lasting_search_agrees_with_dfpn_on_large_boards() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut compared = [0; 2];
    for (width, height, line, plies) in
        [(5, 5, 4, 8), (7, 4, 4, 10), (7, 7, 5, 24), (8, 8, 5, 36), (8, 8, 6, 30)]
    {
        let rules = keeping_all(width, height, line);
        let store = ProofStore::new(&rules, &[], AMPLE_BYTES);
        for nth in 0..40 {
            let position = random_position(&rules, plies + nth % 4, &mut random);
            for role in [Role::Attacker, Role::Defender] {
                let slow = dfpn(&store, &position, role, (rules.cells() - position.len()) as u32);
                if slow.is_settled() {
                    let wins = lasting(&store, &position, role, 2).victor == Role::Attacker;
                    assert_eq!(wins, slow.is_won(role), "{rules} {position:?} {role:?}");
                    compared[usize::from(wins)] += 1;
                }
            }
        }
    }
    assert!(compared.iter().all(|&count| count > 40), "{compared:?}");
}

#[test]
fn a_dropped_win_keeps_wins_from_carrying_over_only_until_the_next_game() {
    let rules = rules(4, 4, 4, 4, Vanish::AfterCheck);
    let game: Game =
        Setup::from_moves("1 2 3 4 6 5 8 7 13").game(&rules, Limits::default()).unwrap();
    let search = ProofSearch::new(&rules, THRASHING_BYTES, Workload::ManyGames);
    let stores = GameStores::new(&search, &game);
    let store = stores.without_history();
    let mut random = fastrand::Rng::with_seed(7);
    let mut trail = store.trail();
    let mut any_key = || {
        let node = trail.start(&random_position(&rules, 8, &mut random));
        store.keys.of(&trail, node).key
    };
    let won = any_key();
    store.transpositions.record_win(won, Role::Attacker, 9);
    for _ in 0..2000 {
        store.transpositions.update(any_key(), Role::Attacker, |record| record.cost = 20);
    }
    assert_eq!(store.transpositions.win(won, Role::Attacker), Some(9));
    assert!(stores.win_carries_over(Side::X, 3));

    (0..2000).for_each(|_| store.transpositions.record_win(any_key(), Role::Attacker, 9));
    assert!(!stores.win_carries_over(Side::X, 3));
    assert!(!GameStores::new(&search, &game).win_carries_over(Side::X, 3));
    drop(stores);
    assert!(GameStores::new(&search, &game).win_carries_over(Side::X, 3));
}
