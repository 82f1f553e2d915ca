//! `strategy`: how to win from here, against every defence.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use arrange_line::api::{StrategyFormat, StrategyRequest};
use arrange_line::{Control, Verdict};
use clap::ValueEnum;

use super::args::{EngineArgs, LimitArgs, PositionArgs, file_or_stdout};
use super::tables::TablesArg;
use super::{Context, Status, announce, document};

/// Show how to win against every defence, or which moves hold a draw
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line strategy
  arrange-line strategy 2 1 4 8
  arrange-line strategy --format markdown --out plan.md

Markdown in plan.md gets its pictures in the folder plan-pictures. A search may take 10 seconds
for the whole plan, unless --time-limit says otherwise.")]
pub struct Args {
    /// The form of the plan [default: what the extension of --out says, or text]
    #[arg(long, ignore_case = true)]
    format: Option<FormatArg>,
    /// Write to a file, which appears whole or not at all
    #[arg(long, value_name = "FILE", value_parser = file_or_stdout())]
    out: Option<PathBuf>,
    /// Cut a larger plan at N steps [default: 100]
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZeroUsize>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    tables: TablesArg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatArg {
    Text,
    #[value(alias = "md")]
    Markdown,
    Svg,
    Json,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let format = document::format(args.format, FormatArg::Json, args.out.as_deref(), context)?;
    let session = context.session(args.engine.engine())?.keeping_tables_in(args.tables.folder());
    let mut request =
        StrategyRequest::new(args.position.request(&args.limits, context.numbering()));
    request.time_limit = args.engine.time_limit_or(request.time_limit);
    request.max_steps = args.max_steps.unwrap_or(request.max_steps);
    request.out = document::file(args.out, context)?;
    request.format = match format.unwrap_or(FormatArg::Text) {
        FormatArg::Text => StrategyFormat::Text,
        FormatArg::Markdown => StrategyFormat::Markdown,
        FormatArg::Svg => StrategyFormat::Svg,
        FormatArg::Json => StrategyFormat::Json,
    };

    announce::game(&request.game, session.rules(), context)?;
    let progress = &context.progress;
    let response = document::deliver(
        request.out.as_deref(),
        context,
        || session.strategy(&request, progress),
        |response| response.render(request.format),
    )?;
    if response.is_cut() {
        progress
            .note("The plan is cut. For the rest, raise --max-steps, or give a later position.");
    }
    if response.ran_out_of_time() {
        progress.note("The search ran out of time. To give it more, raise --time-limit.");
    }
    Ok(if response.verdict() == Verdict::Unknown { Status::Unsettled } else { Status::Done })
}
