"""What a game designer can take from the rows. Every game named here is chosen by its figures."""

from collections.abc import Callable

from .games import Game, Row
from .words import counted, name, share, verdict

QUICK_WIN = 7
SHALLOW = 3
DEEP = 19


def advice(rows: list[Row]) -> list[str]:
    def is_drawn(row: Row) -> bool:
        return row["winner"] is None

    def longest(row: Row) -> int:
        return int(row["full_positions"]["longest"])

    def games(test: Callable[[Row], bool], detail: Callable[[Row], str]) -> str:
        return "".join(f"\n  - {name(row)}: {detail(row)}" for row in rows if test(row))

    def depth(row: Row) -> str:
        return f"{share(row, 'draw')} of positions drawn, longest win {longest(row)}"

    wide_threes = [row for row in rows if Game.of(row).line == 3 and Game.of(row).board != "3x3"]
    quick = [row for row in wide_threes if row["winner"] == "x" and row["plies"] <= QUICK_WIN]
    notes = {
        f"**Fair and rich.** Best play draws, yet a slip can lose {DEEP} or more plies later:": (
            games(lambda row: is_drawn(row) and longest(row) >= DEEP, depth)
        ),
        f"**Unfair, but hard to exploit.** The forced win takes {DEEP} plies or more:": (
            games(lambda row: not is_drawn(row) and row["plies"] >= DEEP, verdict)
        ),
        f"**Fair but dull.** No win is longer than {SHALLOW} plies, so careful players go on for "
        "ever:": games(lambda row: is_drawn(row) and longest(row) <= SHALLOW, depth),
        "**Unfair and dull.**": (
            f" With three in a row on a board larger than 3×3, X wins within {QUICK_WIN} plies in "
            f"{len(quick)} of the {counted(len(wide_threes), 'game')} here."
            if quick
            else ""
        ),
        "**Four in a row with keep 4**, on the boards that have a table:": _four_in_a_row(rows),
    }
    return [f"- {lead}{body}" for lead, body in notes.items() if body]


def _four_in_a_row(rows: list[Row]) -> str:
    series: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: len(row["moves"])):
        game = Game.of(row)
        if game.line == 4 and game.limit == "keep 4":
            series.setdefault(game.vanish, []).append(row)
    return "".join(f"\n  - `{rule}`: {_turning_point(boards)}" for rule, boards in series.items())


def _turning_point(rows: list[Row]) -> str:
    """Speaks only of the boards in `rows`, since any other may differ."""
    drawn = [Game.of(row).printed_board for row in rows if row["winner"] is None]
    decided = [f"on {Game.of(row).printed_board}, {verdict(row)}" for row in rows if row["winner"]]
    return "; ".join([f"a draw on {', '.join(drawn)}", *decided] if drawn else decided)
