use super::*;
use crate::api::Options;
use crate::game::{Rules, Side};

fn session() -> Session {
    Session::new(&Rules::default(), Options::default())
}

fn one_position(x: &[i8], o: &[i8]) -> PositionBatch {
    PositionBatch::new(x.to_vec(), o.to_vec(), vec![Side::X], Numbering::FromOne).unwrap()
}

#[test]
fn a_position_has_the_value_of_its_best_move() {
    let session = session();
    let batch = one_position(&[2, 4, 0], &[1, 8, -1, -1]);
    let values = session.values(&batch, &()).unwrap();
    assert_eq!(values, ValueArrays { results: vec![1], plies: vec![5] });

    let moves = session.move_values(&batch, &()).unwrap();
    assert_eq!(moves.results[..5], [ILLEGAL, ILLEGAL, -1, ILLEGAL, 1]);
    assert_eq!(moves.plies[..5], [NO_PLIES, NO_PLIES, 4, NO_PLIES, 5]);
}

#[test]
fn a_sample_has_the_same_values_in_either_numbering_and_stops_at_the_whole_game() {
    let session = session();
    let values = |numbering| {
        let batch = session.sample(usize::MAX, 7, numbering, &()).unwrap();
        session.values(&batch, &()).unwrap()
    };
    let from_one = values(Numbering::FromOne);
    assert_eq!(from_one.results.len(), 116_074);
    assert_eq!(from_one, values(Numbering::FromZero));
}

#[test]
fn a_bad_row_is_named_before_anything_is_solved() {
    let session = session();
    let refusal = |x, o| session.values(&one_position(x, o), &()).unwrap_err().to_string();
    assert_eq!(refusal(&[10], &[1]), "at index 0, X's queue: the board has cells 1 to 9");
    assert!(refusal(&[2, 4], &[0, 8]).contains("count from 0"));
    assert!(refusal(&[2], &[2]).contains("share a cell"));
    assert!(refusal(&[2; 100], &[1]).contains("share a cell"));
    assert!(!session.has_table());
}
