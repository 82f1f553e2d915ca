"""What a game designer can take from `compare`. Every game named here is chosen by its figures."""

from . import words
from .games import Game, Row
from .store import Atlas

LEVELS = {"casual": 3, "strong": 7}


def advice(atlas: Atlas) -> list[str]:
    return ["## For game designers"]


def play_table(atlas: Atlas, games: list[Game]) -> str:
    def cells(game: Game) -> list[str]:
        return [
            words.name(game),
            words.best_play(atlas, game),
            *map(_outcomes, _plays(atlas, game)),
        ]

    headings = ["Game", "Best play", *(f"{player.capitalize()} players" for player in LEVELS)]
    return words.table(headings, list(map(cells, games)))


def _plays(atlas: Atlas, game: Game) -> list[Row]:
    """The records of play, the weakest players first."""
    return [atlas.plays[game]["levels"][str(level)] for level in LEVELS.values()]


def _outcomes(play: Row) -> str:
    shares = " / ".join(f"{100 * play[end] / play['games']:.0f}" for end in ("x", "o", "drawn"))
    return f"{shares}%, {play['median_plies']}"
