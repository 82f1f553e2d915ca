//! The text of a review: a grade for each move played.

use arrange_line::api::ReviewedMove;
use arrange_line::{Grade, Numbering, Outcome};

use super::words;

pub fn text(review: &[ReviewedMove], numbering: Numbering) -> String {
    let better = |m: &ReviewedMove| {
        let cells = words::any_of(&m.best, numbering);
        format!("{cells} ({})", words::verdict(m.best_verdict, m.side))
    };
    let name = |m: &ReviewedMove| format!("{}{}", m.side, numbering.number(m.cell));
    let mut lines = vec!["Review:".to_owned()];
    for m in review {
        let advice = match m.grade {
            None | Some(Grade::Best) => String::new(),
            Some(_) => format!("; better was {}", better(m)),
        };
        let grade = m.grade.map_or("ungraded", Grade::name);
        let verdict = words::verdict(m.verdict, m.side);
        lines.push(format!("{:>5}. {:<4} {grade:<8} {verdict}{advice}", m.ply, name(m)));
    }
    let ungraded = review.iter().filter(|m| m.grade.is_none()).count();
    lines.push(match review.iter().find(|m| m.is_decisive) {
        Some(m) => {
            let gave_up_win = m.verdict.outcome() == Some(Outcome::Draw);
            let effect = if gave_up_win { " by giving up the win" } else { "" };
            format!(
                "{} at ply {} decided the game{effect}. Better was {}.",
                name(m),
                m.ply,
                better(m)
            )
        }
        None if review.is_empty() => "No move has been played.".to_owned(),
        None if ungraded > 0 => format!(
            "The search settled too little to grade {}; --time-limit gives it longer.",
            words::counted(ungraded as u64, "move")
        ),
        None => "Neither side made a mistake.".to_owned(),
    });
    lines.join("\n")
}
