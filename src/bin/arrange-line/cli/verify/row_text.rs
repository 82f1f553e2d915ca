//! One row of `verify` in English.

use arrange_line::api::ReviewedMove;
use arrange_line::batch::{CheckedRow, Finding, PlayedMove, RowNote};
use arrange_line::{CellNames, Grade, Side};

use crate::cli::{review, words};

/// The row's lines. There are none if its claim is right and it has nothing else to show.
pub fn row(row: &CheckedRow) -> Option<String> {
    let names = row.names;
    let finding = match &row.finding {
        Ok(finding) => finding,
        Err(why) => return Some(format!("row {}: bad row: {}\n", row.number, why.message(&names))),
    };
    let has_grades = finding.played.is_some()
        || finding.review.is_some()
        || finding.notes.iter().any(|note| matches!(note, RowNote::Ungraded(_)));
    if finding.ok == Some(true) && !has_grades {
        return None;
    }
    let mut parts = Vec::new();
    if !finding.untested.is_empty() {
        parts.push(format!("could not test {}", claims(&finding.untested, finding, names)));
    }
    if finding.wrong.is_empty() {
        parts.push(truth(finding, names));
    } else {
        parts.push(format!(
            "wrong {}; right: {}",
            claims(&finding.wrong, finding, names),
            truth(finding, names)
        ));
    }
    let compared = |played| comparison(played, finding.turn, names);
    parts.extend(finding.not_best.map(compared));
    parts.extend(finding.played.map(|played| format!("move {}", compared(played))));
    parts.extend(finding.notes.iter().map(ToString::to_string));
    let review = finding.review.iter().flatten().map(|played| review_line(played, names));
    Some(format!("row {}: {}\n{}", row.number, parts.join("; "), review.collect::<String>()))
}

/// The library's parts of a claim number their cells, as JSON does. Here they have the row's names.
fn claims(parts: &[String], finding: &Finding, names: CellNames) -> String {
    let best = format!("best {}", names.join(&finding.claimed_best, " "));
    let named = parts.iter().map(|part| if part.starts_with("best ") { &best } else { part });
    Vec::from_iter(named.map(String::as_str)).join(", ")
}

fn truth(finding: &Finding, names: CellNames) -> String {
    let &Finding { turn, verdict, bounds, without_history, .. } = finding;
    let mut text = words::bounds(bounds, turn);
    if let Some(best) = finding.best.as_deref().filter(|best| !best.is_empty()) {
        text += &format!(", best is {}", words::any_of(best, names));
    }
    let has_winner = verdict.outcome().and_then(|outcome| outcome.winner(turn)).is_some();
    if finding.ok == Some(false) && has_winner {
        text += &format!(" (a {} for {turn}, who is to move)", verdict.result_name());
    }
    if verdict.contradicts(without_history) {
        let without = words::verdict(without_history, turn);
        text += &format!("; history changed the answer from \"{without}\"");
    }
    text
}

/// Such as `3 is a mistake (O wins in 4 plies)`.
fn comparison(played: PlayedMove, turn: Side, names: CellNames) -> String {
    let cell = names.name(played.cell);
    match (played.verdict, played.grade) {
        (None, _) => format!("{cell} is not a legal move"),
        (_, Some(Grade::Best)) => format!("{cell} is best"),
        (Some(verdict), grade) => {
            format!("{cell} {} ({})", is(grade), words::verdict(verdict, turn))
        }
    }
}

fn review_line(played: &ReviewedMove, names: CellNames) -> String {
    let ReviewedMove { ply, side, grade, .. } = *played;
    let mut line = format!("  ply {ply}: {side}{} {}", names.name(played.cell), is(grade));
    if grade != Some(Grade::Best) {
        line += &format!(" ({})", words::bounds(played.bounds, side));
    }
    match grade {
        Some(Grade::Best) => {}
        Some(_) => line += &format!("; better was {}", review::better(played, names)),
        None => line.extend(review::flag(played, names).map(|flag| format!("; {flag}"))),
    }
    line + "\n"
}

fn is(grade: Option<Grade>) -> &'static str {
    match grade {
        Some(Grade::Best) => "is best",
        Some(Grade::Slower) => "is slower",
        Some(_) => "is a mistake",
        None => "could not be graded",
    }
}
