//! The released public API. Nothing here runs: it stops compiling when a promise is broken.

#![allow(dead_code, clippy::type_complexity)]

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use arrange_line::batch::{Answer, Export, ExportFile, Format, Row, Verifier, VerifyOptions};
use arrange_line::*;

/// Each type has the traits in the brackets before it.
macro_rules! implement {
    ($([$($bounds:tt)+] for $($name:ty),+;)+) => {$(
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$name>();)+
        };
    )+};
}

/// The type has these public fields.
macro_rules! fields {
    ($($name:ty { $($field:tt: $kind:ty),+ })+) => {$($(
        const _: fn($name) -> $kind = |value| value.$field;
    )+)+};
}

pub trait Shared: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Shared for T {}

implement! {
    [Shared + Clone + Debug + Eq] for Analysis, Answer, Audit, Census, Claim, Fault, FileProblem,
        GradedMove, Lookahead, Reachable, Row, Rules, SearchProof, Setup;
    [Shared + Copy + Debug + Eq] for ByteSize, Cell, CertificateSize, Count, Ending, Export, Format,
        Grade, IllegalMove, Keep, Kernel, Level, Limits, MoveValue, Numbering, Outcome, Plan,
        Position, Pruning, Repetition, Side, Value, Vanish, VerifyOptions;
    [Default] for Census, Export, Format, Kernel, Level, Limits, Numbering, Pruning, Reachable,
        Repetition, Rules, Setup, Vanish, VerifyOptions;
    [Hash] for Cell, Ending, Keep, Outcome, Position, Repetition, Side, Value, Vanish;
    [Ord] for ByteSize, Cell, Outcome, Side, Value;
    [Display] for Count, Rules, Value;
    [Display + FromStr<Err = Error>] for ByteSize, Keep, Level, Outcome, Pruning, Repetition, Side,
        Vanish;
    [StdError + Send + Sync] for Error, FileProblem, IllegalMove;
    [Shared + Debug] for Game, Table;
    [Shared] for ExportFile;
    [Send + Sync] for Analyst, Search, Solver;
    [Clone] for Game, Solver;
    [Copy] for Analyst;
    [Control] for ();
}

fields! {
    Analysis { value: Value, table_value: Value, moves: Vec<MoveValue>, recommended: Option<Cell>,
        main_line: Vec<Cell> }
    Answer { turn: Side, value: Value, table_value: Value, best: Option<Vec<Cell>>,
        ok: Option<bool>, wrong: Vec<String> }
    Audit { rules: Rules, claim: Option<Claim>, checked: u64, is_sample: bool, fault: Option<Fault> }
    CertificateSize { facts: u64, bytes: u64 }
    Claim { position: Position, value: Value, barred: usize, plies_left: Option<u32> }
    Export { format: Format, numbering: Numbering, first: Option<Side>, result: Option<Outcome>,
        min_plies: Option<u32>, limit: Option<u64> }
    Fault { position: Option<Position>, reason: String }
    GradedMove { ply: usize, side: Side, cell: Cell, grade: Grade, value: Value, best: Vec<Cell>,
        best_value: Value, is_decisive: bool }
    Limits { repetition: Repetition, max_plies: Option<u32> }
    Lookahead { moves: Vec<(Cell, Option<Outcome>)>, leaves: u64 }
    MoveValue { cell: Cell, value: Value, table_value: Value }
    Plan { positions: u64, memory: u64, memory_if_long: u64, free_memory: u64,
        likely_file_size: u64 }
    Reachable { positions: u64, finished: u64, moves: u64, unfinished: Census }
    Row { number: u64, cells: Vec<String>, answer: Result<Answer, String> }
    SearchProof { outcome: Outcome, moves: Vec<(Cell, Outcome)>, positions: u64 }
    Setup { moves: String, x: Option<String>, o: Option<String>, grid: Option<String>,
        turn: Option<Side>, first: Option<Side>, numbering: Numbering }
    VerifyOptions { limits: Limits, numbering: Numbering, first: Option<Side>,
        always_find_best: bool }
}

/// Programs match these without a wildcard, so they cannot gain a variant.
fn closed_enums(keep: Keep, outcome: Outcome, side: Side, value: Value) {
    let (Keep::Marks(0usize..) | Keep::All) = keep;
    let (Outcome::Loss | Outcome::Draw | Outcome::Win) = outcome;
    let (Side::X | Side::O) = side;
    let (Value::Win(0u32..) | Value::Loss(0u32..) | Value::Draw) = value;
}

fn open_enums(error: Error) {
    let _ = [Ending::Line, Ending::Repetition, Ending::MaxPlies, Ending::FullBoard];
    let _ = [Format::Csv, Format::JsonLines];
    let _ = [Grade::Best, Grade::Slower, Grade::Mistake];
    let _ = [IllegalMove::OffBoard, IllegalMove::Taken, IllegalMove::GameOver(Ending::Line)];
    let _ = [Kernel::Auto, Kernel::Avx2, Kernel::Portable];
    let _ = [Level::Easy, Level::Good, Level::Perfect];
    let _ = [Numbering::FromOne, Numbering::FromZero];
    let _ = [Pruning::None, Pruning::Parent, Pruning::AlphaBeta];
    let _ = [Vanish::AfterPlace, Vanish::BeforePlace, Vanish::AfterCheck];
    let _ = [Error::Contradiction, Error::Cancelled];
    let _ = FileProblem::Busy;
    let _: [fn(String) -> Error; 3] = [Error::Invalid, Error::TooLarge, Error::EnginesDiffer];
    let _: [fn(String) -> FileProblem; 4] =
        [FileProblem::Foreign, FileProblem::Newer, FileProblem::Truncated, FileProblem::Damaged];
    match error {
        Error::OutOfMemory { work, needed, free, .. } => {
            let _: (String, u64, u64) = (work, needed, free);
        }
        Error::File { path, problem, .. } => {
            let _: (PathBuf, FileProblem) = (path, problem);
        }
        Error::Io { action, path, cause, .. } => {
            let _: (&'static str, PathBuf, std::io::Error) = (action, path, cause);
        }
        _ => {}
    }
}

/// A program may give any of the methods of `Control`, or none.
struct Silent;
impl Control for Silent {}

fn control() {
    let _: fn(&Silent, &str, u64) = Silent::begin;
    let _: fn(&Silent, u64) = Silent::advance;
    let _: fn(&Silent, &str) = Silent::note;
    let _: fn(&Silent) -> bool = Silent::is_cancelled;
}

fn values() {
    const _: [Limits; 2] = [Limits::NONE, Limits::new(Repetition::NEVER, None)];
    let _: fn(u64) -> ByteSize = ByteSize;
    let _: fn(u64) -> Count = Count;
    let _: [fn(usize) -> Option<Cell>; 2] = [Cell::from_index, Cell::from_number];
    let _: [fn(Cell) -> usize; 2] = [Cell::index, Cell::number];
    let _: fn(Ending) -> &'static str = Ending::name;
    let _: fn(Grade) -> &'static str = Grade::name;
    let _: fn(Outcome) -> &'static str = Outcome::name;
    let _: fn(Outcome) -> Outcome = Outcome::reversed;
    let _: fn(Outcome, Side) -> Option<Side> = Outcome::winner;
    let _: fn(u32) -> Option<Repetition> = Repetition::at;
    let _: fn(Repetition) -> Option<u32> = Repetition::occurrence;
    let _: fn(Side) -> &'static str = Side::name;
    let _: fn(Side) -> Side = Side::other;
    let _: fn(Value) -> Outcome = Value::outcome;
    let _: fn(Value) -> Option<u32> = Value::plies;
}

fn games(position: Position, rules: Rules) -> impl Iterator<Item = Cell> + 'static {
    let _: fn(usize, usize, usize, Keep, Vanish) -> Result<Rules> = Rules::new;
    let _: [fn(&Rules) -> usize; 4] = [Rules::width, Rules::height, Rules::cells, Rules::line];
    let _: fn(&Rules) -> Keep = Rules::keep;
    let _: fn(&Rules) -> Vanish = Rules::vanish;
    let _: fn(&Rules) -> bool = Rules::is_small;
    let _: fn(&Rules, Limits, Side) -> Game = Game::new;
    let _: fn(&Rules, Limits, Position) -> Result<Game> = Game::from_position;
    let _: fn(&Game) -> &Rules = Game::rules;
    let _: fn(&Game) -> Limits = Game::limits;
    let _: [fn(&Game) -> &Position; 2] = [Game::start, Game::position];
    let _: fn(&Game) -> &[Cell] = Game::moves;
    let _: fn(&Game, Side) -> Vec<Cell> = Game::queue;
    let _: fn(&Game) -> Option<Ending> = Game::ending;
    let _: fn(&Game) -> Vec<Cell> = Game::legal_moves;
    let _: fn(&mut Game, Cell) -> Result<(), IllegalMove> = Game::play;
    let _: fn(&mut Game) -> Option<Cell> = Game::undo;
    let _: fn(&Rules, Side) -> Position = Position::empty;
    let _: fn(&Rules, &[Cell], &[Cell], Side) -> Result<Position> = Position::from_queues;
    let _: fn(&Position) -> Side = Position::turn;
    let _: fn(&Position, Side) -> Vec<Cell> = Position::queue;
    let _: fn(&Position, &Rules, Side) -> Option<Cell> = Position::vanishing;
    let _: fn(&Position) -> bool = Position::is_lost;
    position.moves(&rules)
}

fn notation() {
    let _: fn(Numbering, Cell) -> usize = Numbering::number;
    let _: fn(Numbering, &[Cell], &str) -> String = Numbering::join;
    let _: fn(Numbering, &Position) -> String = Numbering::flags;
    let _: fn(Numbering, &Rules, &str) -> Result<Vec<Cell>> = Numbering::cells;
    let _: fn(&str) -> Setup = Setup::from_moves;
    let _: fn(&Setup, &Rules, Limits) -> Result<Game> = Setup::game;
    let _: fn(&Setup, &Rules) -> Result<Vec<Position>> = Setup::orders;
}

fn solving<'a>(_: &'a dyn Control, census: &Census) {
    let _: fn(&Rules) -> Solver<'a> = Solver::new;
    let _: fn(Solver<'a>, u64) -> Solver<'a> = Solver::memory_limit;
    let _: fn(Solver<'a>, Kernel) -> Solver<'a> = Solver::kernel;
    let _: fn(Solver<'a>, Duration) -> Solver<'a> = Solver::checkpoint_every;
    let _: fn(Solver<'a>, &'a dyn Control) -> Solver<'a> = Solver::control;
    let _: fn(&Solver<'a>) -> Plan = Solver::plan;
    let _: fn(&Solver<'a>) -> Result<Table> = Solver::solve;
    let _: fn(&Solver<'a>, String) -> Result<Table> = Solver::solve_to_file;
    let _: fn(&Solver<'a>) -> Search<'a> = Solver::search;
    let _: fn(Search<'a>, u64) -> Search<'a> = Search::shuffled;
    let _: fn(&Search<'a>, &Game) -> Result<SearchProof> = Search::prove;
    let _: fn(&SearchProof, &Analysis) -> Result<()> = SearchProof::confirm;
    let _: fn(String) -> Result<Table> = Table::open;
    let _: fn(&Table) -> &Rules = Table::rules;
    let _: fn(&Table, &Position) -> Result<Value> = Table::value;
    let _: fn(&Table) -> Option<&Census> = Table::full_positions;
    let _: fn(&Table) -> Result<Option<Position>> = Table::longest_win;
    let _: fn(&Table, &dyn Control) -> Result<Reachable> = Table::reachable;
    let _: [fn(&Census) -> u64; 3] = [Census::wins, Census::losses, Census::draws];
    let _: fn(&Census) -> u32 = Census::longest;
    let _: Option<(u32, u64)> = census.by_plies().next();
}

fn analysing<'a>(_: &'a Table) {
    let _: fn(&'a Table) -> Analyst<'a> = Analyst::new;
    let _: fn(Analyst<'a>, &'a dyn Control) -> Analyst<'a> = Analyst::control;
    let _: fn(Analyst<'a>, usize) -> Analyst<'a> = Analyst::effort;
    let _: fn(&Analyst<'a>, &Game) -> Result<Value> = Analyst::value;
    let _: fn(&Analyst<'a>, &Game) -> Result<Vec<MoveValue>> = Analyst::moves;
    let _: fn(&Analyst<'a>, &Game) -> Result<Analysis> = Analyst::analyze;
    let _: fn(&Analyst<'a>, &Game) -> Result<Vec<GradedMove>> = Analyst::review;
    let _: fn(&Analyst<'a>, &Game, Level, u64) -> Result<Option<Cell>> = Analyst::choose;
    let _: fn(&Analyst<'a>, &Game, String) -> Result<CertificateSize> = Analyst::certify;
    let _: fn(&Analysis) -> bool = Analysis::history_changed;
    let _: fn(&Fault, Numbering) -> String = Fault::describe;
    let _: fn(String, Option<u64>, &dyn Control) -> Result<Audit> = audit;
    let _: fn(&Rules, &Position, Option<u32>, Pruning, &dyn Control) -> Result<Lookahead> =
        lookahead;
}

/// The input of a `Verifier` may be borrowed, and need not be `Send`.
fn batches<'a>(_: &'a mut dyn std::io::Read) {
    let _: fn(&'a mut dyn std::io::Read, String, &Rules, VerifyOptions) -> Result<Verifier<'a>> =
        Verifier::new;
    let _: [for<'b> fn(&'b Verifier<'a>) -> &'b [String]; 2] =
        [Verifier::columns, Verifier::passed_over];
    let _: fn(&mut Verifier<'a>, &Analyst) -> Result<Option<Row>> = Verifier::next_row;
    let _: fn(&Verifier<'a>) -> bool = Verifier::may_have_lost_zeros;
    let _: fn(String) -> Result<ExportFile> = ExportFile::create;
    let _: fn(&Export, &Table, File, &dyn Control) -> Result<u64> = Export::write;
    let _: fn(&Export, &Table, ExportFile, &dyn Control) -> Result<u64> = Export::save;
}
