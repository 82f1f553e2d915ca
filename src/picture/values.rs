//! The board with the value of each move.

use super::board::{Painter, legend};
use super::canvas::{Canvas, Font, MARGIN, Point, colour};
use crate::analysis::{Assessment, MoveVerdict};
use crate::game::{Bounds, Game, Outcome, Verdict};
use crate::notation::CellNames;
use crate::teaching::words;

const CELL_SIZE: u32 = 96;
const LEAST_WIDTH: u32 = 400;

pub(crate) fn values_picture(game: &Game, assessment: &Assessment, names: CellNames) -> String {
    let painter = Painter { rules: game.rules(), names, cell_size: CELL_SIZE };
    let mut canvas = Canvas::new(LEAST_WIDTH.max(painter.width() + 2 * MARGIN));
    let headline = headline(game, assessment.verdict);
    canvas.paragraph(Font::HEADING, &headline);
    canvas.paragraph(Font::NOTE, &format!("Rules: {}", game.rules()));

    let moves = &assessment.moves;
    let origin = Point { x: (canvas.width - painter.width()) / 2, y: canvas.bottom + MARGIN / 2 };
    painter.draw(&mut canvas, origin, game.position(), |cell| {
        match moves.iter().find(|legal| legal.cell == cell).map(|legal| legal.verdict.outcome()) {
            Some(Some(Outcome::Win)) => colour::WIN_GROUND,
            Some(Some(Outcome::Loss)) => colour::LOSS_GROUND,
            _ => colour::CELL,
        }
    });
    for legal in moves {
        let holds_a_mark = game.position().occupied().contains(legal.cell);
        label(&mut canvas, painter.corner(origin, legal.cell), legal, holds_a_mark);
    }
    canvas.bottom = origin.y + painter.height() + MARGIN / 2;

    for note in notes(game, assessment) {
        canvas.paragraph(Font::NOTE, &note);
    }
    canvas.finish(&headline)
}

fn headline(game: &Game, verdict: Verdict) -> String {
    let turn = game.position().turn();
    let claim = words::verdict(verdict, turn);
    match (game.ending(), verdict.outcome()) {
        (Some(_), _) => format!("The game is over: {claim}."),
        (None, Some(_)) => format!("{turn} to move: {claim}."),
        (None, None) => format!("{turn} to move: not settled in the time allowed."),
    }
}

/// A move may take the cell of the mark that it removes, and then its label makes room.
fn label(canvas: &mut Canvas, corner: Point, legal: &MoveVerdict, holds_a_mark: bool) {
    let verdict = legal.verdict;
    let distance = match (verdict.plies(), verdict.at_most()) {
        (Some(plies), _) => format!(" {plies}"),
        (None, Some(bound)) => format!(" ≤{bound}"),
        (None, None) => String::new(),
    };
    let colour = match verdict.outcome() {
        Some(Outcome::Win) => colour::WIN,
        Some(Outcome::Loss) => colour::LOSS,
        Some(Outcome::Draw) => colour::INK,
        None => colour::FAINT,
    };
    let size = if holds_a_mark { 13 } else { 16 };
    let font = Font { size, colour, is_bold: verdict != Verdict::Unknown, anchor: "middle" };
    let baseline = if holds_a_mark { CELL_SIZE - 8 } else { (CELL_SIZE + size) / 2 - 3 };
    let point = Point { x: corner.x + CELL_SIZE / 2 - 1, y: corner.y + baseline };
    canvas.text(point, font, &format!("{}{distance}", verdict.result_name()));
    if let Some(text) = lower_bound(legal.bounds).filter(|_| !holds_a_mark) {
        canvas.text(
            Point { y: point.y + 18, ..point },
            Font { size: 13, is_bold: false, ..font },
            &text,
        );
    }
}

fn lower_bound(bounds: Bounds) -> Option<String> {
    Some(match bounds.safe_for() {
        Some(Bounds::FOR_EVER) => "never lost".to_owned(),
        Some(plies) => format!("safe {plies}"),
        None => format!("≥{}", bounds.at_least()?),
    })
}

fn notes(game: &Game, assessment: &Assessment) -> Vec<String> {
    let verdicts = || assessment.moves.iter().map(|legal| legal.verdict);
    let mut notes = Vec::new();
    if !assessment.moves.is_empty() {
        let turn = game.position().turn();
        notes.push(format!("Values are for {turn}, in plies that include the move."));
    }
    if verdicts().any(|verdict| verdict.at_most().is_some()) {
        notes.push(
            "A number with ≤ is a bound: the game may end sooner, but not before the one with ≥."
                .to_owned(),
        );
    }
    if verdicts().any(|verdict| verdict == Verdict::Unknown) {
        notes.push("An unknown move was not settled in time: it may win or draw, or lose once its safe plies are over.".to_owned());
    }
    if assessment.history_changed() {
        notes.push("The game's history or its cap on plies changed a value.".to_owned());
    }
    notes.push(legend(game.rules()));
    notes
}
