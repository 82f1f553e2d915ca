//! The flags that several commands take.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use arrange_line::api::{Engine, GameRequest};
use arrange_line::{ByteSize, Limits, Numbering, Repetition, Setup, Side};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::output;
use super::rule_flags::RuleFlags;

/// For a file that cannot be a stream, since `-` is one for `verify` and `export`.
pub fn real_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.as_os_str() == "-" {
        true => Err("this must be a file, not a stream; write ./- for a file of that name"),
        false => Ok(path),
    })
}

/// For output that may be a stream. Any other name of standard output, such as `/dev/stdout`,
/// becomes `-`, so that a log to which it goes is added to and not replaced.
pub fn file_or_stdout() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| if output::is_stdout(&path) { "-".into() } else { path })
}

#[derive(Args)]
pub struct Global {
    #[command(flatten)]
    pub rules: RuleFlags,
    /// Print JSON
    #[arg(long, global = true, help_heading = "Common")]
    pub json: bool,
    /// Show no progress and no notes
    #[arg(long, short, global = true, help_heading = "Common")]
    pub quiet: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Common")]
    pub threads: Option<NonZeroU16>,
    /// Keep the process within this much memory, such as 500MB or 8GiB [default: what is free]
    #[arg(long, global = true, value_name = "SIZE", help_heading = "Common")]
    pub memory: Option<ByteSize>,
    /// Count cells from 0, in input and output
    #[arg(long, global = true, help_heading = "Common")]
    pub zero_based: bool,
}

#[derive(Args)]
pub struct PositionArgs {
    /// The moves so far, such as `2 1 4 8`, `2148` or "X2 O1 X4 O8"
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
    /// X's marks, oldest first, such as 2,4
    #[arg(long, value_name = "CELLS", help_heading = "Position")]
    x: Option<String>,
    /// O's marks, oldest first
    #[arg(long, value_name = "CELLS", help_heading = "Position")]
    o: Option<String>,
    /// The board without ages, such as X.O/.X./...
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["moves", "x", "o"], help_heading = "Position")]
    grid: Option<String>,
    /// Who is to move on the queues or the grid
    #[arg(long, value_name = "x|o", help_heading = "Position")]
    turn: Option<Side>,
    /// Who started [default: x]
    #[arg(long, value_name = "x|o", help_heading = "Position")]
    first: Option<Side>,
}

impl PositionArgs {
    pub fn setup(self, numbering: Numbering) -> Setup {
        let mut setup = Setup::from_moves(&self.moves.join(" "));
        setup.x = self.x;
        setup.o = self.o;
        setup.grid = self.grid;
        setup.turn = self.turn;
        setup.first = self.first;
        setup.numbering = numbering;
        setup
    }

    pub fn request(self, limits: &LimitArgs, numbering: Numbering) -> GameRequest {
        GameRequest::new(self.setup(numbering)).limited(limits.limits())
    }
}

#[derive(Args)]
pub struct LimitArgs {
    /// The Nth occurrence of a position draws the game; or `never`
    #[arg(long, value_name = "N", default_value = "2", help_heading = "Rules")]
    repetition: Repetition,
    /// The game is drawn if nobody has won after N plies, the given moves included
    #[arg(long, value_name = "N", default_value = "none", value_parser = cap, help_heading = "Rules")]
    max_plies: Cap,
}

/// The aliases keep clap from taking the inner `Option` for a flag that may have no value.
type Cap = Option<u32>;
pub type TimeLimit = Option<Duration>;

fn cap(text: &str) -> Result<Cap, &'static str> {
    let cap = (text != "none").then(|| text.parse()).transpose();
    cap.map_err(|_| "write a number of plies, or none")
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        Limits::new(self.repetition, self.max_plies)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// Which engine answers
    #[arg(long, value_enum, default_value_t = EngineArg::Auto)]
    engine: EngineArg,
    /// How long an answer may take, or `none`; it never bounds the solve of a table that fits or of a
    /// named engine, or a certificate [default: none for prove, 10
    /// for analyze and each row of verify, 1 for a request or a move of play (10 in a small game)]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<TimeLimit>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineArg {
    /// Whichever answers soonest; exact if a table is given, is kept or fits in memory
    Auto,
    /// Forward from the position, with no table; finds who wins, and how fast where that is cheap
    Search,
    /// Backward over every position; finds exact distances
    Retrograde,
    /// Backward over sets of positions; exact too, and suits games with few wins on any board
    Diagram,
}

pub fn time_limit(text: &str) -> Result<TimeLimit, &'static str> {
    let limit = (text != "none").then(|| seconds(text)).transpose();
    limit.map_err(|_| "write a number of seconds, 0 or more, or none")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a number of seconds, 0 or more")
}

impl EngineArgs {
    pub fn engine(&self) -> Engine {
        match self.engine {
            EngineArg::Auto => Engine::Auto,
            EngineArg::Search => Engine::Search,
            EngineArg::Retrograde => Engine::Retrograde,
            EngineArg::Diagram => Engine::Diagram,
        }
    }

    /// The limit that the flag gives, or else the job's own default.
    pub fn time_limit_or(&self, default: Option<Duration>) -> Option<Duration> {
        self.time_limit.unwrap_or(default)
    }
}
