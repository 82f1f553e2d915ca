//! The text for a grid without ages, which is valued once for each order of its marks.

use arrange_line::api::{AnalyzeResponse, OrderVerdict};
use arrange_line::{Count, Outcome, Side, Verdict};

use super::{output, words};

pub fn text(response: &AnalyzeResponse) -> String {
    let turn = response.game.position().turn();
    let line = |order: &OrderVerdict| {
        let position = response.cell_names().flags(&order.position);
        format!("  {position}  {}", words::bounds(order.bounds, turn))
    };
    let lines: Vec<String> = response.orders.iter().map(line).collect();
    format!(
        "Rules: {}\n\n{}\n\nOldest mark first:\n{}",
        response.game.rules(),
        output::bold(&headline(&response.verdicts(), turn)),
        lines.join("\n")
    )
}

fn headline(verdicts: &[Verdict], turn: Side) -> String {
    let orders = Count(verdicts.len() as u64);
    let count = |outcome| verdicts.iter().filter(|verdict| verdict.outcome() == outcome).count();
    let first = verdicts[0];
    if let Some(outcome) = first.outcome().filter(|&outcome| count(Some(outcome)) == verdicts.len())
    {
        let shared = match verdicts.iter().all(|&verdict| verdict == first) {
            true => words::verdict(first, turn),
            false => words::outcome(outcome, turn),
        };
        return format!("All {orders} orders of age agree: {shared}.");
    }
    let kinds = [
        (Outcome::Win, "win", "wins"),
        (Outcome::Loss, "loss", "losses"),
        (Outcome::Draw, "draw", "draws"),
    ];
    let mut counts = Vec::from(kinds.map(|(kind, one, many)| match count(Some(kind)) {
        1 => format!("1 {one}"),
        several => format!("{several} {many}"),
    }));
    counts.extend((count(None) > 0).then(|| format!("{} unknown", count(None))));
    let known_kinds = kinds.iter().filter(|(kind, ..)| count(Some(*kind)) > 0).count();
    let opening = match known_kinds {
        0 | 1 => "Not every order was settled in the time allowed",
        _ => "The value depends on the ages",
    };
    format!("{opening}. For {turn}, the {orders} orders give {}.", words::list(&counts, "and"))
}
