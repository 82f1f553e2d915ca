"""The games of the atlas."""

from typing import Any, NamedTuple

# One line of atlas.jsonl.
Row = dict[str, Any]

VANISH_RULES = ("after-place", "before-place", "after-check")


class Game(NamedTuple):
    board: str
    line: int
    keep: int
    vanish: str = "after-place"

    @classmethod
    def of(cls, row: Row) -> "Game":
        return cls(**row["rules"])

    @property
    def name(self) -> str:
        return f"{self.board}-line{self.line}-keep{self.keep}-{self.vanish}"

    @property
    def family(self) -> str:
        """The rules, less the way that marks vanish."""
        return f"{self.board.replace('x', '×')}, line {self.line}, keep {self.keep}"

    @property
    def flags(self) -> list[str]:
        return [
            word for name, value in self._asdict().items() for word in (f"--{name}", str(value))
        ]

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.board.split("x")
        return int(width), int(height)


def full_positions(row: Row) -> int:
    return sum(int(row["full_positions"][result]) for result in ("win", "loss", "draw"))


def _under_each_rule(boards: str, line: int, keep: int) -> list[Game]:
    return [Game(board, line, keep, rule) for board in boards.split() for rule in VANISH_RULES]


GAMES = [
    *_under_each_rule("3x3 4x3 4x4 5x5", line=3, keep=3),
    *_under_each_rule("3x3 4x3 4x4 5x5", line=3, keep=4),
    *_under_each_rule("4x4 5x4 5x5", line=4, keep=4),
    Game("4x4", line=4, keep=5),
    *(Game(board, line=4, keep=4) for board in ("6x4", "6x5", "6x6")),
]
