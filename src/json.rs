//! The JSON that the commands and the web API share. `docs/json.md` lists the fields.

use arrange_line::{
    Analysis, Cell, Game, GradedMove, Keep, Limits, Numbering, Outcome, Position, Rules,
    SearchProof, Side, Value,
};
use serde_json::{Value as Json, json};

pub fn cells(cells: &[Cell], numbering: Numbering) -> Json {
    cells.iter().map(|&cell| numbering.number(cell)).collect()
}

/// Adds the fields of one object to another, replacing any of the same name.
pub fn extend(object: &mut Json, more: Json) {
    if let (Some(object), Json::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
}

pub fn rules(rules: &Rules) -> Json {
    let keep = match rules.keep() {
        Keep::Marks(marks) => json!(marks),
        Keep::All => json!("all"),
    };
    let board = format!("{}x{}", rules.width(), rules.height());
    json!({"board": board, "line": rules.line(), "keep": keep, "vanish": rules.vanish().to_string()})
}

pub fn repetition(limits: Limits) -> Json {
    limits.repetition.occurrence().map_or(json!("never"), |nth| json!(nth))
}

pub fn position(position: &Position, numbering: Numbering) -> Json {
    let queue = |side| cells(&position.queue(side), numbering);
    json!({"x": queue(Side::X), "o": queue(Side::O), "turn": position.turn().name()})
}

/// The object of `analyze --json`.
pub fn analysis(game: &Game, analysis: &Analysis, numbering: Numbering) -> Json {
    let moves = analysis
        .moves
        .iter()
        .map(|m| played(m.cell, m.value.outcome(), m.value.plies(), numbering));
    let mut object = outline(game, Some(analysis.value.outcome()), numbering);
    let details = json!({
        "plies": analysis.value.plies(),
        "moves": moves.collect::<Json>(),
        "recommended": analysis.recommended.map(|cell| numbering.number(cell)),
        "main_line": cells(&analysis.main_line, numbering),
        "history_changed": analysis.history_changed(),
    });
    extend(&mut object, details);
    object
}

/// The same fields from the search alone, which knows no distances and so no best move.
pub fn search(
    game: &Game,
    proof: &SearchProof,
    history_changed: bool,
    numbering: Numbering,
) -> Json {
    let moves = proof.moves.iter().map(|&(cell, outcome)| played(cell, outcome, None, numbering));
    let mut object = outline(game, Some(proof.outcome), numbering);
    let plies = game.position().is_lost().then_some(0);
    extend(
        &mut object,
        json!({"plies": plies, "moves": moves.collect::<Json>(), "history_changed": history_changed}),
    );
    object
}

/// The same fields for a grid, with the value of each order of its marks. There is at least one.
pub fn orders(
    rules: &Rules,
    limits: Limits,
    orders: &[(Position, Outcome, Option<u32>)],
    numbering: Numbering,
) -> Json {
    let (first, outcome, plies) = orders[0];
    let outcome = orders.iter().all(|order| order.1 == outcome).then_some(outcome);
    let plies = plies.filter(|_| orders.iter().all(|order| order.2 == plies));
    let game = Game::from_position(rules, limits, first).expect("an order is of its grid's rules");
    let mut object = outline(&game, outcome, numbering);
    extend(&mut object, json!({"x": null, "o": null, "plies": plies}));
    let order = |(position, outcome, plies): &(Position, Outcome, Option<u32>)| {
        let queue = |side| cells(&position.queue(side), numbering);
        json!({"x": queue(Side::X), "o": queue(Side::O), "result": outcome.name(), "plies": plies})
    };
    object["orders"] = orders.iter().map(order).collect();
    object
}

pub fn review(review: &[GradedMove], numbering: Numbering) -> Json {
    let value = |value: Value| json!({"result": value.outcome().name(), "plies": value.plies()});
    let graded = |m: &GradedMove| {
        json!({
            "ply": m.ply,
            "cell": numbering.number(m.cell),
            "grade": m.grade.name(),
            "best": cells(&m.best, numbering),
            "side": m.side.name(),
            "value": value(m.value),
            "best_value": value(m.best_value),
            "decisive": m.is_decisive,
        })
    };
    review.iter().map(graded).collect()
}

fn played(cell: Cell, outcome: Outcome, plies: Option<u32>, numbering: Numbering) -> Json {
    json!({"cell": numbering.number(cell), "result": outcome.name(), "plies": plies})
}

/// Every field, in order, with nothing yet known about the moves.
fn outline(game: &Game, outcome: Option<Outcome>, numbering: Numbering) -> Json {
    let (turn, limits) = (game.position().turn(), game.limits());
    json!({
        "x": cells(&game.queue(Side::X), numbering),
        "o": cells(&game.queue(Side::O), numbering),
        "turn": turn.name(),
        "result": outcome.map(Outcome::name),
        "plies": null,
        "winner": outcome.and_then(|outcome| outcome.winner(turn)).map(Side::name),
        "ended_by": game.ending().map(|ending| ending.name()),
        "moves": [],
        "recommended": null,
        "main_line": [],
        "repetition": repetition(limits),
        "max_plies": limits.max_plies,
        "history_changed": false,
        "rules": rules(game.rules()),
    })
}
