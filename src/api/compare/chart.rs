//! A comparison as a chart: a bar for each variant, of X's wins, the draws and O's wins.

use super::tables::with_swap;
use super::{CompareResponse, ComparedGame, Findings, MatchResult};
use crate::picture::canvas::{Canvas, Font, MARGIN, Point, colour};

const WIDTH: u32 = 760;
const BAR_WIDTH: f64 = (WIDTH - 2 * MARGIN) as f64;
const BAR_HEIGHT: u32 = 18;
const GAP: u32 = 12;

impl CompareResponse {
    pub(super) fn chart(&self) -> String {
        let title = "The variants compared";
        let mut canvas = Canvas::new(WIDTH);
        canvas.paragraph(Font::HEADING, title);
        if self.has_games() {
            canvas.paragraph(Font::NOTE, &self.about_the_games());
        }
        for row in &self.rows {
            canvas.bottom += GAP;
            canvas.paragraph(Font { is_bold: true, ..Font::BODY }, &row.variant.name());
            canvas.paragraph(Font::NOTE, &self.summary(row));
            if let Ok(Findings { play, .. }) = row.findings
                && play.games > 0
            {
                draw_bar(&mut canvas, play);
            }
        }
        canvas.finish(title)
    }

    fn summary(&self, row: &ComparedGame) -> String {
        let found = match &row.findings {
            Ok(found) => found,
            Err(problem) => return format!("Impossible rules: {problem}."),
        };
        let mut text = format!("Best play: {}. With swap: {}.", row.best_play(), with_swap(found));
        let [a, b] = self.levels;
        if let Some(score) = found.play.score() {
            text += &format!(" Median plies: {}.", row.median_plies());
            text.extend((a != b).then(|| format!(" Score of {}: {score}.", a.player_name())));
        }
        text
    }
}

/// X's wins grow from the left and O's from the right. Each has a whisker for its margin.
fn draw_bar(canvas: &mut Canvas, play: MatchResult) {
    let [x, drawn, o] =
        [play.x, play.drawn, play.o].map(|count| play.share(count).expect("there were games"));
    let top = canvas.bottom;
    let across = |share: f64| f64::from(MARGIN) + BAR_WIDTH * share.clamp(0.0, 1.0);
    let parts = [
        (0.0, 1.0, colour::CELL),
        (0.0, x.measured, colour::X),
        (1.0 - o.measured, 1.0, colour::O),
    ];
    for (from, to, fill) in parts {
        let (left, width) = (across(from), across(to) - across(from));
        canvas.add(format!(
            r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="{BAR_HEIGHT}" fill="{fill}"/>"#
        ));
    }
    for (end, margin, thirds) in [(x.measured, x.margin, 1), (1.0 - o.measured, o.margin, 2)] {
        let (left, right) = (across(end - margin), across(end + margin));
        let (y, ink) = (top + BAR_HEIGHT * thirds / 3, colour::INK);
        canvas.add(format!(
            r#"<path d="M{left:.1} {y}v-3v6v-3H{right:.1}v-3v6" fill="none" stroke="{ink}"/>"#
        ));
    }
    let y = top + BAR_HEIGHT + Font::BODY.size + 2;
    let labels = [
        ("X wins", x, MARGIN, "start", colour::X),
        ("drawn", drawn, WIDTH / 2, "middle", colour::FAINT),
        ("O wins", o, WIDTH - MARGIN, "end", colour::O),
    ];
    for (name, share, x, anchor, colour) in labels {
        let font = Font { anchor, colour, ..Font::BODY };
        canvas.text(Point { x, y }, font, &format!("{name} {share}"));
    }
    canvas.bottom = y + GAP / 2;
}
