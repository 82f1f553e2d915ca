"""What a game designer can take from the rows. Every game named here is chosen by its figures."""

from collections.abc import Callable

from .games import Game, Row
from .words import share, verdict

QUICK_WIN, SHALLOW, DEEP = 7, 3, 19


def advice(rows: list[Row]) -> list[str]:
    def is_drawn(row: Row) -> bool:
        return row["winner"] is None

    def longest(row: Row) -> int:
        return int(row["full_positions"]["longest"])

    def games(test: Callable[[Row], bool], detail: Callable[[Row], str]) -> str:
        return "".join(f"\n  - {_name(row)}: {detail(row)}" for row in rows if test(row))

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
            f"{len(quick)} of the {len(wide_threes)} games."
        )
        * bool(quick),
        "**Where four in a row stops being a draw**, with keep 4:": _four_in_a_row(rows),
    }
    return [f"- {lead}{body}" for lead, body in notes.items() if body]


def _four_in_a_row(rows: list[Row]) -> str:
    series: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: len(row["moves"])):
        game = Game.of(row)
        if (game.line, game.keep) == (4, 4):
            series.setdefault(game.vanish, []).append(row)
    return "".join(f"\n  - `{rule}`: {_turning_point(boards)}" for rule, boards in series.items())


def _turning_point(rows: list[Row]) -> str:
    drawn = [_board(row) for row in rows if row["winner"] is None]
    decided = [f"on {_board(row)}, {verdict(row)}" for row in rows if row["winner"]]
    if not decided:
        return f"on no board here; it is a draw on {', '.join(drawn)}"
    return "; ".join([f"a draw on {', '.join(drawn)}" if drawn else "never a draw", *decided])


def _board(row: Row) -> str:
    return Game.of(row).board.replace("x", "×")


def _name(row: Row) -> str:
    return f"{Game.of(row).family}, `{Game.of(row).vanish}`"
