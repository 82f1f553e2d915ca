//! What can go wrong with a request, as data and in English.

use serde::{Serialize, Serializer};

use super::Setting;
use crate::error::Error;
use crate::units::{Count, counted};

const IMPOSSIBLE: &str = "impossible position";
const FORMS: &str = "write moves as numbers (2 1 4), as in chess (b3 a3 a2) or as pairs of row and \
                     column ((1,2) (1,1) (2,1)), or give a grid (OX./X../...)";

/// `x` or `o`. The game reports its problems with this module, so its `Side` cannot be used here.
pub type SideName = &'static str;

/// The three sorts of problem, which a front end may answer with different statuses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    /// The input makes no sense.
    BadInput,
    /// The input makes sense, but is past a stated limit.
    PastLimit,
    /// The input is not at fault: memory ran out, a file is damaged, or the work was stopped.
    Failure,
}

/// What went wrong. In JSON, `code` is the variant's name in kebab case, beside its fields.
///
/// A cell has the number that the user would give it. A `text` is a short, printable excerpt.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the sentence on each variant explains its fields")]
pub enum Cause {
    /// A failure whose text names no setting, and so suits every front end.
    #[serde(serialize_with = "without_fields")]
    #[error("{0}")]
    Failed(Error),

    // The rules.
    /// The board has no cells, or more than 64.
    #[error(
        "a {width}x{height} board has {} cells, but a board must have 1 to 64",
        width.saturating_mul(*height)
    )]
    BoardSize { width: usize, height: usize },
    /// The line is shorter than 1 mark or longer than 255.
    #[error("a line must be 1 to 255 marks long, not {line}")]
    LineLength { line: usize },
    /// The sides would keep no marks.
    #[error("each side must keep at least 1 mark")]
    KeepsNothing,
    /// A position with `keep` marks a side does not fit a key; `most` would.
    #[error("keep {keep} on {cells} cells does not fit a 128-bit key; the most is keep {most}")]
    KeepTooLarge { keep: usize, cells: usize, most: usize },
    /// The board would keep no marks.
    #[error("the board must keep at least 1 mark")]
    BoardKeepsNothing,
    /// A position with `total` marks does not fit a key; `most` would.
    #[error(
        "a total of {total} marks on {cells} cells does not fit a 128-bit key; the most is {most}"
    )]
    TotalTooLarge { total: usize, cells: usize, most: usize },

    // The named arguments of a call from another language.
    /// The request is no object. It could have had the `known` names.
    #[error("a request is an object, which may have {}", known.join(", "))]
    NotAnObject { known: Vec<&'static str> },
    /// An argument has none of the `known` names.
    #[error("unknown name `{name}`; this call takes {}", known.join(", "))]
    UnknownArgument { name: String, known: Vec<&'static str> },
    /// An argument is not of the `expected` kind.
    #[error("`{name}` takes {expected}, not {text}")]
    WrongType { name: &'static str, expected: &'static str, text: String },
    /// An argument has a value that its setting does not take.
    #[error("`{name}`: {why}")]
    BadArgument { name: &'static str, why: String },
    /// Two arguments exclude each other.
    #[error("give either `{first}` or `{second}`, not both")]
    RivalArguments { first: &'static str, second: &'static str },
    /// The rules that were `asked` for are not those of the `table` that was given.
    #[error("the rules asked for ({asked}) contradict those of the table ({table})")]
    OtherRules { asked: String, table: String },

    // A batch of positions in arrays.
    /// The position at this index, counted from 0, has a problem of its own.
    #[error("at index {index}, {problem}")]
    InBatch { index: usize, problem: Box<super::Problem> },
    /// A queue goes on after the number that pads it.
    #[error("a cell follows the padding, which belongs at the end")]
    CellAfterPadding,

    // A list of cells or moves.
    /// The text has more than `most` bytes.
    #[error("the position's text is longer than the limit of {} bytes", Count(*most as u64))]
    TextTooLong { most: usize },
    /// The list has more than `most` moves.
    #[error("the move list is longer than the limit of {} moves", Count(*most as u64))]
    TooManyMoves { most: usize },
    /// A spreadsheet has rounded the list as a number.
    #[error("a spreadsheet turned the move list into a number (`{text}`)")]
    TurnedIntoNumber { text: String },
    /// A spreadsheet has taken the list for a date.
    #[error("a spreadsheet turned the move list into a date (`{text}`)")]
    TurnedIntoDate { text: String },
    /// This word names no cell.
    #[error("`{text}` is not a cell")]
    NotACell { text: String },
    /// Two separators have nothing between them.
    #[error("a cell is missing between two separators")]
    MissingCell,
    /// The list ends with a move number.
    #[error("a move number has no move after it")]
    MoveNumberWithoutMove,
    /// A move number does not match the moves before it.
    #[error("the move number {number} is out of step with the moves")]
    MoveNumberOutOfStep { number: usize },
    /// The board is so wide that the letter of this side also names a column.
    #[error(
        "on this board `{side}` is both a side and a column; write {}:N or a number",
        capital(side)
    )]
    SideOrColumn { side: SideName },
    /// A list of cells, which are no moves, has the label of a side.
    #[error("a list of cells takes no label {}", capital(side))]
    LabelledCell { side: SideName },
    /// One move was asked for, and there are several or none.
    #[error("one cell at a time")]
    NotOneMove,
    /// Cells count from 1, and the text has a 0.
    #[error("there is no cell 0")]
    NoCellZero,
    /// A cell's number is not between `first` and `last`.
    #[error("the board has cells {first} to {last}")]
    NoSuchCell { first: usize, last: usize },
    /// A column's letter comes after `last`.
    #[error("the board has columns a to {last} (a1 is the bottom left)")]
    NoSuchColumn { last: char },
    /// The row after a column's letter is not between 1 and `last`.
    #[error("the board has rows 1 to {last} (a1 is the bottom left)")]
    NoSuchRow { last: usize },
    /// A pair's row or column is not on the board. Both count from `first`.
    #[error("a pair is (row, column), from ({first},{first}) to ({last_row},{last_column})")]
    NoSuchPair { first: usize, last_row: usize, last_column: usize },
    /// Some cells are pairs in brackets and some are not.
    #[error("write every cell as a pair (row, column), or none")]
    PairsAmongCells,
    /// The text is a game's record in this `format`, which is `SGF` or `GTP`.
    #[error("{format} records are not read; {FORMS}")]
    ForeignRecord { format: &'static str },
    /// The text is the address of a web page.
    #[error("this is a web address, and no position; {FORMS}")]
    WebAddress,
    /// Among the flags of a position, this word is unknown, repeated or out of place.
    #[error(
        "`{text}` does not belong there; write --x 2,4 --o 1,8 or --grid X.O/.X./..., \
         then any --turn x or --first x, and then any moves"
    )]
    MisplacedInFlags { text: String },

    // Playing the moves.
    /// A move follows the win at the ply `ended_at`.
    #[error("{} won at ply {ended_at}", capital(winner))]
    AfterWin { winner: SideName, ended_at: usize },
    /// A move follows the ply that filled the board.
    #[error("the board filled up at ply {ended_at}")]
    AfterFullBoard { ended_at: usize },
    /// A move follows the last ply that the cap allows.
    #[error("the draw at ply {ended_at} that --max-plies sets")]
    AfterMaxPlies { ended_at: usize },
    /// A move follows a draw by repetition.
    #[error("the draw by repetition at ply {ended_at}")]
    AfterRepetition { ended_at: usize },
    /// Two moves in a row have the label of this side.
    #[error("{} moves twice", capital(side))]
    MovesTwice { side: SideName },
    /// A move has the label of the side that is not to move.
    #[error("the label says {}, but {} is to move", capital(label), capital(turn))]
    WrongLabel { label: SideName, turn: SideName },
    /// The cell holds a mark.
    #[error("cell {cell} is taken")]
    CellTaken { cell: usize },
    /// The cell holds the mark that vanishes only after the move.
    #[error("cell {cell} is still taken, as it vanishes only after the move")]
    CellStillTaken { cell: usize },
    /// The moves do not lead to the turn that was given.
    #[error("after these moves it is not {}'s turn", capital(turn))]
    WrongTurn { turn: SideName },

    // A grid.
    /// The position is given twice.
    #[error("give either a grid or queues, not both")]
    GridAndQueues,
    /// The grid has not as many rows as the board.
    #[error("the grid has {}, but the board is {width}x{height}", counted(*rows as u64, "row"))]
    GridHeight { rows: usize, width: usize, height: usize },
    /// A row of the grid, counted from 1, has not as many cells as the board is wide.
    #[error(
        "row {row} of the grid has {}, but the board is {width}x{height}",
        counted(*cells as u64, "cell")
    )]
    GridWidth { row: usize, cells: usize, width: usize, height: usize },
    /// A cell of the grid is neither a mark nor empty.
    #[error(
        "cell {cell} of the grid holds `{text}`; write X, O, or for an empty cell \
         `.`, `_`, `-` or its own number"
    )]
    NotAMark { cell: usize, text: String },
    /// A side's string of bits does not have one for each cell.
    #[error(
        "the string has {}, but the board has {cells} cells; a spreadsheet drops the zeros in front",
        counted(*bits as u64, "bit")
    )]
    BitCount { bits: usize, cells: usize },
    /// An item of a plane is neither 0 nor 1.
    #[error("a plane holds `{text}`, but may hold only 0 and 1")]
    NotABit { text: String },
    /// The first of two planes cannot be that of the side to move.
    #[error("the first plane has more marks than the second, but must be that of the side to move")]
    PlanesOutOfOrder,
    /// The board is so small that the array's shape does not show which axis has the planes.
    #[error("on this board, the planes could be on either axis; give a grid of X and O")]
    PlanesOnEitherAxis,
    /// One position is needed, and the grid stands for several.
    #[error("the marks of this grid can have {} orders of age", Count(*orders))]
    SeveralOrders { orders: u64 },
    /// The grid stands for more than `most` positions.
    #[error("the grid has {} orders of age, past the limit of {}", Count(*orders), Count(*most))]
    TooManyOrders { orders: u64, most: u64 },

    // The marks of a position.
    /// A mark is on a cell that the board does not have.
    #[error("{IMPOSSIBLE}: a mark is off the board")]
    MarkOffBoard,
    /// Two marks are on one cell, whose number is known if they came from text.
    #[error(
        "{IMPOSSIBLE}: two marks share {}",
        cell.map_or("a cell".into(), |cell| format!("cell {cell}"))
    )]
    SharedCell { cell: Option<usize> },
    /// A side has more marks than it keeps.
    #[error("{IMPOSSIBLE}: {} has {marks} marks but keeps {keep}", capital(side))]
    TooManyMarks { side: SideName, marks: usize, keep: usize },
    /// The board has more marks than it keeps.
    #[error("{IMPOSSIBLE}: the board has {marks} marks but keeps {total}")]
    TooManyMarksInAll { marks: usize, total: usize },
    /// With `x` marks of X and `o` of O, it is not this side's turn.
    #[error(
        "{IMPOSSIBLE}: X has {} and O has {o}, so it is not {}'s turn",
        counted(*x as u64, "mark"), capital(turn)
    )]
    CountsDenyTurn { x: usize, o: usize, turn: SideName },
    /// The counts of marks differ by more than one.
    #[error(
        "{IMPOSSIBLE}: X has {} and O has {o}, but the counts can differ by one at most",
        counted(*x as u64, "mark")
    )]
    CountsTooFarApart { x: usize, o: usize },
    /// The side to move has a line, so the game ended earlier.
    #[error("{IMPOSSIBLE}: {} is to move but already has a line", capital(turn))]
    MoverHasLine { turn: SideName },
    /// Both queues are full, so the counts do not tell who is to move.
    #[error("both queues are full")]
    TurnUnknown,
    /// The marks and the turn show that the other side started.
    #[error(
        "{IMPOSSIBLE}: with these marks and {} to move, {} cannot have started",
        capital(turn),
        capital(first)
    )]
    WrongFirst { first: SideName, turn: SideName },

    /// The text is not a number of bytes.
    #[error("`{text}` is not a size; write it like 500MB or 8GiB")]
    NotASize { text: String },

    // A file of positions.
    /// The file cannot be read at all, for a `reason` in English that names no setting.
    #[error("{file}: {}{reason}", row.map(|row| format!("row {row}: ")).unwrap_or_default())]
    UnreadableFile { file: String, row: Option<u64>, reason: Box<str> },

    // Analysis.
    /// A game's history touches more positions than the analysis may hold.
    #[error("this game's history touches too many positions to value it exactly")]
    HistoryTooLarge,
    /// A diagram was asked of a game in which no mark vanishes.
    #[error(
        "a diagram reads the marks by their ages, and in a game that keeps all its marks they \
         have none; the other engines solve such games"
    )]
    DiagramWithoutAges,
    /// A review was asked of a grid, which has no moves.
    #[error("--review needs the moves of a game, and a grid has none")]
    ReviewOfGrid,
    /// The depth of a lookahead is not between 1 and `most` plies.
    #[error("--plies must be 1 to {most}")]
    DepthOutOfRange { most: u32 },
    /// A lookahead has no depth, in a game that need never end.
    #[error("play can go on for ever where marks vanish, so give --plies")]
    DepthNeeded,
    /// A puzzle was asked for whose last move would be the loser's.
    #[error("no win takes {plies} plies: the winner moves first and last, so the number is odd")]
    WinInEvenPlies { plies: u32 },
    /// A position or a game is not of the `rules` of the table or the search that it was given to.
    #[error("the position is not of these rules ({rules})")]
    NotOfRules { rules: String },
    /// A certificate was asked of a game that is over.
    #[error("the game is over, so there is nothing for a certificate to prove")]
    GameOver,

    // These hold their reason in English. It may name a path, so their JSON has only the code.
    /// The game is past a limit of the engine, or of the table's format.
    #[error("{0}")]
    GameTooLarge(#[serde(skip)] String),
    /// A certificate is, or would be, past a limit of its format or of the memory.
    #[error("{0}")]
    CertificateTooLarge(#[serde(skip)] String),
    /// The system refuses the memory, the disk space or the threads that the work needs.
    #[error("{0}")]
    MachineTooSmall(#[serde(skip)] String),
    /// A checkpoint belongs to another solve.
    #[error("{0}")]
    OtherCheckpoint(#[serde(skip)] String),
    /// The work cannot be shared between ranks, or another rank has failed.
    #[error("{0}")]
    CannotShare(#[serde(skip)] String),
    /// A line of a file, such as a row of positions, cannot be read.
    #[error("{0}")]
    BadLine(#[serde(skip)] String),
    /// A line of a file of positions is past the limit.
    #[error("{0}")]
    LineTooLong(#[serde(skip)] String),
}

impl Cause {
    /// The setting that the sentence names as a flag, and that a front end may spell otherwise.
    pub(super) fn named_setting(&self) -> Option<Setting> {
        match self {
            Self::AfterMaxPlies { .. } => Some(Setting::MaxPlies),
            Self::DepthOutOfRange { .. } | Self::DepthNeeded => Some(Setting::Plies),
            Self::ReviewOfGrid => Some(Setting::Review),
            _ => None,
        }
    }

    pub(super) fn category(&self) -> Category {
        match self {
            Self::Failed(Error::Invalid(_)) => Category::BadInput,
            Self::Failed(Error::TooLarge(_))
            | Self::KeepTooLarge { .. }
            | Self::TotalTooLarge { .. }
            | Self::TextTooLong { .. }
            | Self::TooManyMoves { .. }
            | Self::TooManyOrders { .. }
            | Self::HistoryTooLarge
            | Self::GameTooLarge(_)
            | Self::CertificateTooLarge(_)
            | Self::MachineTooSmall(_)
            | Self::LineTooLong(_) => Category::PastLimit,
            Self::Failed(_) => Category::Failure,
            _ => Category::BadInput,
        }
    }
}

pub(super) fn capital(side: SideName) -> String {
    side.to_uppercase()
}

/// An [`Error`] may name a path, which is no business of a server's clients.
fn without_fields<S: Serializer>(_: &Error, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_unit()
}
