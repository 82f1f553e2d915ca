"""What a game designer can take from `compare`. Every game named here is chosen by its figures."""

from collections.abc import Callable
from itertools import groupby

from . import words
from .games import VANISH_RULES, Game, Row
from .store import Atlas

LEVELS = {"casual": 3, "strong": 7}
# Shares of the games played.
EVEN = 0.6
FEW_DRAWS = 0.1
LOPSIDED = 0.7
MOSTLY_DRAWN = 0.5
GOOD_LENGTHS = range(15, 41)

INTRODUCTION = """\
## For game designers

Best play says little of how a game feels. So [`compare`](../docs/opponents.md#compare) played
{count} between two casual players (level {casual}), and between two strong ones (level {strong}).
Those are computer players that err in human ways; they are not fitted to records of people's games.
[Here is how each game went](atlas-games.md#games-in-play)."""


def advice(atlas: Atlas) -> list[str]:
    """The paragraphs of the section."""

    def games_where(test: Callable[[Row], bool], *players: str) -> list[Game]:
        return [g for g in atlas.plays if all(test(_play(atlas, g, each)) for each in players)]

    def is_good(play: Row) -> bool:
        return _is_even(play) and play["median_plies"] in GOOD_LENGTHS

    settled = atlas.tables | atlas.proofs
    won = [game for game in atlas.plays if game in settled and settled[game]["winner"]]
    hidden = set(won) & set(games_where(_is_even, "strong"))
    stalled = games_where(lambda play: _share(play, "drawn") > MOSTLY_DRAWN, "strong")
    lopsided = games_where(lambda play: _share(play, "x") >= LOPSIDED, "strong")
    notes = [
        f"**Casual players find {len(games_where(_is_even, 'casual'))} of the variants even:** "
        f"neither side wins over {EVEN:.0%} of the games, and at most {FEW_DRAWS:.0%} are drawn.",
        f"**A forced win need not show.** One side has a proved win in {len(won)} variants, yet "
        f"strong players find {len(hidden)} of those even.",
        f"**Even at both levels, and {GOOD_LENGTHS[0]} to {GOOD_LENGTHS[-1]} plies long** at the "
        f"median:{_listed(games_where(is_good, *LEVELS))}",
        f"**Strong players exploit the first move**, and X wins {LOPSIDED:.0%} or more:"
        f"{_listed(lopsided)}",
        f"**Strong players stall**, and draw most games:{_listed(stalled)}",
    ]
    introduction = INTRODUCTION.format(count=words.counted(len(atlas.plays), "variant"), **LEVELS)
    return [introduction, "\n".join(f"- {note}" for note in notes)]


def play_table(atlas: Atlas) -> str:
    def cells(game: Game) -> list[str]:
        return [words.name(game), *(_outcomes(_play(atlas, game, player)) for player in LEVELS)]

    headings = ["Game", *(f"{player.capitalize()} players" for player in LEVELS)]
    return words.table(headings, list(map(cells, atlas.plays)))


def _play(atlas: Atlas, game: Game, player: str) -> Row:
    return dict(atlas.plays[game]["levels"][str(LEVELS[player])])


def _share(play: Row, end: str) -> float:
    return float(play[end] / play["games"])


def _is_even(play: Row) -> bool:
    return max(_share(play, "x"), _share(play, "o")) <= EVEN and _share(play, "drawn") <= FEW_DRAWS


def _outcomes(play: Row) -> str:
    shares = " / ".join(f"{_share(play, end):.0%}" for end in ("x", "o", "drawn"))
    return f"{shares}; {play['median_plies']} plies"


def _listed(games: list[Game]) -> str:
    """A line for each vanish rule."""
    lines = ""
    by_rule = sorted(games, key=lambda game: VANISH_RULES.index(game.vanish))
    for rule, group in groupby(by_rule, lambda game: game.vanish):
        names = (f"{game.printed_board} (line {game.line}, {game.limit})" for game in group)
        lines += f"\n  - `{rule}`: {', '.join(names)}"
    return lines or " none."
