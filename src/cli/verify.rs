//! `verify`: many positions, each with an optional claim to test.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use arrange_line::batch::{Answer, Row, Verifier, VerifyOptions};
use arrange_line::{Control, Count, Numbering, Side};
use clap::ValueEnum;
use serde_json::json;

use super::args::LimitArgs;
use super::output::unless_unread;
use super::{Context, Status, output, words};

const ANSWER_COLUMNS: [&str; 5] = ["solved_result", "solved_plies", "solved_best", "ok", "error"];

/// Value many positions, and test what a file claims about them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line verify claims.csv
  arrange-line verify games.txt --repetition 3 --format csv
  arrange-line export | arrange-line verify -

The file is plain text with one move list a line, CSV with a header, or JSON Lines. A position is
`moves`, or `x`, `o` and `turn`, or `grid` and `turn`. A claim is any of `result`, `plies`, `winner`
and `best`, which is right if each of its cells is optimal:
  moves,result,plies,best
  2 1 4 8,win,5,5

Exit status: 2 if a row is bad, else 1 if a claim is wrong, else 0.")]
pub struct Args {
    /// The positions; `-` is standard input
    file: PathBuf,
    /// `csv` gives the input's columns back with the answers beside them [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Who started, in the rows that do not say [default: x]
    #[arg(long, value_name = "x|o")]
    first: Option<Side>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Csv,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    ensure!(!(context.is_json() && args.format.is_some()), "--json contradicts --format");
    let (subject, numbering) = (context.subject()?, context.numbering());
    let is_csv = args.format == Some(Format::Csv);
    let mut options = VerifyOptions::default();
    (options.limits, options.numbering) = (args.limits.limits(), numbering);
    (options.first, options.always_find_best) = (args.first, is_csv);
    let (input, name) = open(&args.file)?;
    let mut verifier = Verifier::new(input, name, &subject.rules, options)?;
    let table = subject.into_table()?;
    let (analyst, progress) = (context.analyst(&table), &context.progress);

    let (mut out, is_on_screen) = (BufWriter::new(io::stdout().lock()), io::stdout().is_terminal());
    if is_csv {
        let header = csv_line(verifier.columns(), ANSWER_COLUMNS.map(str::to_owned))?;
        unless_unread(out.write_all(&header))?;
    }
    progress.begin("verifying", 0);
    let mut tally = Tally::default();
    while let Some(row) = verifier.next_row(&analyst)? {
        tally.add(&row);
        let line = match () {
            () if context.is_json() => json_line(&row).into_bytes(),
            () if is_csv => csv_line(&row.cells, csv_answer(&row, numbering))?,
            () => text_line(&row, numbering).into_bytes(),
        };
        unless_unread(out.write_all(&line))?;
        if is_on_screen && !line.is_empty() {
            progress.clear();
            unless_unread(out.flush())?;
        } else if tally.rows.is_multiple_of(4096) {
            progress.advance(1);
        }
    }
    progress.clear();
    unless_unread(out.flush())?;
    if verifier.may_have_lost_zeros() {
        output::to_stderr(
            "warning: digits run together in this CSV, and spreadsheets drop a leading 0; \
             put spaces between the cells",
        );
    }
    let summary = tally.summary(verifier.passed_over());
    if is_csv || context.is_json() {
        progress.note(&summary);
    } else {
        output::to_stdout(&summary)?;
    }
    Ok(tally.status())
}

fn open(path: &Path) -> Result<(Box<dyn Read>, &Path)> {
    if path.as_os_str() == "-" {
        return Ok((Box::new(io::stdin().lock()), Path::new("standard input")));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok((Box::new(file), path))
}

/// Empty for a right claim.
fn text_line(row: &Row, numbering: Numbering) -> String {
    let truth = |answer: &Answer| {
        let best = answer.best.as_deref().filter(|best| !best.is_empty());
        let best = best.map(|best| format!(", best is {}", words::any_of(best, numbering)));
        let (value, turn) = (answer.value, answer.turn);
        let result = value.outcome();
        let mut stated = words::value(value, turn) + &best.unwrap_or_default();
        if answer.ok.is_some() && value.plies().is_some() {
            stated += &format!(" (a {result} for {turn}, who is to move)");
        }
        if answer.table_value != value {
            let without = words::value(answer.table_value, turn);
            stated += &format!("; history changed the answer from \"{without}\"");
        }
        stated
    };
    let said = match &row.answer {
        Err(why) => format!("bad row: {why}"),
        Ok(answer) => match answer.ok {
            Some(true) => return String::new(),
            Some(false) => format!("wrong {}; right: {}", answer.wrong.join(", "), truth(answer)),
            None => truth(answer),
        },
    };
    format!("row {}: {said}\n", row.number)
}

fn json_line(row: &Row) -> String {
    let object = match &row.answer {
        Ok(Answer { value, ok, .. }) => {
            json!({"row": row.number, "result": value.outcome().name(), "plies": value.plies(), "ok": ok})
        }
        Err(why) => json!({"row": row.number, "error": why}),
    };
    object.to_string() + "\n"
}

fn csv_answer(row: &Row, numbering: Numbering) -> [String; 5] {
    match &row.answer {
        Ok(answer) => [
            answer.value.outcome().to_string(),
            answer.value.plies().map(|plies| plies.to_string()).unwrap_or_default(),
            numbering.join(answer.best.as_deref().unwrap_or_default(), " "),
            answer.ok.map(|ok| ok.to_string()).unwrap_or_default(),
            String::new(),
        ],
        Err(why) => ["", "", "", "", why].map(str::to_owned),
    }
}

fn csv_line(cells: &[String], answer: [String; 5]) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells.iter().chain(&answer))?;
    Ok(writer.into_inner()?)
}

#[derive(Default)]
struct Tally {
    rows: u64,
    right: u64,
    wrong: u64,
    bad: u64,
}

impl Tally {
    fn add(&mut self, row: &Row) {
        self.rows += 1;
        match row.answer.as_ref().map(|answer| answer.ok) {
            Ok(Some(true)) => self.right += 1,
            Ok(Some(false)) => self.wrong += 1,
            Ok(None) => {}
            Err(_) => self.bad += 1,
        }
    }

    fn status(&self) -> Status {
        match (self.bad, self.wrong) {
            (0, 0) => Status::Done,
            (0, _) => Status::Failed,
            _ => Status::BadInput,
        }
    }

    fn summary(&self, passed_over: &[String]) -> String {
        let mut text = format!(
            "{}, {} tested: {} right, {} wrong. {}.",
            words::counted(self.rows, "row"),
            words::counted(self.right + self.wrong, "claim"),
            Count(self.right),
            Count(self.wrong),
            words::counted(self.bad, "bad row"),
        );
        let names: Vec<&str> = passed_over
            .iter()
            .map(|name| if name.is_empty() { "(unnamed)" } else { name })
            .collect();
        if !names.is_empty() {
            text += &format!("\nColumns passed over: {}.", names.join(", "));
        }
        text
    }
}
