//! Values and verdicts in English.

use arrange_line::{
    Analysis, Cell, Count, Ending, Game, Grade, GradedMove, Numbering, Outcome, Rules, Side, Value,
};

pub fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// `1 row` or `2,048 rows`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", Count(count), if count == 1 { "" } else { "s" })
}

/// `a win for X` or `a draw`.
pub fn result(winner: Option<Side>) -> String {
    winner.map_or("a draw".to_owned(), |side| format!("a win for {side}"))
}

/// `X wins in 13 plies`, `X wins` or `draw`, for an outcome of the side `turn`.
pub fn outcome(outcome: Outcome, distance: Option<u32>, turn: Side) -> String {
    match (outcome.winner(turn), distance) {
        (None, _) => "draw".to_owned(),
        (Some(side), None) => format!("{side} wins"),
        (Some(side), Some(0)) => format!("{side} has won"),
        (Some(side), Some(distance)) => format!("{side} wins in {}", plies(distance)),
    }
}

pub fn value(value: Value, turn: Side) -> String {
    outcome(value.outcome(), value.plies(), turn)
}

/// `1, 2 or 3`.
pub fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

pub fn any_of(cells: &[Cell], numbering: Numbering) -> String {
    list(&cells.iter().map(|&cell| numbering.number(cell).to_string()).collect::<Vec<_>>(), "or")
}

pub fn ending(game: &Game, ending: Ending) -> String {
    match ending {
        Ending::Line => format!("{} has won.", game.position().turn().other()),
        Ending::Repetition => "The game is drawn by repetition.".to_owned(),
        Ending::MaxPlies => "The game is drawn: it has reached --max-plies.".to_owned(),
        _ => "The game is drawn: the board is full.".to_owned(),
    }
}

/// A move with its outcome, and its distance where that is known.
pub type Verdict = (Cell, Outcome, Option<u32>);

pub fn verdicts(analysis: &Analysis) -> Vec<Verdict> {
    analysis.moves.iter().map(|m| (m.cell, m.value.outcome(), m.value.plies())).collect()
}

/// One sentence on who wins and how. `moves` is best first.
pub fn headline(game: &Game, moves: &[Verdict], numbering: Numbering) -> String {
    let turn = game.position().turn();
    let &[(_, best, distance), ..] = moves else {
        return game.ending().map(|end| ending(game, end)).unwrap_or_default();
    };
    let best_moves: Vec<Cell> =
        moves.iter().filter(|m| (m.1, m.2) == (best, distance)).map(|m| m.0).collect();
    let (who_wins, cells) = (outcome(best, distance, turn), any_of(&best_moves, numbering));
    let is_start = moves.len() == game.rules().cells();
    match best {
        Outcome::Loss => format!("{who_wins}, whatever {turn} plays."),
        Outcome::Draw if best_moves.len() == moves.len() => {
            format!("A draw, whatever {turn} plays.")
        }
        Outcome::Draw => format!("A draw, if {turn} plays {cells}."),
        Outcome::Win if best_moves.len() == moves.len() => format!("{who_wins}, with any move."),
        Outcome::Win => match by_kind_of_cell(game.rules(), moves).filter(|_| is_start) {
            Some(how) => format!("{who_wins}, by opening {how}."),
            None => format!("{who_wins}, by playing {cells}."),
        },
    }
}

/// `on an edge; corner and centre draw`, on a board whose cells come in just those three kinds.
fn by_kind_of_cell(rules: &Rules, moves: &[Verdict]) -> Option<String> {
    if (rules.width(), rules.height()) != (3, 3) {
        return None;
    }
    let kinds =
        [(0, "corner", "in a corner"), (1, "edge", "on an edge"), (4, "centre", "in the centre")];
    let verdict = |index| moves.iter().find(|m| m.0.index() == index).map(|m| (m.1, m.2));
    let (best, rest): (Vec<_>, Vec<_>) =
        kinds.iter().partition(|kind| verdict(kind.0) == Some((moves[0].1, moves[0].2)));
    let mut parts = vec![list(
        &best.iter().map(|kind: &&(_, _, &str)| kind.2.to_owned()).collect::<Vec<_>>(),
        "or",
    )];
    for (outcome, one, many) in [
        (Outcome::Win, "wins later", "win later"),
        (Outcome::Draw, "draws", "draw"),
        (Outcome::Loss, "loses", "lose"),
    ] {
        let alike =
            rest.iter().filter(|kind| verdict(kind.0).is_some_and(|found| found.0 == outcome));
        let names: Vec<String> = alike.map(|kind| kind.1.to_owned()).collect();
        if !names.is_empty() {
            parts.push(format!(
                "{} {}",
                list(&names, "and"),
                if names.len() == 1 { one } else { many }
            ));
        }
    }
    Some(parts.join("; "))
}

pub fn main_line(game: &Game, analysis: &Analysis, numbering: Numbering) -> Option<String> {
    let (mut end, mut side, mut moves) = (game.clone(), game.position().turn(), Vec::new());
    for &cell in &analysis.main_line {
        moves.push(format!("{side}{}", numbering.number(cell)));
        side = side.other();
        end.play(cell).ok()?;
    }
    let repeats = matches!(end.ending(), None | Some(Ending::Repetition));
    let tail = if repeats { ", and the position repeats" } else { "" };
    (!moves.is_empty()).then(|| format!("Main line: {}{tail}", moves.join(" ")))
}

/// Says what history or the cap changed, if anything.
pub fn history(game: &Game, analysis: &Analysis, numbering: Numbering) -> Option<String> {
    let turn = game.position().turn();
    let change = |what: String, now, without| {
        (now != without).then(|| {
            format!("  {what}: {}, instead of \"{}\"", value(now, turn), value(without, turn))
        })
    };
    let moves = analysis
        .moves
        .iter()
        .map(|m| change(format!("move {}", numbering.number(m.cell)), m.value, m.table_value));
    let position = change("the position".to_owned(), analysis.value, analysis.table_value);
    let changes: Vec<String> = [position].into_iter().chain(moves).flatten().collect();
    let limits = game.limits();
    let cap = limits.max_plies.map(|cap| format!(" --max-plies {cap}")).unwrap_or_default();
    let heading =
        format!("History changed the answer, under --repetition {}{cap}:", limits.repetition);
    (!changes.is_empty()).then(|| format!("{heading}\n{}", changes.join("\n")))
}

pub fn review(review: &[GradedMove], numbering: Numbering) -> String {
    let better = |m: &GradedMove| {
        format!("{} ({})", any_of(&m.best, numbering), value(m.best_value, m.side))
    };
    let name = |m: &GradedMove| format!("{}{}", m.side, numbering.number(m.cell));
    let mut lines = vec!["Review:".to_owned()];
    for m in review {
        let advice = if m.grade == Grade::Best {
            String::new()
        } else {
            format!("; better was {}", better(m))
        };
        lines.push(format!(
            "{:>5}. {:<4} {:<8} {}{advice}",
            m.ply,
            name(m),
            m.grade.name(),
            value(m.value, m.side)
        ));
    }
    lines.push(match review.iter().find(|m| m.is_decisive) {
        Some(m) => {
            let effect = if m.value == Value::Draw { " by giving up the win" } else { "" };
            format!(
                "{} at ply {} decided the game{effect}. Better was {}.",
                name(m),
                m.ply,
                better(m)
            )
        }
        None if review.is_empty() => "No move has been played.".to_owned(),
        None => "Neither side made a mistake.".to_owned(),
    });
    lines.join("\n")
}

/// Joins the parts that are there, with an empty line between them.
pub fn paragraphs(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
