//! What commit 3bf6ade added to the public API. Like `../public_api.rs`, it only has to compile.

#![allow(dead_code, clippy::type_complexity)]

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use arrange_line::api::*;
use arrange_line::batch::*;
use arrange_line::problem::*;
use arrange_line::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::public_api::Shared;

/// The enum has these variants, and a program can build each from just these fields.
macro_rules! variants {
    ($($name:ident: $($variant:ident $(($inner:ty))? $({ $($field:ident: $kind:ty),+ })?),+;)+) => {
        $($(const _: fn($($($kind),+)?) -> $(fn($inner) ->)? $name =
            |$($($field),+)?| $name::$variant $({ $($field),+ })?;)+)+
    };
}

implement! {
    [Send + Sync + Debug] for Cause, CheckedRow, Problem, VerifiedRow;
    [Shared] for JsonSession, Session;
    [Shared + Clone + Debug] for AnalyzeResponse, AnswerSheet, DescribeResponse, LookaheadResponse,
        ProveResponse, PuzzlesResponse, SolveResponse, StrategyResponse;
    [Shared + Clone + Debug + Eq] for AnalyzeRequest, Assessment, AuditRequest, AuditResponse,
        ChooseRequest, ColumnChoice, ExportRequest, Finding, GameRequest, GradeCounts,
        LookaheadRequest, Occurrences, PlanResponse, PoorMove, PositionBatch, ProveRequest, Puzzle,
        PuzzlesRequest, ReadOptions, Remedy, ReviewedMove, RowNote, SavedCertificate, SolveRequest,
        StrategyRequest, ValueArrays, VerifyRequest, VerifySummary;
    [Shared + Copy + Debug] for Flags;
    [Shared + Copy + Debug + Eq] for BoardSize, Category, Choice, ChooseResponse, Engine,
        ExportResponse, Forecast, MoveVerdict, Note, Options, OrderVerdict, PlayedMove,
        PuzzleFormat, RankShare, RulesRequest, Setting, Storage, StrategyFormat, TextEncoding,
        Verdict;
    [Shared + Copy + Debug + PartialEq] for Seconds;
    [Default] for Engine, ExportRequest, GameRequest, GradeCounts, LookaheadRequest, Occurrences,
        Options, PositionBatch, PuzzleFormat, ReadOptions, RulesRequest, SolveRequest,
        StrategyFormat, VerifyRequest, VerifySummary;
    [DeserializeOwned] for RankShare;
    [Display] for BoardSize, Engine, Note, Problem, RowNote, Seconds, TextEncoding;
    [From<Analysis>] for Assessment;
    [From<Cause>] for Problem;
    [From<Error>] for Problem;
    [From<Problem>] for Error;
    [From<Value>] for Verdict;
    [FromStr<Err = &'static str>] for BoardSize;
    [FromStr<Err = Error>] for ColumnChoice, Engine, TextEncoding;
    [Into<&'static str>] for Ending, Outcome, Setting;
    [Hash] for Verdict;
    [Ord] for Note;
    [Serialize] for AnalyzeResponse, AuditResponse, Cause, ChooseResponse, DescribeResponse, Engine,
        ExportResponse, GradeCounts, LookaheadResponse, Note, Occurrences, PlanResponse, PoorMove,
        Problem, ProveResponse, PuzzlesResponse, RankShare, Remedy, SavedCertificate, SolveResponse,
        Storage, StrategyResponse, VerifiedRow, VerifySummary;
    [Spelling] for Flags;
    [StdError] for Problem;
    [for<'a> TryFrom<&'a str>] for Engine, Level, Outcome, Pruning, Vanish;
}

fields! {
    AnalyzeRequest { game: GameRequest, review: bool, time_limit: Option<Duration> }
    AnalyzeResponse { game: Game, assessment: Option<Assessment>, orders: Vec<OrderVerdict>,
        review: Option<Vec<ReviewedMove>>, engines: Vec<Engine>, numbering: Numbering,
        notes: Vec<Note> }
    Assessment { verdict: Verdict, without_history: Verdict, moves: Vec<MoveVerdict>,
        recommended: Option<Choice>, main_line: Vec<Cell> }
    AuditRequest { file: PathBuf, sample: Option<u64>, memory: Option<u64>, always_hash: bool,
        numbering: Numbering }
    AuditResponse { audit: Audit, content_hash: Option<String>, numbering: Numbering }
    BoardSize { width: usize, height: usize }
    CheckedRow { number: u64, cells: Vec<String>, finding: Result<Finding, Problem> }
    Choice { cell: Cell, verdict: Verdict, is_proven: bool }
    ChooseRequest { game: GameRequest, level: Level, seed: u64, vary: bool,
        time_limit: Option<Duration> }
    ChooseResponse { choice: Option<Choice>, level: Level, numbering: Numbering }
    Claim { verdict: Verdict, proves_each_move: bool }
    DescribeResponse { game: Game, numbering: Numbering }
    Export { sample: Option<u64>, seed: u64, move_values: bool }
    ExportRequest { rows: Export, out: Option<PathBuf> }
    ExportResponse { rows: u64 }
    Finding { turn: Side, verdict: Verdict, without_history: Verdict, best: Option<Vec<Cell>>,
        ok: Option<bool>, wrong: Vec<String>, untested: Vec<String>, not_best: Option<PlayedMove>,
        played: Option<PlayedMove>, review: Option<Vec<ReviewedMove>>, notes: Vec<RowNote>,
        reading: Vec<Note> }
    Forecast { storage: Storage, least_memory: u64, scratch: u64, likely_time: Duration }
    GameRequest { setup: Setup, limits: Limits }
    GradeCounts { best: u64, slower: u64, mistakes: u64, unknown: u64, worst: Vec<PoorMove> }
    LookaheadRequest { setup: Setup, plies: Option<u32>, pruning: Pruning }
    LookaheadResponse { game: Game, lookahead: Lookahead, numbering: Numbering }
    MoveVerdict { cell: Cell, verdict: Verdict, without_history: Verdict }
    Occurrences { count: u64, first_rows: Vec<u64> }
    Options { engine: Engine, memory: Option<u64>, largest_table: Option<u64>,
        history_positions: Option<usize> }
    OrderVerdict { position: Position, verdict: Verdict }
    PlanResponse { rules: Rules, plan: Plan, forecast: Forecast }
    PlayedMove { cell: Cell, verdict: Option<Verdict>, grade: Option<Grade> }
    PoorMove { row: u64, ply: Option<usize>, side: Side, cell: usize, verdict: Verdict,
        best_verdict: Verdict }
    PositionBatch { x: Vec<i8>, o: Vec<i8>, turns: Vec<Side>, numbering: Numbering }
    Problem { cause: Cause, ply: Option<usize>, queue: Option<SideName>, remedy: Option<Remedy> }
    ProveRequest { game: GameRequest, all_moves: bool, time_limit: Option<Duration>,
        certificate: Option<PathBuf>, outcome_only: bool }
    ProveResponse { analysis: AnalyzeResponse, certificate: Option<SavedCertificate>,
        positions_searched: Option<u64> }
    Puzzle { position: Position, moves: Vec<Cell>, line: Vec<Cell> }
    PuzzlesRequest { plies: u32, count: usize, seed: u64, numbering: Numbering,
        out: Option<PathBuf>, format: PuzzleFormat }
    PuzzlesResponse { puzzles: Vec<Puzzle> }
    RankShare { sheets_read: u64, table_bytes: u64, sent_bytes: u64 }
    ReadOptions { columns: Vec<ColumnChoice>, no_header: bool, encoding: Option<TextEncoding> }
    ReviewedMove { ply: usize, side: Side, cell: Cell, grade: Option<Grade>, verdict: Verdict,
        best: Vec<Cell>, best_verdict: Verdict, is_decisive: bool }
    RulesRequest { board: Option<BoardSize>, line: Option<usize>, keep: Option<Keep>,
        keep_total: Option<usize>, vanish: Option<Vanish> }
    SavedCertificate { file: PathBuf, size: CertificateSize }
    SolveRequest { out: Option<PathBuf>, scratch: Option<PathBuf>, ranks: Option<NonZeroUsize>,
        reachable: bool, checkpoint_every: Option<Duration>, kernel: Kernel, numbering: Numbering }
    SolveResponse { table: Arc<Table>, start: AnalyzeResponse, reachable: Option<Reachable>,
        longest_win: Option<(Position, Value)>, file_bytes: Option<u64>, ranks: Vec<RankShare> }
    StrategyRequest { game: GameRequest, max_steps: NonZeroUsize, time_limit: Option<Duration>,
        out: Option<PathBuf>, format: StrategyFormat }
    ValueArrays { results: Vec<i8>, plies: Vec<i16> }
    VerifiedRow { row: CheckedRow }
    VerifyRequest { options: VerifyOptions, reading: ReadOptions, review: bool,
        time_limit: Option<Duration> }
    VerifySummary { rows: u64, right: u64, wrong: u64, untested: u64, bad: u64, not_understood: u64,
        unknown: u64, not_best: GradeCounts, played: GradeCounts, x_review: Option<GradeCounts>,
        o_review: Option<GradeCounts>, ungraded: Occurrences, empty_boards: Occurrences,
        notes: Vec<Note>, passed_over: Vec<String>, encoding: Option<String>,
        doubtful_header: Option<u64>, counts_json_items: bool, may_have_lost_zeros: bool }
}

variants! {
    Cause: Failed(Error), BoardSize { width: usize, height: usize }, LineLength { line: usize },
        KeepsNothing, KeepTooLarge { keep: usize, cells: usize, most: usize }, BoardKeepsNothing,
        TotalTooLarge { total: usize, cells: usize, most: usize },
        NotAnObject { known: Vec<&'static str> },
        UnknownArgument { name: String, known: Vec<&'static str> },
        WrongType { name: &'static str, expected: &'static str, text: String },
        BadArgument { name: &'static str, why: String },
        RivalArguments { first: &'static str, second: &'static str },
        OtherRules { asked: String, table: String },
        InBatch { index: usize, problem: Box<Problem> }, CellAfterPadding,
        TextTooLong { most: usize }, TooManyMoves { most: usize },
        TurnedIntoNumber { text: String }, TurnedIntoDate { text: String },
        NotACell { text: String }, MissingCell, MoveNumberWithoutMove,
        MoveNumberOutOfStep { number: usize }, SideOrColumn { side: SideName },
        LabelledCell { side: SideName }, NotOneMove, NoCellZero,
        NoSuchCell { first: usize, last: usize }, NoSuchColumn { last: char },
        NoSuchRow { last: usize }, NoSuchPair { first: usize, last_row: usize, last_column: usize },
        PairsAmongCells, AfterWin { winner: SideName, ended_at: usize },
        AfterFullBoard { ended_at: usize }, AfterMaxPlies { ended_at: usize },
        AfterRepetition { ended_at: usize }, MovesTwice { side: SideName },
        WrongLabel { label: SideName, turn: SideName }, CellTaken { cell: usize },
        CellStillTaken { cell: usize }, WrongTurn { turn: SideName }, GridAndQueues,
        GridHeight { rows: usize, width: usize, height: usize },
        GridWidth { row: usize, cells: usize, width: usize, height: usize },
        NotAMark { cell: usize, text: String }, SeveralOrders { orders: u64 },
        TooManyOrders { orders: u64, most: u64 }, MarkOffBoard, SharedCell { cell: Option<usize> },
        TooManyMarks { side: SideName, marks: usize, keep: usize },
        TooManyMarksInAll { marks: usize, total: usize },
        CountsDenyTurn { x: usize, o: usize, turn: SideName },
        CountsTooFarApart { x: usize, o: usize }, MoverHasLine { turn: SideName }, TurnUnknown,
        WrongFirst { first: SideName, turn: SideName }, NotASize { text: String },
        UnreadableFile { file: String, row: Option<u64>, reason: Box<str> }, HistoryTooLarge,
        ReviewOfGrid, DepthOutOfRange { most: u32 }, DepthNeeded, WinInEvenPlies { plies: u32 };
    Engine: Auto, Search, Retrograde;
    Note: Pairs { first: usize }, LonePair, Letters, GridOfNumbers;
    PuzzleFormat: Text, Csv, JsonLines, Html;
    Remedy: CountFromZero, SetBoard, VanishBeforePlace, AllowRepetition, GiveQueues, GiveTurn,
        StoreAsText, NameColumns, TryColumns { columns: Box<str>, no_header: bool },
        IgnoreRepetition, UseDisk;
    RowNote: EmptyBoard, Ungraded(String);
    Setting: Board, Vanish, ZeroBased, Column, NoHeader, X, O, Turn, MaxPlies, Repetition, Review,
        Plies, Out, Scratch;
    Storage: Memory, Disk;
    StrategyFormat: Text, Markdown, Svg, Json;
    Verdict: Exact(Value), WinWithin(u32), LossWithin(u32), Unknown;
}

/// Programs match or build these without `..`, so they cannot gain a variant or a field.
fn closed(category: Category, board: BoardSize) {
    let (Category::BadInput | Category::PastLimit | Category::Failure) = category;
    let BoardSize { width: _, height: _ } = board;
}

fn jobs<'a>(_: &'a Session) {
    let _: fn(u64, &str) -> String = api::words::counted;
    let _: fn(&[String], &str) -> String = api::words::list;
    let _: fn(u32) -> String = api::words::plies;
    let _: fn(Verdict, Side) -> String = api::words::verdict;
    let _: fn(GameRequest) -> AnalyzeRequest = AnalyzeRequest::new;
    let _: fn(&AnalyzeResponse) -> Vec<Verdict> = AnalyzeResponse::verdicts;
    let _: fn(&AnalyzeResponse) -> Option<String> = AnalyzeResponse::svg;
    let _: fn(String) -> AuditRequest = AuditRequest::new;
    let _: fn(&AuditRequest, &dyn Control) -> Result<AuditResponse, Problem> = api::audit;
    let _: fn(GameRequest) -> ChooseRequest = ChooseRequest::new;
    let _: fn() -> Result<Cluster, Problem> = Cluster::join;
    let _: fn(&Cluster) -> bool = Cluster::is_first;
    let _: fn(
        &Cluster,
        &Session,
        &SolveRequest,
        &dyn Control,
    ) -> Result<Option<SolveResponse>, Problem> = Cluster::solve;
    let _: fn(&Cluster, &AuditRequest, &dyn Control) -> Result<Option<AuditResponse>, Problem> =
        Cluster::audit;
    let _: fn(Setup) -> GameRequest = GameRequest::new;
    let _: fn(GameRequest, Limits) -> GameRequest = GameRequest::limited;
    let _: fn(&GameRequest, &Game) -> GameRequest = GameRequest::continued;
    let _: fn(&GameRequest, &Rules) -> Result<Game, Problem> = GameRequest::game;
    let _: fn(&GameRequest, &Rules) -> Result<Vec<Position>, Problem> = GameRequest::orders;
    let _: fn(GameRequest) -> ProveRequest = ProveRequest::new;
    let _: fn(u32) -> PuzzlesRequest = PuzzlesRequest::new;
    let _: fn(&PuzzlesResponse, PuzzleFormat) -> String = PuzzlesResponse::render;
    let _: fn(&RulesRequest, &Rules) -> Result<Rules, Problem> = RulesRequest::over;
    let _: fn(&Session, &AnalyzeRequest, &dyn Control) -> Result<AnalyzeResponse, Problem> =
        Session::analyze;
    let _: fn(&Session, &AnalyzeRequest, &dyn Control) -> Result<Vec<ReviewedMove>, Problem> =
        Session::review;
    let _: fn(&Session, &ChooseRequest, &dyn Control) -> Result<ChooseResponse, Problem> =
        Session::choose;
    let _: fn(&Session, &GameRequest) -> Result<DescribeResponse, Problem> = Session::describe;
    let _: fn(
        &Session,
        &ExportRequest,
        &'a mut dyn Write,
        &dyn Control,
    ) -> Result<ExportResponse, Problem> = Session::export;
    let _: fn(&Session, &LookaheadRequest, &dyn Control) -> Result<LookaheadResponse, Problem> =
        Session::lookahead;
    let _: fn(&Session, &AnalyzeRequest, &Path, &dyn Control) -> Result<AnalyzeResponse, Problem> =
        Session::analyze_to_svg;
    let _: fn(&Session, &ProveRequest, &dyn Control) -> Result<ProveResponse, Problem> =
        Session::prove;
    let _: fn(&Session, &PuzzlesRequest, &dyn Control) -> Result<PuzzlesResponse, Problem> =
        Session::puzzles;
    let _: fn(&Rules, Options) -> Session = Session::new;
    let _: fn(Table, Options) -> Session = Session::with_table;
    let _: fn(Arc<Table>, Options) -> Session = Session::with_table;
    let _: fn(Session, &dyn Control) -> Result<Session, Problem> = Session::prepared;
    let _: fn(&Session) -> &Rules = Session::rules;
    let _: fn(&Session) -> Engine = Session::engine;
    let _: fn(&Session) -> bool = Session::has_table;
    let _: fn(&'a Session, &dyn Control) -> Result<&'a Arc<Table>, Problem> = Session::table;
    let _: fn(&Session, &SolveRequest, &dyn Control) -> Result<SolveResponse, Problem> =
        Session::solve;
    let _: fn(&Session, &SolveRequest) -> PlanResponse = Session::plan;
    let _: fn(&Session, &StrategyRequest, &dyn Control) -> Result<StrategyResponse, Problem> =
        Session::strategy;
    let _: [fn(&Session, &PositionBatch, &dyn Control) -> Result<ValueArrays, Problem>; 2] =
        [Session::values, Session::move_values];
    let _: fn(&Session, usize, u64, Numbering, &dyn Control) -> Result<PositionBatch, Problem> =
        Session::sample;
    let _: fn(
        &'a Session,
        Input<'a>,
        &VerifyRequest,
        &'a dyn Control,
    ) -> Result<Verification<'a>, Problem> = Session::verify;
    let _: fn(GameRequest) -> StrategyRequest = StrategyRequest::new;
    let _: fn(&StrategyResponse) -> Verdict = StrategyResponse::verdict;
    let _: [fn(&StrategyResponse) -> bool; 2] =
        [StrategyResponse::is_cut, StrategyResponse::ran_out_of_time];
    let _: fn(&StrategyResponse, StrategyFormat) -> String = StrategyResponse::render;
    let _: fn(Vec<i8>, Vec<i8>, Vec<Side>, Numbering) -> Option<PositionBatch> = PositionBatch::new;
    let _: fn(&AnswerSheet) -> Vec<String> = AnswerSheet::header;
    let _: fn(&AnswerSheet, &VerifiedRow) -> Vec<String> = AnswerSheet::cells;
    let _: fn(&GradeCounts) -> u64 = GradeCounts::total;
    let _: fn(&mut Verification<'a>) -> Result<Option<Vec<VerifiedRow>>, Problem> =
        Verification::next_rows;
    let _: fn(&Verification<'a>) -> AnswerSheet = Verification::sheet;
    let _: fn(Verification<'a>) -> VerifySummary = Verification::finish;
    let _: fn(&str, Option<Table>, Options) -> Result<JsonSession, Problem> = JsonSession::new;
    let _: fn(&JsonSession) -> &Session = JsonSession::session;
    let _: fn(&JsonSession) -> Numbering = JsonSession::numbering;
    let _: [fn(&JsonSession, &str, &dyn Control) -> Result<String, Problem>; 2] =
        [JsonSession::analyze, JsonSession::choose];
    let _: fn(&JsonSession, &str) -> Result<String, Problem> = JsonSession::describe;
    let _: fn(&JsonSession, &str, Option<PathBuf>, &dyn Control) -> Result<String, Problem> =
        JsonSession::solve;
    let _: fn(&Problem, &dyn Spelling) -> String = api::problem_to_json;
    let _: fn(&Assessment) -> bool = Assessment::history_changed;
    let _: fn(&str) -> String = api::printable;
    let _: fn(Option<NonZeroUsize>, &dyn Control) -> Result<()> = api::start_threads;
}

fn batches<'a>(_: &'a mut dyn Read) {
    let _: fn(&'a mut dyn Read, String) -> Input<'a> = Input::whole;
    let _: fn(Box<dyn Read + Send>, String) -> Result<Input<'a>> = Input::live;
    let _: fn(String) -> Result<Input<'a>> = Input::file;
}

/// A program may give `Spelling` with this method alone.
struct Keywords;
impl Spelling for Keywords {
    fn spell(&self, _: Setting, _: Option<&str>) -> String {
        String::new()
    }
}

fn problems(side: SideName) {
    let _: &'static str = side;
    let _: &dyn Spelling = &Flags;
    let _: fn(Setting) -> &'static str = Setting::name;
    let _: fn(&Problem) -> Category = Problem::category;
    let _: fn(&Problem, &dyn Spelling) -> String = Problem::message;
    let _: fn(Problem, &dyn Spelling) -> Error = Problem::into_error;
}

fn root<'a>(_: &'a dyn Control) {
    let _: fn(f64) -> Seconds = Seconds;
    let _: fn(usize, usize, usize, usize, Vanish) -> Result<Rules> = Rules::with_total;
    let _: fn(&Rules) -> Option<usize> = Rules::keep_total;
    let _: fn(Verdict) -> Option<Outcome> = Verdict::outcome;
    let _: fn(Verdict) -> Option<Value> = Verdict::value;
    let _: [fn(Verdict) -> Option<u32>; 2] = [Verdict::plies, Verdict::at_most];
    let _: fn(Verdict) -> &'static str = Verdict::result_name;
    let _: fn(Verdict, Verdict) -> bool = Verdict::contradicts;
    let _: fn(Numbering, &Game, &str) -> Result<Cell, Problem> = Numbering::read_move;
    let _: fn(Numbering, &Rules, &str) -> Vec<Note> = Numbering::notes_on_move;
    let _: fn(&Setup, &Rules) -> Vec<Note> = Setup::notes;
    let _: fn(Solver<'a>, String) -> Solver<'a> = Solver::scratch;
    let _: fn(&Solver<'a>, NonZeroUsize) -> Forecast = Solver::forecast;
    let _: fn(Vec<u8>) -> Result<Table> = Table::from_bytes;
}
