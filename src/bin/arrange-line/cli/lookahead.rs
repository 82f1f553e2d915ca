//! `lookahead`: what a depth limit can and cannot tell.

use anyhow::Result;
use arrange_line::api::{Engine, GameRequest, LookaheadRequest, LookaheadResponse};
use arrange_line::{Count, Outcome, Pruning};

use super::args::PositionArgs;
use super::{Context, Status, announce, words};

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
    /// How many plies to look ahead. The move itself counts, so 1 sees only a win on the spot.
    /// Optional only where no mark vanishes
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
    /// none, parent (the shallow pruning of many hobby programs) or alpha-beta
    #[arg(long, value_name = "KIND", default_value_t)]
    prune: Pruning,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let mut request = LookaheadRequest::default();
    request.setup = args.position.setup(context.numbering());
    request.plies = args.plies;
    request.pruning = args.prune;
    let session = context.session(Engine::Auto)?;
    announce::game(&GameRequest::new(request.setup.clone()), session.rules(), context)?;
    let response = session.lookahead(&request, &context.progress)?;
    context.print(&response, || text(&request, &response))?;
    Ok(Status::Done)
}

fn text(request: &LookaheadRequest, response: &LookaheadResponse) -> String {
    let LookaheadResponse { game, lookahead, .. } = response;
    let names = request.setup.cell_names(game.rules());
    let turn = game.position().turn();
    let depth = match request.plies {
        Some(plies) => format!("{} ahead", words::plies(plies)),
        None => "to the end".to_owned(),
    };
    let mut lines = vec![
        format!("Rules: {}", game.rules()),
        format!("{turn} looks {depth}, pruning: {}", request.pruning),
    ];
    lines.extend(game.ending().map(|ending| words::ending(game, ending)));
    for kind in [Some(Outcome::Win), Some(Outcome::Draw), None, Some(Outcome::Loss)] {
        let alike = lookahead.moves.iter().filter(|&&(_, outcome)| outcome == kind);
        let cells: Vec<_> = alike.map(|&(cell, _)| cell).collect();
        if !cells.is_empty() {
            let name = kind.map_or("unknown".to_owned(), |outcome| words::outcome(outcome, turn));
            lines.push(format!("  {name}: {}", names.join(&cells, " ")));
        }
    }
    lines.push(format!("Leaves: {}", Count(lookahead.leaves)));
    lines.join("\n")
}
