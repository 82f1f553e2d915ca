//! Arguments in, text and an exit status out. Each command has a file.

mod analyze;
mod args;
mod audit;
mod board;
mod context;
mod export;
mod grid;
mod lookahead;
mod output;
mod play;
mod progress;
mod prove;
#[cfg(feature = "serve")]
mod serve;
mod signals;
mod solve;
mod verify;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use arrange_line::Error;
use clap::{CommandFactory, Parser, Subcommand};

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

Exit status: 0 done; 1 a claim or a check failed; 2 bad input or a refusal; 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Prove(prove::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Verify(verify::Args),
    Audit(audit::Args),
    Export(export::Args),
    Lookahead(lookahead::Args),
    Play(play::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  arrange-line completions bash > ~/.local/share/bash-completion/completions/arrange-line"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// A claim, an expectation or an audit failed.
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    signals::exit_at_once();
    let memory_flag = cli.global.memory.map(|limit| limit.0);
    let status = Context::new(cli.global).and_then(|context| dispatch(cli.command, &context));
    ExitCode::from(status.unwrap_or_else(|error| report(&error, memory_flag)) as u8)
}

fn dispatch(command: Command, context: &Context) -> anyhow::Result<Status> {
    match command {
        Command::Prove(args) => prove::run(args, context),
        Command::Solve(args) => solve::run(args, context),
        Command::Analyze(args) => analyze::run(args, context),
        Command::Verify(args) => verify::run(args, context),
        Command::Audit(args) => audit::run(args, context),
        Command::Export(args) => export::run(args, context),
        Command::Lookahead(args) => lookahead::run(args, context),
        Command::Play(args) => play::run(args, context),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args, context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "arrange-line", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Done)
        }
    }
}

fn report(error: &anyhow::Error, memory_flag: Option<u64>) -> Status {
    let io_error = match error.downcast_ref() {
        Some(Error::Io { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    // The reader has seen all that it wanted.
    if io_error.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Done;
    }
    let (prefix, status) = match error.downcast_ref() {
        Some(Error::Cancelled) => ("", Status::Interrupted),
        Some(Error::EnginesDiffer(_)) => ("error: ", Status::Failed),
        _ => ("error: ", Status::BadInput),
    };
    let suffix = match error.downcast_ref() {
        Some(Error::OutOfMemory { free, .. }) if memory_flag == Some(*free) => " under --memory",
        _ => "",
    };
    output::to_stderr(&format!("{prefix}{error:#}{suffix}"));
    status
}
