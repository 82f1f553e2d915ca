//! `puzzles`: positions that only one move wins.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use arrange_line::Control;
use arrange_line::api::{Engine, PuzzleFormat, PuzzlesRequest};
use clap::ValueEnum;

use super::args::file_or_stdout;
use super::tables::TablesArg;
use super::{Context, Status, document, words};

/// Make puzzles: positions that only one move wins, in an exact number of plies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line puzzles --plies 5
  arrange-line puzzles --plies 7 --count 20 --seed 3 --format html --out sheet.html

The columns are x,o,turn,plies,best,line,moves. Marks are listed oldest first, `line` is the
solution, and `moves` leads to the position from the empty board.")]
pub struct Args {
    /// The length of the win, counting both sides' moves: 1, 3, 5 and so on
    #[arg(long, value_name = "N")]
    plies: u32,
    /// How many puzzles [default: 12]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The form of the puzzles [default: what the extension of --out says, or text]
    #[arg(long, ignore_case = true)]
    format: Option<FormatArg>,
    /// Write to a file, which appears whole or not at all
    #[arg(long, value_name = "FILE", value_parser = file_or_stdout())]
    out: Option<PathBuf>,
    #[command(flatten)]
    tables: TablesArg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatArg {
    Text,
    Csv,
    Jsonl,
    Html,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let format = document::format(args.format, FormatArg::Jsonl, args.out.as_deref(), context)?;
    let session = context.session(Engine::Auto)?.keeping_tables_in(args.tables.folder());
    let mut request = PuzzlesRequest::new(args.plies);
    request.count = args.count.map_or(request.count, NonZeroUsize::get);
    request.seed = args.seed;
    request.numbering = context.numbering();
    request.out = document::file(args.out, context)?;
    request.format = match format.unwrap_or(FormatArg::Text) {
        FormatArg::Text => PuzzleFormat::Text,
        FormatArg::Csv => PuzzleFormat::Csv,
        FormatArg::Jsonl => PuzzleFormat::JsonLines,
        FormatArg::Html => PuzzleFormat::Html,
    };

    let response = document::deliver(
        request.out.as_deref(),
        context,
        || session.puzzles(&request, &context.progress),
        |response| response.render(request.format),
    )?;
    let found = response.puzzles.len();
    if found < request.count {
        let puzzles = match found {
            0 => "no puzzle".to_owned(),
            _ => format!("only {}", words::counted(found as u64, "puzzle")),
        };
        let plies = words::plies(request.plies);
        context.progress.note(&format!(
            "This game has {puzzles} with a win in {plies}, fewer than the {} asked for.",
            request.count
        ));
    }
    Ok(Status::Done)
}
