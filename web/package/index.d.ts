/**
 * Loads the engine and checks the settings. Nothing is solved until a value is asked for.
 * With no settings, the game is Arrange Line: 3x3, three in a row, three marks a side.
 */
export function createSolver(settings?: Settings): Promise<Solver>;

/**
 * Answers requests about one set of rules. Small games are solved in memory by the first request
 * that needs a value. Large ones are searched, and those with few wins are solved a little with
 * each request, until the answers are exact. A call blocks until it has its answer.
 */
export interface Solver {
  /** The value of a position and of each move, as `arrange-line analyze --json` gives them. */
  analyze(request?: AnalyzeRequest): Analysis;
  /** The cell that the computer plays, or null if the game is over. */
  choose(request?: ChooseRequest<AnyLevel>): number | null;
  /** The same move as `choose`, with what is known of it. */
  chooseWithValue(request?: ChooseRequest): Choice;
  chooseWithValue(request: ChooseRequest<AnyLevel>): Choice<Exclude<AnyLevel, number>>;
  /** All that it takes to draw the board. This needs neither a table nor a search. */
  describe(request?: GameRequest): Description;
  /**
   * Works towards a table for `time_limit` seconds, or with none until it is done. The next call
   * goes on from there. The limit does not bound the solve of a small game or of a named engine.
   */
  prepare(request?: TimeLimit): Readiness;
  /** The solver's table as the bytes of a file, or null if it has none yet. This solves nothing. */
  tableBytes(): Uint8Array | null;
  /** Takes back what `tableBytes` gave. Bytes that are damaged, or of other rules, are passed over. */
  offerTable(table: Uint8Array | ArrayBuffer | null | undefined): void;
  /** Frees the solver's memory now, and not when it is collected. The solver is then unusable. */
  free(): void;
}

/** A refusal or a failure of the engine. */
export class SolverError extends Error {
  private constructor();
  category: 'bad-input' | 'past-limit' | 'failure';
  /** The cause as data, for an app that words its own messages. Each code has its own fields. */
  problem: {
    code: string;
    ply?: number;
    queue?: Side;
    remedy?: { code: string };
    [field: string]: unknown;
  };
}

export type Side = 'x' | 'o';
export type Level = 'easy' | 'good' | 'perfect';
/** A step of the ladder, from a beginner up to 10, which is `perfect`. */
export type LevelNumber = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10;
export type AnyLevel = Level | LevelNumber | `${LevelNumber}`;
export type Vanish = 'after-place' | 'before-place' | 'after-check';
export type Engine = 'search' | 'retrograde' | 'diagram';
/** The solver has a table; more time may give it one; or it can only search. */
export type Readiness = 'exact' | 'unfinished' | 'search';
export type Ending = 'line' | 'repetition' | 'max-plies' | 'full-board';
/** For the side to move. `unknown` means that the search ran out of time, and is no draw. */
export type Result = 'win' | 'loss' | 'draw' | 'unknown';

/** Cells as numbers, names such as `'b2'` or pairs of row and column; or text such as `'2 1 4'`. */
export type Cells = string | ArrayLike<number | string | readonly [number, number]>;
/** `'X'`, `'O'` or an empty cell. In a grid of numbers, 1 is X, -1 or 2 is O, and 0 is empty. */
export type Square = string | number | null;

/** The rules that end a game without a line. A request's limits override its solver's. */
export interface Limits {
  /** The occurrence of a position that ends the game as a draw. The default is 2. */
  repetition?: number | 'never' | null;
  /** The game is drawn if nobody has won after this many plies. Null is no cap. */
  max_plies?: number | null;
}

export interface TimeLimit {
  /** The seconds that a search may take: 10 to analyze and 1 to choose. Null is no limit. */
  time_limit?: number | null;
}

export interface Settings extends Limits, TimeLimit {
  /** Columns and rows, such as `'4x3'`. */
  board?: string;
  /** How many marks in a row win. */
  line?: number;
  /** How many marks each side keeps. */
  keep?: number | 'all';
  /** How many marks the whole board holds, in place of `keep`. */
  keep_total?: number;
  /** When the oldest mark vanishes. */
  vanish?: Vanish;
  /** The bytes of a file from `arrange-line solve --out`. The rules then come from it. */
  table?: Uint8Array | ArrayBuffer;
  /** Whether cells count from 0, in requests and in answers. */
  zero_based?: boolean;
  /**
   * `retrograde` and `diagram` solve the whole game however long that takes, and `search` never does.
   * A diagram suits games with few wins, such as five in a row with five marks.
   */
  engine?: 'auto' | Engine;
  /** The most memory for a solve or a search: bytes, or text such as `'200MB'`. */
  memory?: number | string;
}

/** Moves from the empty board, queues, moves that follow queues, or a grid. */
export interface GameRequest extends Limits {
  moves?: Cells;
  /** X's marks, oldest first. */
  x?: Cells;
  /** O's marks, oldest first. */
  o?: Cells;
  /** The board without ages: text such as `'X.O/.X./...'`, or a flat or nested array. */
  grid?: string | ArrayLike<Square> | ArrayLike<ArrayLike<Square>>;
  /** In place of those, whatever a user pasted: moves, a grid, or flags such as `--x 2,4 --o 1,8`. */
  text?: string;
  /** Who is to move on the queues or the grid. It is required once both queues are full. */
  turn?: Side;
  /** Who started, if not X. */
  first?: Side;
}

export interface AnalyzeRequest extends GameRequest, TimeLimit {
  /** Whether to grade each move played. */
  review?: boolean;
  /** Whether a search puts the position's exact distance before its other moves. */
  shortest?: boolean;
}

export interface ChooseRequest<Levels = Level> extends GameRequest, TimeLimit {
  /** 1 to 10; or `easy`, which sees 1 ply ahead, `good`, 4, or `perfect`, the default, all. */
  level?: Levels;
  /** The same seed and game give the same move. */
  seed?: number | bigint;
  /** Whether the perfect player picks at random among equally good moves. */
  vary?: boolean;
}

export interface Value {
  result: Result;
  /** To the end under best play. It is null for a draw, or if it is not known exactly. */
  plies: number | null;
  /** A proven bound on a win or a loss whose `plies` is not known. */
  at_most: number | null;
  /** The fewest plies that such a win or loss is proved to take. */
  at_least: number | null;
  /** For an unknown, the plies within which the side is proved not to lose. 65535 is for ever. */
  safe_for: number | null;
  /** The search's guess at an unknown move, from -1 to 1, greater for a better one. It proves nothing. */
  estimate: number | null;
}

/** A value that may be missing altogether. */
export interface OptionalValue extends Omit<Value, 'result'> {
  result: Result | null;
}

/** A move's value is for the side that plays it, and its plies include the move. */
export interface Move extends Value {
  cell: number;
}

export interface Position {
  x: number[];
  o: number[];
  turn: Side;
}

/** The rules and the limits under which an answer holds. */
export interface Terms {
  rules: { board: string; line: number; keep: number | 'all'; keep_total?: number; vanish: Vanish };
  repetition: number | 'never';
  max_plies: number | null;
}

/** For a grid with several orders, `x` and `o` are null, and so is a value on which they differ. */
export interface Analysis extends OptionalValue, Terms {
  x: number[] | null;
  o: number[] | null;
  turn: Side;
  /** Who wins under best play. */
  winner: Side | null;
  ended_by: Ending | null;
  /** Best first, and ties by cell. */
  moves: Move[];
  /** The perfect player's choice. */
  recommended: number | null;
  /** Whether no move has a better result than the recommended one. */
  proven: boolean;
  main_line: number[];
  /** Whether repetition or the cap makes a value differ from the table's. */
  history_changed: boolean;
  /** Whether the rules let nobody make a line. */
  lineless: boolean;
  engines: Engine[];
  review?: ReviewedMove[];
  /** Each way to give ages to the marks of a grid. */
  orders?: (Value & { x: number[]; o: number[] })[];
  /** How the position was read, where it might have meant something else. */
  notes?: Note[];
}

export interface Note {
  code: string;
  first?: number;
  turn?: Side;
}

export interface ReviewedMove {
  ply: number;
  side: Side;
  cell: number;
  /** Null if the search could not tell. */
  grade: 'best' | 'slower' | 'mistake' | null;
  value: Value;
  best: number[];
  best_value: Value;
  /** Whether this is the mistake that decided the game. */
  decisive: boolean;
  /** Whether some move is a proven win, and this one is not proved to win. */
  missed_win: boolean;
  /** Whether this move is a proven loss, and some other is not proved to lose. */
  allowed_loss: boolean;
  /** Where either flag is set, the move that seems best. */
  alternative: number | null;
}

/** The cell and its value are null if the game is over. */
export interface Choice<Levels = Level> extends OptionalValue {
  cell: number | null;
  level: Levels;
  /** Whether no move has a better result. */
  proven: boolean;
}

export interface Description extends Position, Terms {
  start: Position;
  played: number[];
  ended_by: Ending | null;
  legal: number[];
  /** The legal moves that end the game by repetition. */
  repeating: number[];
  /** Each side's mark that vanishes within the next two plies. */
  vanishing: Record<Side, number | null>;
  winning_line: number[];
  /** The numbers of the board's cells, row by row. */
  rows: number[][];
  /** Whether the rules let nobody make a line. */
  lineless: boolean;
  /** How the position was read, where it might have meant something else. */
  notes?: Note[];
}
