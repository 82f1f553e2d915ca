"""The part of the page that says who wins the larger games, from a table or by search."""

from . import words
from .games import SEARCHED_GAMES, Game, Row
from .proofs import is_settled

KEY = """\
Of these {count} games, a table settles {solved} and the search {settled}. A **bold** entry comes
from a table, and its distance is exact. A plain one comes from the search, and
`tools/check_certificate.py` has checked its certificate: "X ≤31" says that X wins within 31 plies,
and perhaps sooner. "open (60 s)" was not settled by a search that was allowed so long; with "no
proof", the search stopped at another limit or its certificate was not confirmed. "·" has not been
tried.
"""


def grids(tables: dict[Game, Row], searches: dict[Game, Row]) -> list[str]:
    def cell(game: Game) -> str:
        if game in tables:
            return f"**{words.short_verdict(tables[game])}**"
        return words.search_verdict(searches[game]) if game in searches else "·"

    searched = [game for game in SEARCHED_GAMES if game not in tables]
    settled = sum(game in searches and is_settled(searches[game]) for game in searched)
    count = len(SEARCHED_GAMES)
    lines = [KEY.format(count=count, solved=count - len(searched), settled=settled)]
    for line in sorted({game.line for game in SEARCHED_GAMES}):
        games = [game for game in SEARCHED_GAMES if game.line == line]
        headings = dict.fromkeys(f"keep {game.keep}<br>`{game.vanish}`" for game in games)
        lines += [words.table_row([f"Line {line}", *headings]), "|---" * (len(headings) + 1) + "|"]
        for board in dict.fromkeys(game.printed_board for game in games):
            cells = [cell(game) for game in games if game.printed_board == board]
            lines.append(words.table_row([board, *cells]))
        lines.append("")
    return lines
