//! Arguments in, text and an exit status out. Each command has a file.

mod analyze;
mod announce;
mod args;
mod audit;
mod board;
mod cluster;
mod compare;
mod completions;
mod context;
mod document;
mod expectation;
mod export;
mod grid;
mod headline;
mod lookahead;
mod memory;
mod output;
mod parse;
mod play;
mod progress;
mod prove;
mod puzzles;
mod review;
mod rule_flags;
mod search_report;
#[cfg(feature = "serve")]
mod serve;
mod signals;
mod solve;
mod strategy;
mod tables;
mod verify;
mod words;

use std::io;
use std::process::ExitCode;

use arrange_line::Error;
use arrange_line::problem::{Cause, Problem};
use clap::{Parser, Subcommand};

use context::Context;

/// Exact solver for tic-tac-toe games in which the oldest mark vanishes.
///
/// Cells count from 1, row by row from the top left. Without rule flags, the game is Arrange
/// Line: 3x3, three in a row, three marks a side.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: args::Global,
}

const EXAMPLES: &str = "\
Examples:
  arrange-line prove
  arrange-line analyze 2 1 4 8
  arrange-line solve --board 4x4 --line 4 --keep 4 --out 4x4.table

Exit status: 0 done; 1 a claim or a check failed; 2 bad input or a refusal; 3 not settled in the
time allowed; 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Prove(prove::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Verify(verify::Args),
    Audit(audit::Args),
    Export(export::Args),
    Strategy(strategy::Args),
    Puzzles(puzzles::Args),
    Compare(compare::Args),
    Lookahead(lookahead::Args),
    Play(play::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Completions(completions::Args),
}

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// A claim, an expectation or an audit failed.
    Failed = 1,
    BadInput = 2,
    /// A search did not settle the position in the time allowed.
    Unsettled = 3,
    Interrupted = 130,
}

pub fn run() -> ExitCode {
    let cli = parse::command_line();
    signals::exit_at_once();
    let memory_flag = cli.global.memory.map(|limit| limit.0);
    let status = Context::new(cli.global).and_then(|context| dispatch(cli.command, &context));
    ExitCode::from(status.unwrap_or_else(|error| report(&error, memory_flag)) as u8)
}

fn dispatch(command: Command, context: &Context) -> anyhow::Result<Status> {
    if !matches!(command, Command::Compare(_)) {
        context.rule_flags().refuse_lists()?;
    }
    match command {
        Command::Prove(args) => prove::run(args, context),
        Command::Solve(args) => solve::run(args, context),
        Command::Analyze(args) => analyze::run(args, context),
        Command::Verify(args) => verify::run(args, context),
        Command::Audit(args) => audit::run(args, context),
        Command::Export(args) => export::run(args, context),
        Command::Strategy(args) => strategy::run(args, context),
        Command::Puzzles(args) => puzzles::run(args, context),
        Command::Compare(args) => compare::run(args, context),
        Command::Lookahead(args) => lookahead::run(args, context),
        Command::Play(args) => play::run(args, context),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args, context),
        Command::Completions(args) => completions::run(args),
    }
}

fn report(error: &anyhow::Error, memory_flag: Option<u64>) -> Status {
    let failure = match error.downcast_ref() {
        Some(Problem { cause: Cause::Failed(failure), .. }) => Some(failure),
        _ => error.downcast_ref::<Error>(),
    };
    let io_error = match failure {
        Some(Error::Io { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    // The reader has seen all that it wanted.
    if io_error.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Done;
    }
    let (prefix, status) = match failure {
        Some(Error::Cancelled) => ("", Status::Interrupted),
        Some(Error::EnginesDiffer(_) | Error::ProofsDiffer(_)) => ("error: ", Status::Failed),
        _ => ("error: ", Status::BadInput),
    };
    let mut message = format!("{prefix}{error:#}");
    if let Some(refusal @ Error::OutOfMemory { free, .. }) = failure
        && memory_flag == Some(*free)
    {
        message = message.replace(&refusal.to_string(), &format!("{refusal} under --memory"));
    }
    output::to_stderr(&message);
    status
}
