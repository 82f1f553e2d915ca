"""The solver. It converts arguments and answers, and the engine does the rest."""

import json
from functools import cached_property
from os import PathLike, fspath
from os.path import abspath
from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _arrays
from ._answers import (
    Analysis,
    Choice,
    Description,
    Level,
    Rules,
    Side,
    Solution,
    Vanish,
    read_answer,
)
from ._arrays import Sample, Values
from ._engine import Engine, Game
from ._requests import (
    Cells,
    Grid,
    MaxPlies,
    Repetition,
    TimeLimit,
    checked_count,
    checked_seed,
    request_for,
    to_json,
    without_padding,
)
from ._shared import Arguments, SharedEngine

MOST_THREADS = 1024


class Solver:
    """Answers questions about one set of rules. Threads may share it.

    The arguments are the command line's flags. With none, the game is Arrange Line: 3x3, three in a
    row, three marks a side. `table` is the path or the bytes of a saved table, which brings its own
    rules. Otherwise the first question solves the game if it fits in memory. If not, it searches,
    and a game with few wins becomes exact as it is used. `tables` is a folder in which solved
    tables are looked for and kept. A pickled copy does not solve the game again.

    `repetition` (2), `max_plies` (none) and `time_limit` (in seconds: 10 to analyze, 1 to choose)
    hold for every call that does not name its own. None lifts each of them.
    """

    def __init__(
        self,
        *,
        board: str | None = None,
        line: int | None = None,
        keep: int | Literal["all"] | None = None,
        keep_total: int | None = None,
        vanish: Vanish | None = None,
        table: str | PathLike[str] | bytes | None = None,
        tables: str | PathLike[str] | None = None,
        repetition: Repetition = ...,
        max_plies: MaxPlies = ...,
        time_limit: TimeLimit = ...,
        zero_based: bool = False,
        engine: Literal["auto", "search", "retrograde", "diagram"] = "auto",
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> None:
        if not isinstance(table, (str, PathLike, bytes, type(None))):
            raise TypeError(f"`table` takes a path or bytes, not {type(table).__name__}")
        if not isinstance(tables, (str, PathLike, type(None))):
            raise TypeError(f"`tables` takes the path of a folder, not {type(tables).__name__}")
        if threads is not None and not 1 <= threads <= MOST_THREADS:
            raise ValueError(f"`threads` must be from 1 to {MOST_THREADS}, not {threads}")
        settings = to_json(
            board=board,
            line=line,
            keep=keep,
            keep_total=keep_total,
            vanish=vanish,
            repetition=repetition,
            max_plies=max_plies,
            time_limit=time_limit,
            zero_based=zero_based,
            engine=engine,
            memory=memory,
        )
        folder = abspath(tables) if tables and tables != "none" else None
        self._shared = SharedEngine(Arguments(settings, table, threads or 0, folder))

    @property
    def _engine(self) -> Engine:
        return self._shared.engine

    @property
    def rules(self) -> Rules:
        """The rules, which may have come from a table."""
        return self.describe().rules

    def analyze(
        self,
        moves: Cells | Game | None = None,
        *,
        x: Cells | None = None,
        o: Cells | None = None,
        grid: Grid | None = None,
        text: str | None = None,
        turn: Side | None = None,
        first: Side | None = None,
        repetition: Repetition = ...,
        max_plies: MaxPlies = ...,
        time_limit: TimeLimit = ...,
        review: bool = False,
        shortest: bool = False,
    ) -> Analysis:
        """The value of a position and of each move. `review` also grades each move played.

        The position is `moves` from the empty board; or the queues `x` and `o`, oldest first, with
        `turn`, and any `moves` after them; or a `grid` without ages; or a `text` that a user
        pasted, in any of those forms; or a `Game`. With `shortest`, a search puts the position's
        exact distance before its other moves.
        """
        request = self._request(
            moves,
            x=x,
            o=o,
            grid=grid,
            text=text,
            turn=turn,
            first=first,
            repetition=repetition,
            max_plies=max_plies,
            time_limit=time_limit,
            review=review,
            shortest=shortest,
        )
        return read_answer(Analysis, self._engine.analyze(request))

    def choose(
        self,
        moves: Cells | Game | None = None,
        *,
        level: Level | int = "perfect",
        seed: int | None = None,
        vary: bool = False,
        **game: Any,
    ) -> int | None:
        """The cell that the computer plays, or None if the game is over.

        The levels go from 1, a beginner, to 10, which is "perfect". "easy" sees 1 ply ahead, and
        "good" 4. The same seed and game give the same move. With `vary`, the perfect player picks
        at random among equally good moves. The other keywords are as for `analyze`.
        """
        return self.choose_with_value(moves, level=level, seed=seed, vary=vary, **game).cell

    def choose_with_value(
        self,
        moves: Cells | Game | None = None,
        *,
        level: Level | int = "perfect",
        seed: int | None = None,
        vary: bool = False,
        **game: Any,
    ) -> Choice:
        """The same move as `choose`, with what is known of it."""
        request = self._request(moves, level=level, seed=checked_seed(seed), vary=vary, **game)
        return read_answer(Choice, self._engine.choose(request))

    def describe(self, moves: Cells | Game | None = None, **game: Any) -> Description:
        """The marks, the legal moves and the ending of a game, given as for `analyze`.

        This needs neither a table nor a search.
        """
        return read_answer(Description, self.game(moves, **game)._description())

    def game(self, moves: Cells | Game | None = None, **game: Any) -> Game:
        """A game to push moves on and pop them from. It starts as given, as for `analyze`."""
        return self._engine.game(self._request(moves, **game))

    def solve(
        self,
        out: str | PathLike[str] | None = None,
        *,
        reachable: bool = False,
        scratch: str | PathLike[str] | None = None,
    ) -> Solution:
        """Solves every position, counts them, and with `out` saves the table.

        An interrupted solve with `out` leaves a checkpoint, from which the same call resumes.
        `reachable` counts what play can reach even on a large game. What does not fit in memory
        goes to the disk, beside `out` or in the folder `scratch`.
        """
        request = to_json(reachable=reachable, scratch=... if scratch is None else fspath(scratch))
        return read_answer(Solution, self._engine.solve(request, out))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the table, which is solved first if need be, for `Solver(table=path)` to open."""
        self.solve(path)

    def values(self, x: ArrayLike, o: ArrayLike, turn: ArrayLike) -> Values:
        """The results and plies of many positions, from the table and so without history.

        `x` and `o` have a row for each position: a side's cells, oldest first, padded at the end
        with 0 or -1. (With `zero_based`, only -1 pads.) `turn` is "x", "o" or an array of them.
        """
        return self._look_up(x, o, turn, of_moves=False)

    def move_values(self, x: ArrayLike, o: ArrayLike, turn: ArrayLike) -> Values:
        """Like `values`, with a column for the move to each cell. Column 0 is the top left."""
        return self._look_up(x, o, turn, of_moves=True)

    def sample(
        self,
        count: int,
        seed: int | None = None,
        *,
        result: Literal["win", "loss", "draw"] | int | None = None,
        min_plies: int | None = None,
        first: Side | None = None,
    ) -> Sample:
        """Positions without a line, drawn uniformly and without repeats, and their values.

        They are the rows of `arrange-line export --sample`, whose filters these are: the `result`
        for the side to move, and wins and losses of at least `min_plies`. There may be fewer.
        """
        count, seed = checked_count("count", count), checked_seed(seed)
        result = _arrays.RESULT_NAMES.get(result, result)
        if result == "draw" and min_plies is not None:
            raise ValueError('a draw has no plies, so `min_plies` contradicts `result="draw"`')
        request = to_json(sample=count, seed=seed, result=result, min_plies=min_plies, first=first)
        # A game that does not fit in memory is refused before any position is drawn.
        self.values([], [], "x")
        x_bytes, o_bytes, turn_bytes = self._engine.sample(request)
        turn = _arrays.read_turns(turn_bytes)
        x = _arrays.read_queues(x_bytes, self._queue_width)
        o = _arrays.read_queues(o_bytes, self._queue_width)
        return Sample(x, o, turn, *self.values(x, o, turn))

    @cached_property
    def _empty_board(self) -> Description:
        return read_answer(Description, self._engine.game("{}")._description())

    @property
    def _queue_width(self) -> int:
        """The most marks that a side can have."""
        keep, rows = self._empty_board.rules.keep, self._empty_board.rows
        return (sum(map(len, rows)) + 1) // 2 if keep == "all" else keep

    def _request(self, moves: Cells | Game | None, **arguments: Any) -> str:
        """The JSON of a call about one game."""
        rules, rows = self._empty_board["rules"], self._empty_board["rows"]
        if isinstance(moves, Game):
            game = json.loads(moves._description())
            if game["rules"] != rules:
                raise ValueError(f"the game has the rules {game['rules']}, but the solver {rules}")
            for name in ("x", "o", "grid", "text", "turn", "first"):
                if arguments.pop(name, None) is not None:
                    raise ValueError(f"a `Game` is a whole position, so it takes no `{name}`")
            given = {name: value for name, value in arguments.items() if value is not ...}
            return to_json(**request_for(game, rows[0][0]) | given)
        for side in arguments.keys() & {"x", "o"}:
            arguments[side] = without_padding(arguments[side], rows[0][0], self._queue_width)
        return to_json(moves=moves, **arguments)

    def _look_up(self, x: ArrayLike, o: ArrayLike, turn: ArrayLike, *, of_moves: bool) -> Values:
        x_matrix = _arrays.queue_matrix("x", x)
        o_matrix = _arrays.queue_matrix("o", o)
        count = len(x_matrix)
        if len(o_matrix) != count:
            raise ValueError(f"`x` has {count} rows, but `o` has {len(o_matrix)}")
        turns = _arrays.is_o_to_move(turn, count)
        results, plies = self._engine.values(
            x_matrix.tobytes(), o_matrix.tobytes(), turns.tobytes(), of_moves
        )
        if not of_moves:
            return _arrays.read_values(results, plies, (count,))
        cells = sum(map(len, self._empty_board.rows))
        return _arrays.read_values(results, plies, (count, cells))

    def __repr__(self) -> str:
        rules = self.rules
        if "keep_total" in rules:
            del rules["keep"]
        return f"Solver({', '.join(f'{name}={value!r}' for name, value in rules.items())})"

    def __getstate__(self) -> SharedEngine:
        return self._shared

    def __setstate__(self, state: SharedEngine | tuple[Any, ...]) -> None:
        # Earlier releases pickled only the arguments.
        self._shared = SharedEngine(Arguments(*state)) if isinstance(state, tuple) else state


def restore_game(description: str) -> Game:
    """Unpickles a game."""
    game = json.loads(description)
    rules, first_cell = game["rules"], game["rows"][0][0]
    if "keep_total" in rules:
        del rules["keep"]
    return Solver(**rules, zero_based=first_cell == 0).game(**request_for(game, first_cell))
