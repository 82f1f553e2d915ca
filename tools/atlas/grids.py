"""The grids of who wins."""

from itertools import groupby

from . import words
from .games import LARGE_GAMES, VANISH_RULES, Game
from .store import Atlas

KEY = """\
Of these {count} games, a table settles {tables} and the search {proofs}. Line 5 with keep 4 is a
draw under the two rules that are not shown, as no side ever has five marks when lines are counted.

- A **bold** entry comes from an audited table, and is exact: **X 25** is a win for X in 25 plies.
- A plain entry comes from the search. "X 15–21" is a win in at least 15 plies and at most 21, and
  "X 11" has both bounds at 11. The win and its upper bound have a checked certificate. The lower
  bound rests on the search alone."""
UPPER_BOUND_ONLY = """
- With ≤, no lower bound is known."""
DAGGER = """
- With †, the upper bound rests on the search alone too, and the certificate is of a longer win."""
OPEN = """
- "open" has neither an audited table nor a checked certificate. Each engine had only minutes, so an
  open game need not be a hard one. [Each of these {open}](atlas-games.md#open-games) says what was
  tried, and what it would take. That list also has the answers of tables too large to audit."""


def grids(atlas: Atlas) -> list[str]:
    """The paragraphs of the section."""
    large = [_of_line(atlas, line) for line in sorted({game.line for game in LARGE_GAMES})]
    signs = {"≤": UPPER_BOUND_ONLY, "†": DAGGER}
    key = KEY + "".join(meaning for sign, meaning in signs.items() if sign in "".join(large))
    key += OPEN if atlas.open_games else ""
    key = key.format(
        count=len(LARGE_GAMES),
        tables=sum(game in atlas.tables for game in LARGE_GAMES),
        proofs=len(atlas.proofs),
        open=len(atlas.open_games),
    )
    return [*large, key, "### Smaller games", _of_the_rest(atlas)]


def _of_line(atlas: Atlas, line: int) -> str:
    games = [game for game in LARGE_GAMES if game.line == line]
    headings = dict.fromkeys(f"keep {game.keep}<br>`{game.vanish}`" for game in games)
    rows = [
        [board, *(words.best_play(atlas, game) for game in games if game.printed_board == board)]
        for board in dict.fromkeys(game.printed_board for game in games)
    ]
    return words.table([f"Line {line}", *headings], rows)


def _of_the_rest(atlas: Atlas) -> str:
    def cell(game: Game) -> str:
        return words.best_play(atlas, game) if game in atlas.tables else ""

    games = [game for game in atlas.tables if game not in LARGE_GAMES]
    rows = []
    for family, [game, *_] in groupby(games, lambda game: game.family):
        anchor = family.replace("×", "").replace(",", "").replace(" ", "-")
        cells = [cell(game._replace(vanish=rule)) for rule in VANISH_RULES]
        rows.append([f"[{family}](atlas-games.md#{anchor})", *cells])
    return words.table(["Game", *(f"`{rule}`" for rule in VANISH_RULES)], rows)
