//! `verify`: many positions, each with an optional claim to test or move to grade.

mod row_text;
mod summary_text;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use arrange_line::api::{AnswerSheet, VerifiedRow, VerifyRequest, VerifySummary};
use arrange_line::batch::{ColumnChoice, Input, TextEncoding};
use arrange_line::{Control, Side};
use clap::ValueEnum;

use super::args::{EngineArgs, LimitArgs};
use super::tables::TablesArg;
use super::{Context, Status, output};

/// Value many positions, test what a file claims about them, and grade its moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line verify claims.csv
  arrange-line verify games.txt --repetition 3 --review
  arrange-line verify boards.data --keep all --no-header --column grid=1-9
  arrange-line export | arrange-line verify -

The file is plain text with one move list a line, CSV with a header, or JSON. A position is
`moves`, or `x`, `o` and `turn`, or `grid` and `turn`. A claim is any of `result`, `plies`, `winner`
and `best`, which is right if each of its cells is optimal. A `move` is graded, and is no claim:
  moves,result,plies,best,move
  2 1 4 8,win,5,5,3

Exit status: 2 if a row is bad, else 1 if a claim is wrong, else 3 if a search could not test a
claim in time, else 0.")]
pub struct Args {
    /// The positions; `-` is standard input, whose rows are answered as they arrive
    file: PathBuf,
    /// `csv` gives the input's columns back with the answers beside them [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Grade every move of each game, with a summary for each side
    #[arg(long)]
    review: bool,
    /// Who started, in the rows that do not say [default: x]
    #[arg(long, value_name = "x|o")]
    first: Option<Side>,
    #[command(flatten)]
    engine: EngineArgs,
    /// What columns hold, by name, number or range, such as result=label or grid=1-9; repeatable
    #[arg(long, value_name = "ROLE=COLUMNS", help_heading = "Reading the file")]
    column: Vec<ColumnChoice>,
    /// The first row is data
    #[arg(long, help_heading = "Reading the file")]
    no_header: bool,
    /// The file's encoding, such as windows-1252 or shift_jis [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Reading the file")]
    encoding: Option<TextEncoding>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    tables: TablesArg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Csv,
}

/// How the rows are printed.
enum Printer {
    Text,
    Json,
    Csv(AnswerSheet),
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    ensure!(!(context.is_json() && args.format.is_some()), "--json contradicts --format");
    let session = context.session(args.engine.engine())?.keeping_tables_in(args.tables.folder());
    let input = if args.file.as_os_str() == "-" {
        Input::live(io::stdin(), "standard input")?
    } else {
        Input::file(&args.file)?
    };
    let progress = &context.progress;
    let mut verification = session.verify(input, &args.request(context), progress)?;
    let printer = match args.format {
        Some(Format::Csv) => Printer::Csv(verification.sheet()),
        _ if context.is_json() => Printer::Json,
        _ => Printer::Text,
    };

    if let Printer::Csv(sheet) = &printer {
        print(&csv_lines([sheet.header()])?, context)?;
    }
    progress.begin("verifying", 0);
    while let Some(rows) = verification.next_rows()? {
        progress.advance(1);
        print(&printer.lines(&rows)?, context)?;
    }
    progress.clear();

    let summary = verification.finish();
    if summary.may_have_lost_zeros {
        output::to_stderr(
            "warning: digits run together in this CSV, and spreadsheets drop a leading 0; \
             put spaces between the cells",
        );
    }
    let text = summary_text::summary(&summary);
    match printer {
        Printer::Text => output::to_stdout(&text)?,
        Printer::Json | Printer::Csv(_) => progress.note(&text),
    }
    Ok(status(&summary))
}

impl Args {
    fn request(&self, context: &Context) -> VerifyRequest {
        let mut request = VerifyRequest::default();
        request.options.limits = self.limits.limits();
        request.options.numbering = context.numbering();
        request.options.first = self.first;
        request.options.always_find_best = self.format == Some(Format::Csv);
        request.options.find_best_if_cheap = context.is_json();
        request.reading.columns = self.column.clone();
        request.reading.no_header = self.no_header;
        request.reading.encoding = self.encoding;
        request.review = self.review;
        request.time_limit = self.engine.time_limit_or(request.time_limit);
        request
    }
}

impl Printer {
    fn lines(&self, rows: &[VerifiedRow]) -> Result<Vec<u8>> {
        match self {
            Self::Text => {
                let texts = rows.iter().filter_map(|verified| row_text::row(&verified.row));
                Ok(texts.collect::<String>().into_bytes())
            }
            Self::Json => {
                let mut lines = Vec::new();
                for row in rows {
                    serde_json::to_writer(&mut lines, row)?;
                    lines.push(b'\n');
                }
                Ok(lines)
            }
            Self::Csv(sheet) => csv_lines(rows.iter().map(|row| sheet.cells(row))),
        }
    }
}

fn csv_lines(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for cells in rows {
        writer.write_record(cells)?;
    }
    Ok(writer.into_inner()?)
}

/// Holds nothing back, since the program that writes the rows may be waiting for these answers.
fn print(lines: &[u8], context: &Context) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if !lines.is_empty() && out.is_terminal() {
        context.progress.clear();
    }
    output::unless_unread(out.write_all(lines).and_then(|()| out.flush()))
}

fn status(summary: &VerifySummary) -> Status {
    if summary.bad > 0 {
        Status::BadInput
    } else if summary.wrong > 0 {
        Status::Failed
    } else if summary.untested > 0 {
        Status::Unsettled
    } else {
        Status::Done
    }
}
