//! A comparison as a table: in text, in Markdown and in CSV.

use serde_json::Value as Json;

use super::{CompareResponse, ComparedGame, Findings, FirstMoves};
use crate::analysis::Level;
use crate::game::{Outcome, Side};
use crate::teaching::words;

/// The columns of CSV. Each is a path into a row's JSON.
const CSV_COLUMNS: &str = "rules/board rules/line rules/keep rules/keep_total rules/vanish result \
    plies at_most lineless first_moves/win first_moves/draw first_moves/loss first_moves/unknown \
    with_swap play/games play/x play/o play/drawn play/capped play/a play/b play/score \
    play/median_plies play/median_range/0 play/median_range/1 play/margins/x play/margins/o \
    play/margins/drawn play/margins/score error";
const TEXT_COLUMNS: usize = 100;

impl CompareResponse {
    /// Two tables, so that each fits a terminal: one for best play, and one for the games.
    pub(super) fn text(&self) -> String {
        let as_text = |Section { caption, rows }| {
            let lines = aligned(&rows).into_iter().map(|cells| cells.join("  "));
            let lines: String = lines.map(|line| format!("{}\n", line.trim_end())).collect();
            format!("{}\n\n{lines}", textwrap::fill(&caption, TEXT_COLUMNS))
        };
        self.sections().map(as_text).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn markdown(&self) -> String {
        let as_markdown = |Section { caption, mut rows }| {
            rows.insert(1, vec!["---".to_owned(); rows[0].len()]);
            let lines: String =
                rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
            format!("{caption}\n\n{lines}")
        };
        self.sections().map(as_markdown).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn csv(&self) -> String {
        let name = |path: &str| {
            let short = path.trim_start_matches("rules/").trim_start_matches("play/");
            short.replace("range/0", "low").replace("range/1", "high").replace('/', "_")
        };
        let mut records: Vec<Vec<String>> = vec![CSV_COLUMNS.split(' ').map(name).collect()];
        for row in &self.rows {
            let json = serde_json::to_value(row).expect("it is plain data");
            let field = |path| match json.pointer(&format!("/{path}")) {
                None | Some(Json::Null) => String::new(),
                Some(Json::String(text)) => text.clone(),
                Some(other) => other.to_string(),
            };
            records.push(CSV_COLUMNS.split(' ').map(field).collect());
        }
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        records.iter().try_for_each(|it| writer.write_record(it)).expect("memory takes any write");
        drop(writer);
        String::from_utf8(bytes).expect("it was written from text")
    }

    fn sections(&self) -> impl Iterator<Item = Section> {
        let played = self.has_games().then(|| self.played_games());
        [self.best_play()].into_iter().chain(played)
    }

    pub(super) fn has_games(&self) -> bool {
        self.games > 0 && self.rows.iter().any(|row| row.findings.is_ok())
    }

    fn best_play(&self) -> Section {
        let mut rows = vec![strings(["Rules", "Best play", "With swap", "First moves"])];
        for row in &self.rows {
            let (swap, remark) = match &row.findings {
                Ok(found) => (with_swap(found), first_moves(found.first_moves)),
                Err(problem) => ("", problem.to_string()),
            };
            rows.push(vec![row.variant.name(), row.best_play(), swap.to_owned(), remark]);
        }
        let caption = "Who wins with best play. With the swap rule, the second player may take \
                       over the first move.";
        Section { caption: caption.to_owned(), rows }
    }

    fn played_games(&self) -> Section {
        let [a, b] = self.levels;
        let mut header = strings(["Rules", "X wins", "O wins", "Drawn", "Capped", "Median plies"]);
        header.extend((a != b).then(|| format!("Score of {}", a.player_name())));
        let mut rows = vec![header];
        for row in &self.rows {
            let Ok(Findings { play, .. }) = row.findings else { continue };
            let mut cells = vec![row.variant.name()];
            let counts = [play.x, play.o, play.drawn, play.capped];
            let shares = counts.into_iter().filter_map(|count| play.share(count));
            cells.extend(shares.map(|share| share.to_string()));
            cells.push(row.median_plies());
            cells.extend(play.score().filter(|_| a != b).map(|score| score.to_string()));
            rows.push(cells);
        }
        Section { caption: self.about_the_games(), rows }
    }

    pub(super) fn about_the_games(&self) -> String {
        let [a, b] = self.levels.map(Level::player_name);
        format!(
            "How {} went between {a} and {b}, who took X in turn. A game is capped, \
             and so drawn, at {}. Margins and ranges have 95% confidence.",
            words::counted(self.games.into(), "game"),
            words::plies(self.cap)
        )
    }
}

/// A table whose first row is its header.
struct Section {
    caption: String,
    rows: Vec<Vec<String>>,
}

impl ComparedGame {
    pub(super) fn best_play(&self) -> String {
        match &self.findings {
            Ok(found) if found.rules.is_lineless() => "draw: a line is impossible".to_owned(),
            Ok(found) if found.verdict.outcome().is_none() => "unknown: not settled".to_owned(),
            Ok(found) => words::verdict(found.verdict, Side::X),
            Err(_) => "impossible rules".to_owned(),
        }
    }

    /// `14 (12–17)`.
    pub(super) fn median_plies(&self) -> String {
        let play = self.findings.as_ref().map(|found| found.play).unwrap_or_default();
        match (play.median_plies, play.median_range) {
            (Some(median), Some([low, high])) => format!("{median} ({low}–{high})"),
            (median, _) => median.map(|plies| plies.to_string()).unwrap_or_default(),
        }
    }
}

pub(super) fn with_swap(found: &Findings) -> &'static str {
    match found.with_swap {
        Some(Outcome::Loss) => "second player wins",
        outcome => outcome.map_or("unknown", Outcome::name),
    }
}

/// `4 winning, 5 drawing`.
fn first_moves(FirstMoves { win, draw, loss, unknown }: FirstMoves) -> String {
    let counts = [(win, "winning"), (draw, "drawing"), (loss, "losing"), (unknown, "unknown")];
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    present.map(|(count, kind)| format!("{count} {kind}")).collect::<Vec<_>>().join(", ")
}

fn strings<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(str::to_owned).into()
}

/// Pads each cell to the widest of its column.
fn aligned(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let padded = |(cell, &width): (&String, &usize)| format!("{cell:width$}");
    rows.iter().map(|row| row.iter().zip(&widths).map(padded).collect()).collect()
}
