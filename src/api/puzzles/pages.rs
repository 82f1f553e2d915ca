//! Puzzles as plain text, as CSV and as a sheet to print.

use super::PuzzlesResponse;
use crate::game::{Cell, Keep, Side, Vanish};
use crate::picture::{legend, position_picture};
use crate::teaching::puzzles::Puzzle;
use crate::teaching::words;

const COLUMNS: usize = 100;

impl PuzzlesResponse {
    pub(super) fn text(&self) -> String {
        let mut blocks =
            vec![format!("Rules: {}", self.rules), textwrap::fill(&self.task(), COLUMNS)];
        for (number, Puzzle { position, .. }) in (1..).zip(&self.puzzles) {
            let board = words::text_board(&self.rules, position, self.numbering.into());
            blocks.push(format!("Puzzle {number}: {} to move\n{board}", position.turn()));
        }
        if !self.puzzles.is_empty() {
            let numbered = (1..).zip(&self.puzzles);
            let answers: String = numbered
                .map(|(number, puzzle)| format!("\n{number}. {}", self.answer(puzzle)))
                .collect();
            blocks.push(format!("Answers{answers}"));
        }
        blocks.join("\n\n") + "\n"
    }

    /// No field ever needs quotes.
    pub(super) fn csv(&self) -> String {
        let cells = |cells: &[Cell]| self.numbering.join(cells, " ");
        let mut text = "x,o,turn,plies,best,line,moves\n".to_owned();
        for Puzzle { position, moves, line } in &self.puzzles {
            let fields = [
                cells(&position.queue(Side::X)),
                cells(&position.queue(Side::O)),
                position.turn().name().to_owned(),
                self.plies.to_string(),
                cells(&line[..1]),
                cells(line),
                cells(moves),
            ];
            text += &(fields.join(",") + "\n");
        }
        text
    }

    pub(super) fn sheet(&self) -> String {
        let mut figures = String::new();
        let mut answers = String::new();
        for (number, puzzle) in (1..).zip(&self.puzzles) {
            let turn = puzzle.position.turn();
            let picture = position_picture(&self.rules, &puzzle.position, self.numbering.into());
            figures += &format!(
                "<figure>\n<figcaption><b>{number}.</b> {turn} to move</figcaption>\n{picture}</figure>\n"
            );
            answers += &format!("<li>{}</li>\n", self.answer(puzzle));
        }
        format!(
            include_str!("sheet.html"),
            title = format_args!("Win in {}", words::counted(self.own_moves() as u64, "move")),
            style = include_str!("sheet.css"),
            rules = self.rules_in_words(),
            task = self.task(),
            legend = legend(&self.rules),
            figures = figures,
            answers = answers,
        )
    }

    fn own_moves(&self) -> usize {
        self.plies.div_ceil(2) as usize
    }

    fn task(&self) -> String {
        let plies = words::plies(self.plies);
        if self.puzzles.is_empty() {
            return format!("There is no puzzle to show with a win in {plies}.");
        }
        let moves = words::counted(self.own_moves() as u64, "move");
        format!(
            "In each puzzle, only one move wins. Find it. Against the best defence, the win takes \
             {moves} of your own ({plies})."
        )
    }

    /// The winning move, and then the line.
    fn answer(&self, puzzle: &Puzzle) -> String {
        let turn = puzzle.position.turn();
        let best = words::moves(&puzzle.line[..1], turn, self.numbering.into());
        match &puzzle.line[1..] {
            [] => best,
            rest => {
                format!("{best}, then {}", words::moves(rest, turn.other(), self.numbering.into()))
            }
        }
    }

    /// Whoever holds the sheet may never have seen the program.
    fn rules_in_words(&self) -> String {
        let rules = &self.rules;
        let aim = format!(
            "X and O take turns to mark an empty cell, and {} in a row, column or diagonal win.",
            rules.line()
        );
        let limit = match (rules.keep_total(), rules.keep()) {
            (_, Keep::All) => return aim,
            (Some(total), _) => format!("The board keeps {}", words::counted(total as u64, "mark")),
            (None, Keep::Marks(keep)) => {
                format!("Each side keeps {}", words::counted(keep as u64, "mark"))
            }
        };
        let moment = match rules.vanish() {
            Vanish::AfterPlace => "after the new mark is placed, but before a line counts",
            Vanish::BeforePlace => {
                "before the new mark is placed, so its cell may be taken at once"
            }
            Vanish::AfterCheck => "after the new mark is placed and any line has counted",
        };
        format!("{aim} {limit}. Beyond that, the oldest vanishes {moment}.")
    }
}
