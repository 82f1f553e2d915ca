//! `export`: the table as text.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use arrange_line::batch::{Export, ExportFile, Format};
use arrange_line::{Control, Outcome, Side};
use clap::ValueEnum;

use super::{Context, Status, signals, words};

/// Write every position in which neither side has a line, with its value and best moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line export --out 3x3.csv
  arrange-line export --result win --min-plies 15 --limit 10
  arrange-line export --keep all --format jsonl

The columns are x,o,turn,result,plies,best. Marks are listed oldest first, and the result is for
the side to move. Given the same flags, `verify` reads the rows back.")]
pub struct Args {
    /// How rows are written [default: csv, or jsonl with --json]
    #[arg(long, ignore_case = true)]
    format: Option<FormatArg>,
    /// Write to a file, which appears whole or not at all
    #[arg(long, value_name = "FILE")]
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
    /// Who starts [default: x]
    #[arg(long, value_name = "x|o")]
    first: Option<Side>,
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
    let mut export = Export::default();
    if context.is_json() || args.format == Some(FormatArg::Jsonl) {
        export.format = Format::JsonLines;
    }
    (export.numbering, export.first) = (context.numbering(), args.first);
    (export.result, export.min_plies, export.limit) = (args.result, args.min_plies, args.limit);

    let subject = context.subject()?;
    let Some(path) = args.out.filter(|path| path.as_os_str() != "-") else {
        // A bar would garble rows on the same screen.
        let control: &dyn Control =
            if io::stdout().is_terminal() { &() } else { &context.progress };
        export.write(&subject.into_table()?, io::stdout().lock(), control)?;
        return Ok(Status::Done);
    };
    context.check_spares_table("--out", &path)?;
    let rows = signals::tidily(|| {
        let file = ExportFile::create(&path)?;
        anyhow::Ok(export.save(&subject.into_table()?, file, &context.progress)?)
    })?;
    context.progress.clear();
    context.progress.note(&format!("Wrote {} to {}.", words::counted(rows, "row"), path.display()));
    Ok(Status::Done)
}
