"""The page of single games, in Markdown."""

from itertools import groupby

from . import words
from .advice import play_table
from .games import Engine, Game, Row, engine_of, full_positions
from .status import Status
from .store import Atlas

INTRODUCTION = """\
# The atlas, game by game

[The atlas](atlas.md) says who wins, and how these figures were made. Here are the
[open games](#open-games), the [games that the search settled](#games-settled-by-search),
[how games went in play](#games-in-play), and the [games that have a table](#games-with-a-table)."""

OPEN = """\
## Open games

"Safe for 9" says that the search proved that X need not lose within 9 plies. A diagram or a sweep
with "7 plies done" had found at least every win and loss of that length, from any position, and
must go on to the game's longest. One that is "not done" had reported no finished ply. A
sweep is refused if the memory or the disk cannot hold it.

The last three columns are what a sweep would take on the same two cores, by `solve --dry-run`. The
time and the disk are rough estimates, and too hopeful where wins are long. The cost of a position
is guessed from the rules in a few coarse steps, so a larger board can show less than a smaller one.
Nothing foresees a diagram's cost.\
"""

PROOFS = """\
## Games settled by search

Each certificate was confirmed by [the independent checker](../tools/check_certificate.py). A lower
bound has no certificate. `--shortest` stops once its bounds meet."""

PLAY = """\
## Games in play

Each cell has the shares of X's wins, O's wins and draws, and then the median length. It is of 400
games, so a share is good to 5 points with 95% confidence. All rows have one seed, so they tend to
err the same way. A game is drawn when a position repeats, or at 200 plies."""

TABLES = """\
## Games with a table

The counts and the longest wins are over the full positions in which neither side has a line. A
position is *full* when the board holds all the marks that it keeps."""


def games_page(atlas: Atlas) -> str:
    parts = [INTRODUCTION, OPEN, _open_games(atlas), PROOFS, _proofs(atlas)]
    parts += [PLAY, play_table(atlas), TABLES]
    for family, group in groupby(atlas.tables.values(), lambda row: Game.of(row).family):
        rows = list(group)
        parts += [
            f"### {family}",
            f"{full_positions(rows[0]):,} full positions.",
            *map(_table, rows),
        ]
    return "\n\n".join(parts) + "\n"


def _open_games(atlas: Atlas) -> str:
    rows = []
    for game in atlas.open_games:
        attempts = atlas.attempts.get(game, {})
        tries = [atlas.searches.get(game), attempts.get(Engine.DIAGRAM), attempts.get(Engine.SWEEP)]
        rows.append([words.name(game), *map(_try, tries), *_cost(attempts.get("forecast"))])
    headings = ["Game", "Search", "Diagram", "Sweep", "A sweep's time", "Its disk", "Least memory"]
    return words.table(headings, rows)


def _try(row: Row | None) -> str:
    if row is None:
        return "not tried"
    seconds = f"{row['seconds']:.0f} s"
    plies = row.get("plies_done")
    done = "1 ply done" if plies == 1 else f"{plies} plies done"
    match row["status"]:
        case Status.UNAUDITED:
            result = f"a win for {row['winner'].upper()}" if row["winner"] else "a draw"
            return f"{result} after {seconds}, but too large to audit"
        case Status.PAST_A_LIMIT if not plies:
            return "refused"
        case Status.PAST_A_LIMIT:
            return f"{done}, then too large after {seconds}"
        case Status.OUT_OF_TIME if row.get("safe_for"):
            return f"safe for {row['safe_for']} after {seconds}"
        case Status.OUT_OF_TIME if plies:
            return f"{done} in {seconds}"
        case Status.OUT_OF_TIME:
            return f"not done in {seconds}"
    return f"no confirmed proof after {seconds}"


def _cost(forecast: Row | None) -> list[str]:
    if forecast is None:
        return ["", "", ""]
    disk = forecast["scratch_bytes"] + forecast["likely_file_bytes"]
    time = words.duration(forecast["likely_seconds"])
    return [time, words.size(disk), words.size(forecast["least_memory_bytes"])]


def _proofs(atlas: Atlas) -> str:
    rows = []
    for game, entry in atlas.proofs.items():
        proved = f"a win within {entry['at_most']}" if entry["winner"] else "a draw"
        facts = words.counted(entry["certificate"]["facts"], "fact")
        shortest = f"{entry['shortest']['seconds']} s" if "shortest" in entry else ""
        rows.append([words.name(game), words.search_verdict(entry), shortest, f"{proved}, {facts}"])
    return words.table(["Game", "Best play", "Time of `--shortest`", "Certificate"], rows)


def _table(row: Row) -> str:
    game = Game.of(row)
    won, lost, drawn = (words.share(row, result) for result in ("win", "loss", "draw"))
    longest = ""
    if win := row["longest_win"]:
        longest = f" A longest win, in {win['plies']}: `{words.example(row)}`."
    compared = f" {words.comparison(row)}" if "search" in row else ""
    kind = "diagram" if engine_of(row) == Engine.DIAGRAM else "sweep's table"
    return (
        f"**`{game.vanish}`: {words.verdict(row)}.** The side to move wins {won} of the positions, "
        f"loses {lost} and draws {drawn}.{longest} The {kind} takes "
        f"{words.size(row['table']['bytes'])}, and the audit checked {words.audit(row)}."
        f"{compared}\n\n"
        f"![First moves, positions by distance and a longest win](atlas/{game.name}.svg)"
    )
