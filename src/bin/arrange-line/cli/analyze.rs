//! `analyze`: the value of a position and of each move.

use std::path::PathBuf;

use anyhow::Result;
use arrange_line::api::{AnalyzeRequest, AnalyzeResponse, Assessment};
use arrange_line::{CellNames, Ending, Game, Outcome, Verdict};

use super::args::{EngineArgs, LimitArgs, PositionArgs, real_file};
use super::expectation::Expectation;
use super::tables::TablesArg;
use super::{Context, Status, announce, board, grid, headline, output, review, words};

/// A longer line of a draw would look like advice.
const MOST_DRAWN_PLIES: usize = 10;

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
    /// Have the search work until the distance is exact, or the time is up
    #[arg(long)]
    shortest: bool,
    /// Also draw the board, with the ages and the value of each move
    #[arg(long, value_name = "FILE", value_parser = real_file())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    expectation: Expectation,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    tables: TablesArg,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let session = context.session(args.engine.engine())?.keeping_tables_in(args.tables.folder());
    let mut request = AnalyzeRequest::new(args.position.request(&args.limits, context.numbering()));
    request.review = args.review;
    request.shortest = args.shortest;
    request.time_limit = args.engine.time_limit_or(request.time_limit);
    announce::game(&request.game, session.rules(), context)?;
    let progress = &context.progress;
    let response = match &args.svg {
        Some(path) => {
            context.check_spares_table("--svg", path)?;
            progress.watch_search(|| session.analyze_to_svg(&request, path, progress))?
        }
        None => progress.watch_search(|| session.analyze(&request, progress))?,
    };
    context.print(&response, || text(&response))?;
    Ok(args.expectation.status(&response))
}

/// The screen that `prove` and `solve` share.
pub fn text(response: &AnalyzeResponse) -> String {
    let (game, names) = (&response.game, response.cell_names());
    let Some(assessment) = &response.assessment else { return grid::text(response) };
    words::paragraphs([
        Some(format!("Rules: {}", game.rules())),
        Some(output::bold(&headline::text(game, assessment, names))),
        Some(board::draw(game, &assessment.moves, names)),
        main_line(game, assessment, names),
        history(game, assessment, names),
        response.review.as_ref().map(|moves| review::text(moves, names)),
    ])
}

fn main_line(game: &Game, assessment: &Assessment, names: CellNames) -> Option<String> {
    let mut end = game.clone();
    let mut moves = Vec::new();
    for &cell in &assessment.main_line {
        moves.push(format!("{}{}", end.position().turn(), names.name(cell)));
        end.play(cell).ok()?;
    }
    if moves.is_empty() {
        return None;
    }
    if assessment.verdict.outcome() != Some(Outcome::Draw) {
        return Some(format!("Main line: {}", moves.join(" ")));
    }
    if moves.len() > MOST_DRAWN_PLIES {
        let start = moves[..MOST_DRAWN_PLIES].join(" ");
        return Some(format!("Main line: {start} and so on. It is one of many that draw."));
    }
    let repeats = matches!(end.ending(), None | Some(Ending::Repetition));
    let tail = if repeats { ", and the position repeats" } else { "" };
    Some(format!("Main line: {}{tail}. It is one way to draw.", moves.join(" ")))
}

/// Says what history or the cap changed, if anything.
fn history(game: &Game, assessment: &Assessment, names: CellNames) -> Option<String> {
    let turn = game.position().turn();
    let mut changes = Vec::new();
    let mut compare = |what: &str, now: Verdict, without: Verdict| {
        if now.contradicts(without) {
            let [now, without] = [now, without].map(|verdict| words::verdict(verdict, turn));
            changes.push(format!("  {what}: {now}, instead of \"{without}\""));
        }
    };
    compare("the position", assessment.verdict, assessment.without_history);
    for legal in &assessment.moves {
        let name = format!("move {}", names.name(legal.cell));
        compare(&name, legal.verdict, legal.without_history);
    }
    let limits = game.limits();
    let cap = limits.max_plies.map(|cap| format!(" --max-plies {cap}")).unwrap_or_default();
    let heading =
        format!("History changed the answer, under --repetition {}{cap}:", limits.repetition);
    (!changes.is_empty()).then(|| format!("{heading}\n{}", changes.join("\n")))
}
