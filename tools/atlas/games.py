"""The games of the atlas."""

import re
from enum import StrEnum
from typing import Any, NamedTuple

# One line of one of the atlas's data files.
Row = dict[str, Any]

VANISH_RULES = ("after-place", "before-place", "after-check")
NAME = rf"(\d+x\d+)-line(\d+)-(keep|total)(\d+)-({'|'.join(VANISH_RULES)})"


class Game(NamedTuple):
    """The fields are those of `rules` in the solver's JSON."""

    board: str
    line: int
    keep: int
    vanish: str = "after-place"
    keep_total: int | None = None

    @classmethod
    def of(cls, row: Row) -> "Game":
        return cls(**row["rules"])

    @classmethod
    def with_total(cls, board: str, line: int, total: int, vanish: str) -> "Game":
        """An even total is the same game as a keep of half as many."""
        return cls(board, line, (total + 1) // 2, vanish, total if total % 2 else None)

    @classmethod
    def named(cls, name: str) -> "Game":
        match = re.fullmatch(NAME, name)
        if not match:
            raise ValueError(name)
        board, line, limit, marks, vanish = match.groups()
        total = int(marks) if limit == "total" else 2 * int(marks)
        return cls.with_total(board, int(line), total, vanish)

    @property
    def rules(self) -> Row:
        return {field: value for field, value in self._asdict().items() if value is not None}

    @property
    def name(self) -> str:
        limit = f"total{self.keep_total}" if self.keep_total else f"keep{self.keep}"
        return f"{self.board}-line{self.line}-{limit}-{self.vanish}"

    @property
    def limit(self) -> str:
        return f"keep-total {self.keep_total}" if self.keep_total else f"keep {self.keep}"

    @property
    def printed_board(self) -> str:
        return self.board.replace("x", "×")

    @property
    def family(self) -> str:
        """The rules, less the way that marks vanish."""
        return f"{self.printed_board}, line {self.line}, {self.limit}"

    @property
    def flags(self) -> list[str]:
        return (
            f"--board {self.board} --line {self.line} --{self.limit} --vanish {self.vanish}".split()
        )

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.board.split("x")
        return int(width), int(height)

    @property
    def order(self) -> tuple[int, ...]:
        """Sorts the games as the page lists them."""
        width, height = self.size
        rule = VANISH_RULES.index(self.vanish)
        return (self.keep_total is not None, self.line, self.keep, width * height, width, rule)


class Engine(StrEnum):
    """The engines that make tables, as `--engine` names them."""

    SWEEP = "retrograde"
    DIAGRAM = "diagram"


def engine_of(row: Row) -> Engine:
    return Engine.DIAGRAM if "nodes" in row["table"] else Engine.SWEEP


def full_positions(row: Row) -> int:
    return sum(int(row["full_positions"][result]) for result in ("win", "loss", "draw"))


def _under_each_rule(boards: str, line: int, total: int) -> list[Game]:
    games = ((board, rule) for board in boards.split() for rule in VANISH_RULES)
    return [Game.with_total(board, line, total, rule) for board, rule in games]


def _boards_from(least: int) -> str:
    """Up to 8×8. A board that is higher than wide is the same game, turned."""
    sizes = ((width, height) for width in range(least, 9) for height in range(least, width + 1))
    return " ".join(f"{width}x{height}" for width, height in sizes)


def _with_keep(boards: str, line: int, keep: int) -> list[Game]:
    return _under_each_rule(boards, line, 2 * keep)


def _under(vanish: str, boards: str, line: int, keep: int) -> list[Game]:
    return [Game(board, line, keep, vanish) for board in boards.split()]


# The games that the sweep solves. `--add` gives a table to any other.
SWEPT_GAMES = [
    *_with_keep("3x3 4x3 4x4 5x5", line=3, keep=3),
    *_with_keep("3x3 4x3 4x4 5x5", line=3, keep=4),
    *_with_keep("4x3 5x3 4x4 5x4 5x5", line=4, keep=4),
    *_with_keep("4x4", line=4, keep=5),
    *_under("after-place", "6x4 7x4 8x4 6x5 6x6", line=4, keep=4),
    *_under("after-check", "6x4 7x4 8x4", line=4, keep=4),
    *_under_each_rule("3x3 4x3 4x4", line=3, total=5),
    *_under_each_rule("3x3 4x3 4x4", line=3, total=7),
    *_under_each_rule("4x4", line=4, total=7),
]

# The games that a diagram solves. In each, a line takes every mark that a side can have in it.
DIAGRAM_GAMES = [
    *(
        game
        for game in _under("before-place", _boards_from(4), line=4, keep=4)
        if game not in SWEPT_GAMES
    ),
    *_under("after-check", _boards_from(5), line=5, keep=4),
    *_under("before-place", _boards_from(5), line=5, keep=5),
    *_under("after-place", _boards_from(5), line=5, keep=5),
]

# The games of the grids. The search is asked about those that have no table.
LARGE_GAMES = [
    *(game for keep in (4, 5, 6) for game in _with_keep(_boards_from(4), line=4, keep=keep)),
    # Under the other rules, four marks never make five in a row.
    *_under("after-check", _boards_from(5), line=5, keep=4),
    *(game for keep in (5, 6) for game in _with_keep(_boards_from(5), line=5, keep=keep)),
]

# The games that `compare` plays: some boards for each line, with and without a spare mark.
PLAYED_GAMES = [
    *(game for total in (5, 6, 7, 8) for game in _under_each_rule("3x3", line=3, total=total)),
    *_with_keep("4x4", line=3, keep=3),
    *(game for keep in (4, 5) for game in _with_keep("4x4 5x4 5x5 6x6 8x8", line=4, keep=keep)),
    *(game for keep in (5, 6) for game in _with_keep("6x6 8x8", line=5, keep=keep)),
]
