//! Values under repetition and a cap, against a search that really counts repetitions.

use arrange_line::{
    Analyst, Cell, Error, Game, Limits, Repetition, Rules, Setup, Side, Solver, Table, Value,
    Vanish,
};

use crate::reference::{self, Solution};
use crate::rules;

struct BruteForce<'a> {
    solution: &'a Solution,
    occurrences: Vec<u32>,
    ends_at: u32,
}

impl BruteForce<'_> {
    /// Moves into `state`. Does its mover win within an odd number of plies, or lose within an even?
    fn ends_within(&mut self, state: usize, plies: u32) -> bool {
        let (solution, mover_wins) = (self.solution, plies % 2 == 1);
        if solution.states[state].is_lost {
            return !mover_wins;
        }
        if plies == 0
            || self.occurrences[state] + 1 == self.ends_at
            || solution.children[state].is_empty()
        {
            return false;
        }
        self.occurrences[state] += 1;
        let mut children = solution.children[state].iter();
        let in_time = |&child: &usize| self.ends_within(child, plies - 1);
        let ends = if mover_wins { children.any(in_time) } else { children.all(in_time) };
        self.occurrences[state] -= 1;
        ends
    }

    fn move_value(&mut self, child: usize, plies_left: u32) -> Value {
        match (1..=plies_left).find(|plies| self.ends_within(child, plies - 1)) {
            Some(plies) if plies % 2 == 1 => Value::Win(plies),
            Some(plies) => Value::Loss(plies),
            None => Value::Draw,
        }
    }
}

/// A game that nobody finishes and that often replays old moves, so that its history matters.
pub fn dithering_game(
    rules: &Rules,
    limits: Limits,
    plies: usize,
    random: &mut fastrand::Rng,
) -> Game {
    let mut game = Game::new(rules, limits, Side::X);
    let period = 2 * random.usize(3..=5);
    for ply in 0..plies {
        let mut moves = game.legal_moves();
        random.shuffle(&mut moves);
        let replayed = ply
            .checked_sub(period)
            .map(|earlier| game.moves()[earlier])
            .filter(|_| random.u8(..8) > 0);
        let mut goes_on = |cell: Cell| {
            game.play(cell).is_ok() && (game.ending().is_none() || game.undo().is_none())
        };
        if !replayed.into_iter().chain(moves).any(&mut goes_on) {
            break;
        }
    }
    game
}

#[test]
fn values_match_a_search_that_counts_repetitions() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut changed_by_repetition = 0;
    for (rules, horizon) in [
        (Rules::default(), 17),
        (rules(3, 3, 3, 3, Vanish::AfterCheck), 13),
        (rules(3, 3, 3, 2, Vanish::AfterCheck), 9),
        (rules(4, 2, 3, 3, Vanish::BeforePlace), 13),
        (rules(4, 2, 3, 3, Vanish::AfterPlace), 21),
    ] {
        let (solution, table) = (reference::solve(&rules), Solver::new(&rules).solve().unwrap());
        for _ in 0..150 {
            let (ends_at, plies) = (random.u32(2..=3), random.usize(6..60));
            let repetition = Repetition::at(ends_at).unwrap();
            let played = dithering_game(&rules, Limits::new(repetition, None), plies, &mut random);
            let plies_left = if random.bool() { horizon } else { random.u32(1..horizon) };
            let limits = Limits::new(repetition, Some(played.moves().len() as u32 + plies_left));
            let mut game = Game::new(&rules, limits, Side::X);
            let mut brute = BruteForce {
                solution: &solution,
                occurrences: vec![0; solution.states.len()],
                ends_at,
            };
            let mut state = 0;
            for &cell in played.moves() {
                state = solution.children[state][game.legal_moves().binary_search(&cell).unwrap()];
                brute.occurrences[state] += 1;
                game.play(cell).unwrap();
            }

            let mut analysis = Analyst::new(&table).analyze(&game).unwrap();
            Solver::new(&rules).search().prove(&game).unwrap().confirm(&analysis).unwrap();
            analysis.moves.sort_by_key(|m| m.cell);
            for (m, &child) in analysis.moves.iter().zip(&solution.children[state]) {
                assert_eq!(m.value, brute.move_value(child, plies_left), "{game:?} {m:?}");
                changed_by_repetition += u32::from(
                    m.value != m.table_value && m.table_value.plies() <= Some(plies_left),
                );
            }
        }
    }
    assert!(changed_by_repetition > 50, "only {changed_by_repetition} moves tested the history");
}

#[test]
fn with_no_cap_the_engines_agree_and_the_main_line_keeps_its_promise() {
    let mut random = fastrand::Rng::with_seed(3);
    for rules in [
        Rules::default(),
        rules(4, 3, 3, 3, Vanish::BeforePlace),
        rules(3, 3, 3, 4, Vanish::AfterPlace),
    ] {
        let table = Solver::new(&rules).solve().unwrap();
        for _ in 0..60 {
            let limits = Limits::new(Repetition::at(random.u32(2..=3)).unwrap(), None);
            let game = dithering_game(&rules, limits, random.usize(6..200), &mut random);
            let analysis = Analyst::new(&table).analyze(&game).unwrap();
            assert_eq!(Analyst::new(&table).value(&game).unwrap(), analysis.value);
            if rules.cells() == 9 {
                Solver::new(&rules).search().prove(&game).unwrap().confirm(&analysis).unwrap();
            }
            follow_main_line(&table, game, analysis.value, &analysis.main_line);
        }
    }
}

fn follow_main_line(table: &Table, mut game: Game, value: Value, line: &[Cell]) {
    assert!(value.plies().is_none_or(|plies| plies as usize == line.len()));
    for (played, &cell) in (1..).zip(line) {
        game.play(cell).unwrap();
        let now = Analyst::new(table).value(&game).unwrap();
        assert_eq!(now.plies(), value.plies().map(|plies| plies - played), "{game:?}");
    }
}

#[test]
fn history_that_is_too_much_work_is_refused_with_a_way_out() {
    let table = Solver::new(&Rules::default()).solve().unwrap();
    let setup = Setup::from_moves("8 2 3 4 1 9 5 6 2 7 4 8 9 5 3 1 2");
    let analyze = |limits| {
        Analyst::new(&table).effort(0).analyze(&setup.game(table.rules(), limits).unwrap())
    };
    assert!(
        matches!(analyze(Limits::default()), Err(Error::TooLarge(why)) if why.contains("--repetition never"))
    );
    assert_eq!(analyze(Limits::NONE).unwrap().value, Value::Win(7));
}

#[test]
fn a_game_cannot_start_from_a_position_of_other_rules() {
    let (small, large) = (Rules::default(), rules(4, 4, 3, 3, Vanish::AfterPlace));
    let mut game = Game::new(&large, Limits::NONE, Side::X);
    game.play(Cell::from_number(16).unwrap()).unwrap();
    assert!(Game::from_position(&small, Limits::NONE, *game.position()).is_err());
}
