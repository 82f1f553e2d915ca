//! `export`: the table as text.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use arrange_line::api::{Engine, ExportRequest};
use arrange_line::batch::Format;
use arrange_line::{Control, Outcome, Side};
use clap::ValueEnum;

use super::tables::TablesArg;
use super::{Context, Status, document, signals, words};

/// Write every position in which neither side has a line, with its value and best moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line export --out 3x3.csv
  arrange-line export --result win --min-plies 15 --limit 10
  arrange-line export --sample 1000 --seed 7 --move-values
  arrange-line export --keep all --format jsonl

The columns are x,o,turn,result,plies,best. Marks are listed oldest first, and the result is for
the side to move. Given the same flags, `verify` reads the rows back.")]
pub struct Args {
    /// How rows are written [default: csv, or jsonl with --json]
    #[arg(long, ignore_case = true)]
    format: Option<FormatArg>,
    /// Write to a file, which appears whole or not at all
    #[arg(long, value_name = "FILE", value_parser = super::args::file_or_stdout())]
    out: Option<PathBuf>,
    /// Only positions with this result for the side to move
    #[arg(long, value_name = "win|loss|draw")]
    result: Option<Outcome>,
    /// Only wins and losses that take at least N plies
    #[arg(long, value_name = "N")]
    min_plies: Option<u32>,
    /// Stop after N rows
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Only N of the rows, picked uniformly and without repeats
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The same seed gives the same sample [default: 0]
    #[arg(long, value_name = "N", requires = "sample")]
    seed: Option<u64>,
    /// Add the value of each move: a column for each cell, or the field `move_values`
    #[arg(long)]
    move_values: bool,
    /// Who starts [default: x]
    #[arg(long, value_name = "x|o")]
    first: Option<Side>,
    #[command(flatten)]
    tables: TablesArg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatArg {
    Csv,
    Jsonl,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    ensure!(
        !(context.is_json() && args.format == Some(FormatArg::Csv)),
        "--json contradicts --format csv"
    );
    ensure!(
        !(args.result == Some(Outcome::Draw) && args.min_plies.is_some()),
        "a draw has no plies, so --min-plies contradicts --result draw"
    );
    let session = context.session(Engine::Auto)?.keeping_tables_in(args.tables.folder());
    let request = request(args, context)?;
    let progress = &context.progress;
    let response = if request.out.is_some() {
        signals::cancellable(|| session.export(&request, io::sink(), progress))?
    } else if io::stdout().is_terminal() {
        session.table(progress)?;
        progress.clear();
        session.export(&request, io::stdout().lock(), &WithoutBar(progress))?
    } else {
        session.export(&request, io::stdout().lock(), progress)?
    };

    progress.clear();
    let rows = words::counted(response.rows, "row");
    let wanted = request.rows.sample.map(|size| size.min(request.rows.limit.unwrap_or(size)));
    if response.rows == 0 && request.rows.limit != Some(0) && wanted != Some(0) {
        progress.note("No position passes the filter.");
    } else if wanted > Some(response.rows) {
        progress.note(&format!("The sample has only {rows}, as there are no more."));
    }
    if let Some(path) = &request.out {
        progress.note(&format!("Wrote {rows} to {}.", path.display()));
    }
    Ok(Status::Done)
}

fn request(args: Args, context: &Context) -> Result<ExportRequest> {
    let mut request = ExportRequest::default();
    request.out = document::file(args.out, context)?;
    let rows = &mut request.rows;
    if context.is_json() || args.format == Some(FormatArg::Jsonl) {
        rows.format = Format::JsonLines;
    }
    rows.numbering = context.numbering();
    rows.first = args.first;
    rows.result = args.result;
    rows.min_plies = args.min_plies;
    rows.limit = args.limit;
    rows.sample = args.sample;
    rows.seed = args.seed.unwrap_or(0);
    rows.move_values = args.move_values;
    Ok(request)
}

/// Passes on only the notes, since a bar would garble rows on the same screen.
struct WithoutBar<'a>(&'a dyn Control);

impl Control for WithoutBar<'_> {
    fn note(&self, message: &str) {
        self.0.note(message);
    }
}
