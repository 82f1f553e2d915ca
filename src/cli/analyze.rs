//! `analyze`: the value of a position and of each move.

use anyhow::{Result, ensure};
use arrange_line::{Analysis, Game, Numbering};

use super::args::{Expectation, LimitArgs, PositionArgs};
use super::grid::Grid;
use super::{Context, Status, board, output, words};
use crate::json;

/// Show the value of a position and of each move, and the main line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line analyze 2 1 4 8
  arrange-line analyze --x 2,4 --o 1,8 --turn x --json
  arrange-line analyze --grid XOX/OXO/___ --turn x
  arrange-line analyze --review \"X5 O1 X9 O3\"")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Grade each move played: best, slower, or a mistake
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    expectation: Expectation,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let (subject, numbering, limits) =
        (context.subject()?, context.numbering(), args.limits.limits());
    let (rules, setup) = (subject.rules.clone(), args.position.setup(numbering));
    let orders = setup.orders(&rules)?;
    if orders.len() > 1 {
        ensure!(!args.review, "--review needs the moves of a game, and a grid has none");
        let table = subject.into_table()?;
        let grid = Grid::new(&rules, limits, orders, |game| {
            let value = context.analyst(&table).value(game)?;
            Ok((value.outcome(), value.plies()))
        })?;
        context.print(|| grid.json(numbering), || grid.text(numbering))?;
        return Ok(grid.status(&args.expectation));
    }

    let game = setup.game(&rules, limits)?;
    let table = subject.into_table()?;
    let analyst = context.analyst(&table);
    let analysis = analyst.analyze(&game)?;
    let review = args.review.then(|| analyst.review(&game)).transpose()?;
    let as_json = || {
        let mut object = json::analysis(&game, &analysis, numbering);
        if let Some(review) = &review {
            object["review"] = json::review(review, numbering);
        }
        if let [only] = orders[..] {
            let order = [(only, analysis.value.outcome(), analysis.value.plies())];
            object["orders"] = json::orders(&rules, limits, &order, numbering)["orders"].take();
        }
        object
    };
    let review_text = review.as_ref().map(|review| words::review(review, numbering));
    context.print(as_json, || {
        words::paragraphs([Some(text(&game, &analysis, numbering)), review_text])
    })?;
    Ok(args.expectation.status(game.position().turn(), [analysis.value.outcome()]))
}

/// The screen that `prove` shares.
pub fn text(game: &Game, analysis: &Analysis, numbering: Numbering) -> String {
    words::paragraphs([
        Some(verdict_and_board(game, &words::verdicts(analysis), numbering)),
        words::main_line(game, analysis, numbering),
        words::history(game, analysis, numbering),
    ])
}

pub fn verdict_and_board(game: &Game, moves: &[words::Verdict], numbering: Numbering) -> String {
    let headline = output::bold(&words::headline(game, moves, numbering));
    format!("Rules: {}\n\n{headline}\n\n{}", game.rules(), board::draw(game, moves, numbering))
}
