//! The flags that several commands take.

use std::num::NonZeroU16;
use std::path::PathBuf;

use arrange_line::{ByteSize, Keep, Limits, Numbering, Outcome, Repetition, Setup, Side, Vanish};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{Status, output, words};

/// For a file that cannot be a stream, since `-` is one for `verify` and `export`.
pub fn real_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.as_os_str() == "-" {
        true => Err("this must be a file, not a stream; write ./- for a file of that name"),
        false => Ok(path),
    })
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Columns and rows, up to 64 cells [default: 3x3]
    #[arg(long, global = true, value_name = "WxH", value_parser = board_size)]
    pub board: Option<(usize, usize)>,
    /// Marks in a row that win [default: 3]
    #[arg(long, global = true, value_name = "K")]
    pub line: Option<usize>,
    /// Marks that each side keeps, or `all` for ordinary tic-tac-toe [default: 3]
    #[arg(long, global = true, value_name = "Q")]
    pub keep: Option<Keep>,
    /// When the oldest mark goes: after-place, before-place or after-check [default: after-place]
    #[arg(long, global = true, value_name = "RULE")]
    pub vanish: Option<Vanish>,
    /// Use a saved table, and take the rules from it
    #[arg(long, global = true, value_name = "FILE")]
    pub table: Option<PathBuf>,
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
    /// Refuse work that needs more memory, such as 500MB or 8GiB [default: what is free]
    #[arg(long, global = true, value_name = "SIZE", help_heading = "Common")]
    pub memory: Option<ByteSize>,
    /// Count cells from 0, in input and output
    #[arg(long, global = true, help_heading = "Common")]
    pub zero_based: bool,
}

fn board_size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("write columns and rows, like 4x3")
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
        (setup.x, setup.o, setup.grid) = (self.x, self.o, self.grid);
        (setup.turn, setup.first, setup.numbering) = (self.turn, self.first, numbering);
        setup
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

/// The alias keeps clap from treating the flag as optional.
type Cap = Option<u32>;

fn cap(text: &str) -> Result<Cap, &'static str> {
    (text != "none")
        .then(|| text.parse())
        .transpose()
        .map_err(|_| "write a number of plies, or none")
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        Limits::new(self.repetition, self.max_plies)
    }
}

#[derive(Args)]
pub struct Expectation {
    /// Exit with status 1 unless this is who wins
    #[arg(long, ignore_case = true, value_name = "WINNER")]
    expect: Option<Winner>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Winner {
    X,
    O,
    Draw,
}

impl Expectation {
    /// Tests the outcomes for `turn`: of one position, or of each order of a grid.
    pub fn status(&self, turn: Side, outcomes: impl IntoIterator<Item = Outcome>) -> Status {
        let expected = match self.expect {
            None => return Status::Done,
            Some(Winner::X) => Some(Side::X),
            Some(Winner::O) => Some(Side::O),
            Some(Winner::Draw) => None,
        };
        let winners: Vec<_> = outcomes.into_iter().map(|outcome| outcome.winner(turn)).collect();
        let found = match winners[..] {
            _ if winners.iter().all(|&winner| winner == expected) => return Status::Done,
            [first, ..] if winners.iter().all(|&winner| winner == first) => {
                words::result(first).to_string()
            }
            _ => "that it depends on the ages".to_owned(),
        };
        output::to_stderr(&format!("expected {}, but found {found}", words::result(expected)));
        Status::Failed
    }
}
