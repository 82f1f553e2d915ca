//! The computer's play, and the review.

use std::collections::HashSet;

use arrange_line::{
    Analyst, Ending, Game, Grade, Level, Limits, Position, Rules, Setup, Side, Solver, Table, Value,
};

fn table() -> Table {
    Solver::new(&Rules::default()).solve().unwrap()
}

fn game(moves: &str, limits: Limits) -> Game {
    Setup::from_moves(moves).game(&Rules::default(), limits).unwrap()
}

/// Plays `perfect` for `side` against every reply, until `stop` says that a line is done.
fn against_everything(
    analyst: Analyst,
    game: &mut Game,
    side: Side,
    stop: &mut impl FnMut(&Game) -> bool,
) {
    if stop(game) {
        return;
    }
    let is_ours = game.position().turn() == side;
    let moves = if is_ours {
        Vec::from_iter(analyst.choose(game, Level::Perfect, 0).unwrap())
    } else {
        game.legal_moves()
    };
    for cell in moves {
        game.play(cell).unwrap();
        against_everything(analyst, game, side, stop);
        game.undo();
    }
}

#[test]
fn as_x_perfect_beats_every_defence_within_13_plies() {
    let mut longest = 0;
    against_everything(
        Analyst::new(&table()),
        &mut game("", Limits::default()),
        Side::X,
        &mut |game| {
            longest = longest.max(game.moves().len());
            assert!(longest <= 13);
            assert!(
                game.ending()
                    .is_none_or(|end| end == Ending::Line && game.position().turn() == Side::O)
            );
            game.ending().is_some()
        },
    );
    assert_eq!(longest, 13);
}

/// With no repetition rule the choice depends on the position alone, so this covers every game.
#[test]
fn as_o_perfect_never_loses_after_a_corner_or_centre_opening() {
    let (table, mut seen) = (table(), HashSet::<Position>::new());
    for opening in ["1", "3", "5", "7", "9"] {
        against_everything(
            Analyst::new(&table),
            &mut game(opening, Limits::NONE),
            Side::O,
            &mut |game| {
                assert!(
                    !(game.position().is_lost() && game.position().turn() == Side::O),
                    "{game:?}"
                );
                !seen.insert(*game.position())
            },
        );
    }
    assert!(seen.len() > 1000);
}

#[test]
fn among_equal_moves_perfect_leaves_the_most_ways_to_go_wrong() {
    let ordinary = crate::rules(3, 3, 3, 5, Default::default());
    let table = Solver::new(&ordinary).solve().unwrap();
    let choice = |moves| {
        let game = Setup::from_moves(moves).game(&ordinary, Limits::default()).unwrap();
        Analyst::new(&table).choose(&game, Level::Perfect, 0).unwrap().unwrap().number()
    };
    // Every move draws. After a corner, 7 of the 8 replies lose.
    assert_eq!(choice(""), 1);
    let replies_that_lose = |moves: &str| {
        let game = Setup::from_moves(moves).game(&ordinary, Limits::default()).unwrap();
        Analyst::new(&table).moves(&game).unwrap().iter().filter(|m| m.value < Value::Draw).count()
    };
    let most = [1, 2, 4, 6, 7, 8, 9]
        .map(|cell| replies_that_lose(&format!("5 3 {cell}")))
        .into_iter()
        .max();
    assert_eq!(Some(replies_that_lose(&format!("5 3 {}", choice("5 3")))), most);
}

#[test]
fn each_level_sees_as_far_as_it_should() {
    let table = table();
    let choices = |moves, level| -> HashSet<usize> {
        let choose =
            |seed| Analyst::new(&table).choose(&game(moves, Limits::default()), level, seed);
        (0..64).map(|seed| choose(seed).unwrap().unwrap().number()).collect()
    };
    assert_eq!(choices("1 2 3 4 5 6", Level::Easy), [7].into());
    // All moves but 5 lose in 4 plies.
    assert_eq!(choices("2 1 4 8", Level::Easy).len(), 5);
    assert_eq!(choices("2 1 4 8", Level::Good), [5].into());
    // All moves but 5 lose in 8.
    assert_eq!(choices("1", Level::Good).len(), 8);
    assert_eq!(choices("1", Level::Perfect), [5].into());
}

#[test]
fn the_review_grades_each_move_and_finds_the_one_that_decided() {
    let review = Analyst::new(&table()).review(&game("8 2 3 4 1", Limits::default())).unwrap();
    let grades: Vec<_> = review.iter().map(|m| (m.grade, m.is_decisive)).collect();
    let (best, slower, mistake) =
        ((Grade::Best, false), (Grade::Slower, false), (Grade::Mistake, false));
    assert_eq!(grades, [best, slower, mistake, best, (Grade::Mistake, true)]);
    assert_eq!(review[1].best.iter().map(|cell| cell.number()).collect::<Vec<_>>(), [1, 3]);
}
