//! The text of a review: a grade or a flag for each move played, and the game's lesson.

use arrange_line::api::ReviewedMove;
use arrange_line::{CellNames, Grade, Outcome};

use super::words;

pub fn text(review: &[ReviewedMove], names: CellNames) -> String {
    let mut lines = vec!["Review:".to_owned()];
    for m in review {
        let label = match m.grade {
            Some(grade) => grade.name(),
            None if m.alternative.is_some() => "flagged",
            None => "ungraded",
        };
        let value = words::bounds(m.bounds, m.side);
        let comment = match m.grade {
            None => flag(m, names).unwrap_or(value),
            Some(Grade::Best) => value,
            Some(_) => format!("{value}; better was {}", better(m, names)),
        };
        lines.push(format!("{:>5}. {:<4} {label:<8} {comment}", m.ply, name(m, names)));
    }
    let ungraded = review.iter().filter(|m| m.grade.is_none()).count();
    lines.extend(lesson(review, names));
    if review.is_empty() {
        lines.push("No move has been played.".to_owned());
    } else if ungraded > 0 {
        lines.push(format!(
            "The search settled too little to grade {}; --time-limit gives it longer.",
            words::counted(ungraded as u64, "move")
        ));
    } else if review.iter().all(|m| m.grade != Some(Grade::Mistake)) {
        lines.push("Neither side made a mistake.".to_owned());
    }
    lines.join("\n")
}

/// Says no more of a missed win or an allowed loss than is proved.
pub fn flag(m: &ReviewedMove, names: CellNames) -> Option<String> {
    let (played, other) = (name(m, names), names.name(m.alternative?));
    if m.missed_win {
        let win = words::verdict(m.best_verdict, m.side);
        return Some(format!(
            "{played} is not proved to win; a proved win was there at {other} ({win})"
        ));
    }
    let when = match m.verdict.plies() {
        Some(2) => return Some(format!("{played} loses in 2; {other} would have blocked")),
        Some(plies) => format!("in {plies}"),
        None => format!("within {}", m.verdict.at_most()?),
    };
    let safety = words::safety(m.best_bounds.safe_for().unwrap_or(0));
    Some(format!("{played} loses {when}; {other} was {safety}, and is not proved to lose"))
}

/// The other moves that make a graded one slower or a mistake, and what they are worth.
pub fn better(m: &ReviewedMove, names: CellNames) -> String {
    format!("{} ({})", words::any_of(&m.best, names), words::bounds(m.best_bounds, m.side))
}

/// The mistake that decided the game, or else the last move that is known to have let something go.
fn lesson(review: &[ReviewedMove], names: CellNames) -> Option<String> {
    let m = review.iter().rev().find(|m| m.missed_win || m.allowed_loss)?;
    let (played, ply) = (name(m, names), m.ply);
    if m.grade.is_none() {
        return Some(format!("The last flagged move was at ply {ply}: {}.", flag(m, names)?));
    }
    let effect = match m.verdict.outcome() {
        _ if !m.is_decisive => "was the last proved mistake",
        Some(Outcome::Draw) => "decided the game by giving up the win",
        _ => "decided the game",
    };
    Some(format!("{played} at ply {ply} {effect}. Better was {}.", better(m, names)))
}

fn name(m: &ReviewedMove, names: CellNames) -> String {
    format!("{}{}", m.side, names.name(m.cell))
}
