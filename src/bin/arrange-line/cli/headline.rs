//! Who wins and how, in a sentence or two.

use arrange_line::api::{Assessment, MoveVerdict};
use arrange_line::{Bounds, Cell, CellNames, Game, Outcome, Rules, Side, Verdict};

use super::words;

pub fn text(game: &Game, assessment: &Assessment, names: CellNames) -> String {
    if let Some(ending) = game.ending() {
        return words::ending(game, ending);
    }
    let turn = game.position().turn();
    let moves = &assessment.moves;
    if game.rules().is_lineless() {
        return format!("A draw: no line can ever be made, as {}.", why_lineless(game.rules()));
    }
    let Some(outcome) = assessment.verdict.outcome() else {
        return unknown(assessment, turn, names);
    };
    let best: Vec<Cell> =
        moves.iter().filter(|m| m.verdict == moves[0].verdict).map(|m| m.cell).collect();
    let who_wins = words::verdict(assessment.verdict, turn);
    let cells = words::any_of(&best, names);
    let all_are_best = best.len() == moves.len();
    let has_unknown_moves = moves.iter().any(|m| m.verdict == Verdict::Unknown);
    let sentence = match outcome {
        Outcome::Loss => format!("{who_wins}, whatever {turn} plays."),
        Outcome::Draw if all_are_best => format!("A draw, whatever {turn} plays."),
        Outcome::Draw if has_unknown_moves => {
            format!(
                "A draw. {turn} holds it with {cells}, and perhaps with a move that is still unknown."
            )
        }
        Outcome::Draw => format!("A draw, if {turn} plays {cells}."),
        Outcome::Win if all_are_best => format!("{who_wins}, with any move."),
        Outcome::Win => match opening_by_kind(game.rules(), moves) {
            Some(how) => format!("{who_wins}, by opening {how}."),
            None => format!("{who_wins}, by playing {cells}."),
        },
    };
    match assessment.bounds.at_least() {
        Some(least) => format!("{sentence} It takes at least {}.", words::plies(least)),
        None => sentence,
    }
}

fn unknown(assessment: &Assessment, turn: Side, names: CellNames) -> String {
    let safety = match assessment.bounds.safe_for() {
        Some(Bounds::FOR_EVER) => "cannot lose".to_owned(),
        plies => format!("does not lose within {}", words::plies(plies.unwrap_or(0))),
    };
    let advice = assessment.recommended.map(|choice| {
        let cell = names.name(choice.cell);
        match choice.verdict.outcome() {
            Some(_) => format!(" {turn} has at least a draw, by playing {cell}."),
            None if assessment.moves.len() == 1 => format!(" The only move is {cell}."),
            None if choice.is_proven => format!(" Every move but {cell} loses."),
            None => format!(" The best estimate for {turn} is {cell}."),
        }
    });
    format!(
        "Unknown: not settled in the time allowed. {turn} {safety}.{}",
        advice.unwrap_or_default()
    )
}

fn why_lineless(rules: &Rules) -> String {
    let line = rules.line();
    match line > rules.width().max(rules.height()) {
        true => format!("a line of {line} does not fit the board"),
        false => format!("neither side ever holds {line} marks"),
    }
}

/// The cells of the 3x3 board that are alike under symmetry.
struct KindOfCell {
    example_index: usize,
    name: &'static str,
    place: &'static str,
}

const KINDS: [KindOfCell; 3] = [
    KindOfCell { example_index: 0, name: "corner", place: "in a corner" },
    KindOfCell { example_index: 1, name: "edge", place: "on an edge" },
    KindOfCell { example_index: 4, name: "centre", place: "in the centre" },
];

/// `on an edge; corner and centre draw`, if every cell of a 3x3 board is a legal move.
fn opening_by_kind(rules: &Rules, moves: &[MoveVerdict]) -> Option<String> {
    if (rules.width(), rules.height(), moves.len()) != (3, 3, 9) {
        return None;
    }
    let verdict = |kind: &KindOfCell| {
        moves.iter().find(|m| m.cell.index() == kind.example_index).map(|m| m.verdict)
    };
    let (best, rest): (Vec<_>, Vec<_>) =
        KINDS.iter().partition(|kind| verdict(kind) == Some(moves[0].verdict));
    let places: Vec<String> = best.iter().map(|kind| kind.place.to_owned()).collect();
    let mut parts = vec![words::list(&places, "or")];
    // A bound does not say that the other wins are slower.
    let [wins, win] = match moves.iter().all(|m| m.verdict.at_most().is_none()) {
        true => ["wins later", "win later"],
        false => ["wins too", "win too"],
    };
    for (outcome, one, many) in [
        (Outcome::Win, wins, win),
        (Outcome::Draw, "draws", "draw"),
        (Outcome::Loss, "loses", "lose"),
    ] {
        let has_outcome = |kind: &KindOfCell| verdict(kind)?.outcome().filter(|&o| o == outcome);
        let alike = rest.iter().filter(|kind| has_outcome(kind).is_some());
        let names: Vec<String> = alike.map(|kind| kind.name.to_owned()).collect();
        match names.len() {
            0 => {}
            1 => parts.push(format!("{} {one}", names[0])),
            _ => parts.push(format!("{} {many}", words::list(&names, "and"))),
        }
    }
    Some(parts.join("; "))
}
