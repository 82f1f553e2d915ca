//! The summary of `verify` in English.

use arrange_line::Count;
use arrange_line::api::{GradeCounts, Occurrences, PoorMove, VerifySummary};

use crate::cli::words::{self, counted};

pub fn summary(summary: &VerifySummary) -> String {
    let mut lines = vec![format!(
        "{}, {} tested: {} right, {} wrong. {}.",
        counted(summary.rows, "row"),
        counted(summary.right + summary.wrong, "claim"),
        Count(summary.right),
        Count(summary.wrong),
        counted(summary.bad, "bad row"),
    )];
    if summary.untested > 0 || summary.unknown > 0 {
        lines.push(format!(
            "The search left {} untested and {} unknown; a higher --time-limit may settle them.",
            counted(summary.untested, "claim"),
            counted(summary.unknown, "position"),
        ));
    }
    if summary.not_best.total() > 0 {
        lines.push(format!("Wrongly claimed as best: {}.", poor_grades(&summary.not_best)));
    }
    let played = Some(&summary.played).filter(|played| played.total() > 0);
    lines.extend(played.map(|counts| grades("Moves graded", counts)));
    lines.extend(summary.x_review.as_ref().map(|counts| grades("X's moves", counts)));
    lines.extend(summary.o_review.as_ref().map(|counts| grades("O's moves", counts)));
    let passed_over = summary.passed_over.iter();
    let names: Vec<&str> =
        passed_over.map(|name| if name.is_empty() { "(unnamed)" } else { name }).collect();
    if !names.is_empty() {
        lines.push(format!("Columns passed over: {}.", names.join(", ")));
    }
    lines.extend(notes(summary).iter().map(|note| format!("Note: {note}.")));
    lines.join("\n")
}

fn grades(heading: &str, counts: &GradeCounts) -> String {
    let mut text = format!("{heading}: {} best, {}", Count(counts.best), poor_grades(counts));
    if counts.unknown > 0 {
        text += &format!(", {} not graded in time", Count(counts.unknown));
    }
    text += if counts.worst.is_empty() { "." } else { ". The worst:" };
    counts.worst.iter().fold(text, |text, played| text + "\n  " + &poor_move(played))
}

fn poor_grades(counts: &GradeCounts) -> String {
    format!("{} slower, {}", Count(counts.slower), counted(counts.mistakes, "mistake"))
}

fn poor_move(played: &PoorMove) -> String {
    let PoorMove { row, side, ref name, .. } = *played;
    let ply = played.ply.map(|ply| format!(", ply {ply}")).unwrap_or_default();
    let before = words::verdict(played.best_verdict, side);
    let after = words::verdict(played.verdict, side);
    format!("row {row}{ply}: {side}{name} turned \"{before}\" into \"{after}\"")
}

/// How the file was read, where its writer might not expect it.
fn notes(summary: &VerifySummary) -> Vec<String> {
    let mut notes: Vec<String> = summary.notes.iter().map(ToString::to_string).collect();
    if let Some(rows) = rows(&summary.empty_boards) {
        let verbs = if summary.empty_boards.count == 1 {
            "has no moves and was"
        } else {
            "have no moves and were"
        };
        notes.push(format!("{rows} {verbs} read as the empty board"));
    }
    notes.extend(rows(&summary.ungraded).map(|rows| format!("the `move` of {rows} got no grade")));
    if let Some(row) = summary.doubtful_header {
        notes.push(format!(
            "row {row} was taken as the header, but also reads as a position; \
             if it is one, add --no-header"
        ));
    }
    if summary.counts_json_items {
        notes.push("rows are numbered as the items of the JSON array, from 1".to_owned());
    }
    if let Some(encoding) = &summary.encoding {
        notes.push(format!("the text was read as {encoding}; --encoding chooses another"));
    }
    if summary.not_understood == summary.rows {
        notes.push(
            "no row could be read; if the columns were misunderstood, \
             --column ROLE=COLUMNS and --no-header say what they hold"
                .to_owned(),
        );
    }
    notes
}

/// `row 4`, or `rows 4, 7, 8, 9, 12 and 30 more`.
fn rows(occurrences: &Occurrences) -> Option<String> {
    let mut numbers: Vec<String> = occurrences.first_rows.iter().map(u64::to_string).collect();
    let more = occurrences.count - numbers.len() as u64;
    if more > 0 {
        numbers.push(format!("{} more", Count(more)));
    }
    let noun = if occurrences.count == 1 { "row" } else { "rows" };
    (occurrences.count > 0).then(|| format!("{noun} {}", words::list(&numbers, "and")))
}
