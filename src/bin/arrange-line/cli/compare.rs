//! `compare`: variants side by side.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use arrange_line::api::{self, CompareFormat, CompareRequest, Engine};
use arrange_line::{Level, Table};
use clap::ValueEnum;

use super::args::{LimitArgs, TimeLimit, file_or_stdout, time_limit};
use super::tables::TablesArg;
use super::{Context, Status, document};

/// Compare variants: who wins each, and how games between two players go
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line compare --vanish after-place,before-place,after-check
  arrange-line compare --board 4x4,5x5 --line 4 --keep 4,5 --out chart.svg
  arrange-line compare --levels 7,6 --games 1000

--board, --line, --keep, --keep-total and --vanish take lists, and there is a row for each
combination. The played games end at 200 plies, unless --max-plies gives another cap.")]
pub struct Args {
    /// The two players, who take X in turn: each is 1 to 10, easy, good or perfect
    #[arg(long, value_name = "A,B", default_value = "5,5", value_parser = two_levels)]
    levels: [Level; 2],
    /// How many games they play in each variant, from 0 to 100000 [default: 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    games: Option<u32>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The form of the comparison [default: what the extension of --out says, or text]
    #[arg(long, ignore_case = true)]
    format: Option<FormatArg>,
    /// Write to a file, which appears whole or not at all
    #[arg(long, value_name = "FILE", value_parser = file_or_stdout())]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// How long each variant's value may take, a solve included, or `none` [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, help_heading = "Engine")]
    time_limit: Option<TimeLimit>,
    #[command(flatten)]
    tables: TablesArg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatArg {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    #[value(alias = "json")]
    Jsonl,
    Svg,
}

/// One level stands for both players.
fn two_levels(text: &str) -> Result<[Level; 2]> {
    let (a, b) = text.split_once(',').unwrap_or((text, text));
    ensure!(!b.contains(','), "a game has two players, so give two levels");
    Ok([a.trim().parse()?, b.trim().parse()?])
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let format = document::format(args.format, FormatArg::Jsonl, args.out.as_deref(), context)?;
    let mut request = CompareRequest::new(context.rule_flags().combinations());
    request.levels = args.levels;
    request.games = args.games.unwrap_or(request.games);
    request.seed = args.seed;
    request.limits = args.limits.limits();
    request.time_limit = args.time_limit.unwrap_or(request.time_limit);
    request.options = context.options(Engine::Auto);
    request.table = context.table_path().map(Table::open).transpose()?.map(Into::into);
    request.tables = args.tables.folder();
    request.out = document::file(args.out, context)?;
    request.format = match format.unwrap_or(FormatArg::Text) {
        FormatArg::Text => CompareFormat::Text,
        FormatArg::Markdown => CompareFormat::Markdown,
        FormatArg::Csv => CompareFormat::Csv,
        FormatArg::Jsonl => CompareFormat::JsonLines,
        FormatArg::Svg => CompareFormat::Svg,
    };
    document::deliver(
        request.out.as_deref(),
        context,
        || api::compare(&request, &context.progress),
        |response| response.render(request.format),
    )?;
    Ok(Status::Done)
}
