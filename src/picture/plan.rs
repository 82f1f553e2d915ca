//! A plan, with a board for each move of the winner.

use super::board::{Painter, legend};
use super::canvas::{Canvas, Font, MARGIN, Point, colour};
use crate::game::{Cell, CellSet, Position};
use crate::teaching::strategy::{English, Reason, Step};
use crate::teaching::words;

const PAGE_WIDTH: u32 = 820;
const CAPTION_HEIGHT: u32 = 22;

/// One board of a step.
struct Frame {
    position: Position,
    caption: String,
    played: Option<Cell>,
    /// The cells on which the winner threatens a line, or those of the line itself.
    winning: CellSet,
}

/// The whole strategy, with all its words.
pub(crate) fn plan_picture(english: &English) -> String {
    let game = &english.strategy.game;
    let steps = &english.strategy.plan.steps;
    let painter = Painter::small(game.rules(), english.names);
    let mut canvas = Canvas::new(PAGE_WIDTH.max(painter.width() + 2 * MARGIN));
    canvas.paragraph(Font::HEADING, &english.headline());
    canvas.paragraph(Font::NOTE, &format!("Rules: {}", game.rules()));
    for sentence in english.introduction() {
        canvas.paragraph(Font::BODY, &sentence);
    }
    canvas.paragraph(Font::NOTE, &legend(game.rules()));
    if steps.is_empty() {
        draw_frames(&mut canvas, painter, &[still(*game.position())]);
    } else {
        canvas.paragraph(Font::NOTE, English::COLOURS);
    }
    for (index, step) in steps.iter().enumerate() {
        canvas.bottom += 2 * MARGIN;
        canvas.paragraph(Font::HEADING, &english.heading(index));
        draw_frames(&mut canvas, painter, &frames(english, step));
        for line in english.lines(step) {
            canvas.paragraph(Font::BODY, &line);
        }
    }
    canvas.finish(&english.headline())
}

/// The boards of one step.
pub(crate) fn step_picture(english: &English, index: usize) -> String {
    let painter = Painter::small(english.strategy.game.rules(), english.names);
    let frames = frames(english, &english.strategy.plan.steps[index]);
    let across = boards_across(painter, PAGE_WIDTH).min(frames.len()) as u32;
    let mut canvas = Canvas::new(MARGIN + across * (painter.width() + MARGIN));
    draw_frames(&mut canvas, painter, &frames);
    canvas.finish(&english.heading(index))
}

fn frames(english: &English, step: &Step) -> Vec<Frame> {
    let rules = english.strategy.game.rules();
    if step.moves.is_empty() {
        return vec![still(step.position)];
    }
    let mut frames = Vec::new();
    let mut position = step.position;
    let mut last_reply = step.path.last().copied();
    for planned in &step.moves {
        let shown: Vec<Cell> = last_reply.into_iter().chain([planned.cell]).collect();
        let first = position.turn().after(shown.len() - 1);
        let caption = words::moves(&shown, first, english.names);
        position = position.after(rules, planned.cell);
        let winning = planned.reasons.iter().find_map(|reason| match reason {
            Reason::Line(cells) | Reason::Threat(cells) => Some(*cells),
            Reason::Unblockable(cell) => Some(CellSet::only(*cell)),
            _ => None,
        });
        let played = Some(planned.cell);
        frames.push(Frame { position, caption, played, winning: winning.unwrap_or_default() });
        last_reply = planned.forced_reply;
        if let Some(reply) = last_reply {
            position = position.after(rules, reply);
        }
    }
    frames
}

fn still(position: Position) -> Frame {
    Frame { position, caption: String::new(), played: None, winning: CellSet::EMPTY }
}

fn boards_across(painter: Painter, width: u32) -> usize {
    ((width - MARGIN) / (painter.width() + MARGIN)).max(1) as usize
}

fn draw_frames(canvas: &mut Canvas, painter: Painter, frames: &[Frame]) {
    for row in frames.chunks(boards_across(painter, canvas.width)) {
        for (column, frame) in (0..).zip(row) {
            let origin =
                Point { x: MARGIN + column * (painter.width() + MARGIN), y: canvas.bottom };
            painter.draw(canvas, origin, &frame.position, |cell| {
                if frame.played == Some(cell) {
                    colour::MOVE_GROUND
                } else if frame.winning.contains(cell) {
                    colour::WIN_GROUND
                } else {
                    colour::CELL
                }
            });
            let below = Point {
                x: origin.x + painter.width() / 2,
                y: origin.y + painter.height() + Font::NOTE.size + 1,
            };
            canvas.text(below, Font { anchor: "middle", ..Font::NOTE }, &frame.caption);
        }
        canvas.bottom += painter.height() + CAPTION_HEIGHT;
    }
}
