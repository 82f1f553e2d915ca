//! Draws the board: each mark with its age, and each move with its value.

use std::cmp::Reverse;

use arrange_line::api::MoveVerdict;
use arrange_line::{Bounds, Cell, CellNames, Estimate, Game, Keep, Outcome, Side};
use clap::builder::styling::{AnsiColor, Style};

use super::output::styled;

const CELL_WIDTH: usize = 10;
const ESTIMATES_PER_ROW: usize = 6;

/// With no `moves`, the board is drawn without values.
pub fn draw(game: &Game, moves: &[MoveVerdict], names: CellNames) -> String {
    let rules = game.rules();
    let rule = format!("+{}", format!("{}+", "-".repeat(CELL_WIDTH)).repeat(rules.width()));
    let cells: Vec<Cell> = (0..rules.cells()).filter_map(Cell::from_index).collect();
    let has_bounds = moves.iter().any(|m| m.verdict.at_most().is_some());
    let has_unknowns = moves.iter().any(|m| m.verdict.outcome().is_none());
    let mut lines = vec![rule.clone()];
    for row in cells.chunks(rules.width()) {
        let line = |text_of: &dyn Fn(Cell) -> (String, Style)| {
            let padded = row
                .iter()
                .map(|&cell| text_of(cell))
                .map(|(text, style)| styled(&format!("{text:^CELL_WIDTH$}"), style));
            format!("|{}|", padded.collect::<Vec<_>>().join("|"))
        };
        lines.push(line(&|cell| mark_or_name(game, cell, names)));
        if !moves.is_empty() {
            lines.push(line(&|cell| value(moves, cell)));
        }
        if has_bounds || has_unknowns {
            lines.push(line(&|cell| {
                (lower_bound(moves, cell).unwrap_or_default(), Style::new().dimmed())
            }));
        }
        lines.push(rule.clone());
    }
    if !moves.is_empty() {
        lines.push(format!("Values are for {}, who is to move.", game.position().turn()));
    }
    if has_bounds {
        lines.push(
            "A number with <= is a bound: the game may end sooner, but not before the one with >=."
                .to_owned(),
        );
    }
    if has_unknowns {
        lines.push(
            "An unknown move is proved not to lose within the plies after \"safe\".".to_owned(),
        );
        lines.extend(estimates(moves, names));
    }
    if rules.keep() != Keep::All && cells.iter().any(|&cell| owner(game, cell).is_some()) {
        let vanishes = cells.iter().any(|&cell| is_vanishing(game, cell));
        let star = match (vanishes, rules.keep_total()) {
            (false, _) => "",
            (true, None) => " A mark with * vanishes on its side's next move.",
            (true, Some(_)) => " A mark with * vanishes on the other side's next move.",
        };
        lines.push(format!("Age 1 is a side's newest mark.{star}"));
    }
    lines.join("\n")
}

/// The side on a cell, and the mark's age.
fn owner(game: &Game, cell: Cell) -> Option<(Side, usize)> {
    let age = |side| game.queue(side).iter().rev().position(|&marked| marked == cell);
    [Side::X, Side::O].into_iter().find_map(|side| Some((side, age(side)? + 1)))
}

fn is_vanishing(game: &Game, cell: Cell) -> bool {
    let vanishing = |side| game.position().vanishing(game.rules(), side);
    game.ending().is_none() && [Side::X, Side::O].map(vanishing).contains(&Some(cell))
}

fn mark_or_name(game: &Game, cell: Cell, names: CellNames) -> (String, Style) {
    let Some((side, age)) = owner(game, cell) else {
        return (names.name(cell), Style::new().dimmed());
    };
    let colour = if side == Side::X { AnsiColor::Cyan } else { AnsiColor::Yellow }.on_default();
    match game.rules().keep() {
        Keep::All => (side.to_string(), colour.bold()),
        _ if is_vanishing(game, cell) => (format!("{side} age {age}*"), colour),
        _ => (format!("{side} age {age}"), colour.bold()),
    }
}

fn value(moves: &[MoveVerdict], cell: Cell) -> (String, Style) {
    let Some(verdict) = moves.iter().find(|m| m.cell == cell).map(|m| m.verdict) else {
        return Default::default();
    };
    let style = match verdict.outcome() {
        Some(Outcome::Win) => AnsiColor::Green.on_default(),
        Some(Outcome::Loss) => AnsiColor::Red.on_default(),
        Some(Outcome::Draw) => Style::new(),
        None => Style::new().dimmed(),
    };
    let distance = match (verdict.plies(), verdict.at_most()) {
        (Some(plies), _) => format!(" {plies}"),
        (None, Some(bound)) => format!(" <={bound}"),
        (None, None) => String::new(),
    };
    (format!("{}{distance}", verdict.result_name()), style)
}

fn lower_bound(moves: &[MoveVerdict], cell: Cell) -> Option<String> {
    let bounds = moves.iter().find(|m| m.cell == cell)?.bounds;
    Some(match bounds.safe_for() {
        Some(Bounds::FOR_EVER) => "never lost".to_owned(),
        Some(plies) => format!("safe {plies}"),
        None => format!(">={}", bounds.at_least()?),
    })
}

/// A heading, and rows of the unknown moves with their estimates, the best first.
fn estimates(moves: &[MoveVerdict], names: CellNames) -> Vec<String> {
    let mut guesses = Vec::from_iter(moves.iter().filter_map(|m| Some((m.estimate?, m.cell))));
    guesses.sort_by_key(|&(estimate, cell)| (Reverse(estimate), cell));
    let entry = |&(estimate, cell): &(Estimate, Cell)| {
        format!("{:>5}: {:+.2}", names.name(cell), estimate.as_f64())
    };
    let rows = guesses.chunks(ESTIMATES_PER_ROW).map(|row| row.iter().map(entry).collect());
    let heading = "Estimates of the unknown moves, best first. They are guesses from -1 to 1:";
    [heading.to_owned()].into_iter().chain(rows).collect()
}
