//! `lookahead`: what a depth limit can and cannot tell.

use anyhow::Result;
use arrange_line::{Count, Limits, Outcome, Pruning};
use serde_json::json;

use super::args::PositionArgs;
use super::{Context, Status, words};

/// Run plain minimax to a fixed depth, with no table and no repetition rule
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line lookahead --plies 12
  arrange-line lookahead --plies 13 --prune parent
  arrange-line lookahead --keep all 5 8")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How far to look, the move itself included; optional only where no mark vanishes
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
    /// none, parent (the shallow pruning of many hobby programs) or alpha-beta
    #[arg(long, value_name = "KIND", default_value_t)]
    prune: Pruning,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let (rules, numbering) = (context.subject()?.rules, context.numbering());
    let game = args.position.setup(numbering).game(&rules, Limits::NONE)?;
    let seen = arrange_line::lookahead(
        &rules,
        game.position(),
        args.plies,
        args.prune,
        &context.progress,
    )?;
    let as_json = || {
        let result = |outcome: Option<Outcome>| outcome.map_or("unknown", Outcome::name);
        let moves = seen.moves.iter().map(
            |&(cell, outcome)| json!({"cell": numbering.number(cell), "result": result(outcome)}),
        );
        json!({"moves": moves.collect::<Vec<_>>(), "leaves": seen.leaves})
    };
    let as_text = || {
        let turn = game.position().turn();
        let depth = args
            .plies
            .map_or("to the end".to_owned(), |plies| format!("{} ahead", words::plies(plies)));
        let mut lines = vec![
            format!("Rules: {rules}"),
            format!("{turn} looks {depth}, pruning: {}", args.prune),
        ];
        lines.extend(game.ending().map(|ending| words::ending(&game, ending)));
        for kind in [Some(Outcome::Win), Some(Outcome::Draw), None, Some(Outcome::Loss)] {
            let cells: Vec<_> = seen.moves.iter().filter(|m| m.1 == kind).map(|m| m.0).collect();
            let name =
                kind.map_or("unknown".to_owned(), |outcome| words::outcome(outcome, None, turn));
            lines.extend(
                (!cells.is_empty()).then(|| format!("  {name}: {}", numbering.join(&cells, " "))),
            );
        }
        lines.push(format!("Leaves: {}", Count(seen.leaves)));
        lines.join("\n")
    };
    context.print(as_json, as_text)?;
    Ok(Status::Done)
}
