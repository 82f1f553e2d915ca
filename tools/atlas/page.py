"""The atlas's page, in Markdown."""

from itertools import groupby
from pathlib import Path

from . import store, words
from .advice import advice
from .games import VANISH_RULES, Game, Row, full_positions
from .grids import grids
from .pictures import picture

INTRODUCTION = """\
# The atlas of vanishing games

{games}, each solved exactly, and [who wins on larger boards](#who-wins-by-search). Distances are in
plies, and X starts. The counts and the longest wins are over the *full* positions, in which the
board holds all the marks that it keeps and neither side has a line. The [rules](../docs/rules.md)
explain the three ways in which a mark can vanish, and `keep-total`.
"""

METHOD = """\
## Method

A row of [atlas.jsonl](atlas.jsonl) is a game's `solve --json` report, with how its table was
audited, its size and its [content hash](../docs/table-format.md#content-hash).
{exceptions}
Where a row has `search`, the search was asked about seeded samples of the table's wins, losses and
draws, and of the longest one in 10,000 of its positions. It seldom proves a draw in a large game.

A row of atlas-search.jsonl has a search's time limit, its seconds and its `status`. A `checked` row
has the winner and the bound that the checker confirmed, and the certificate's facts, size and
SHA-256. A search on several threads may find another certificate each time. No table or certificate
is kept.

Each of these commands, run in the project's root, saves after every game, goes on where it was
stopped, and redraws this page.

```sh
# Solve and audit the games that have no row. --only '4x4-*' picks some, and --redo repeats them.
# The largest need the memory that `solve --dry-run` reports.
python3 -m tools.atlas
# Add any other game, and compare 100 positions of each kind with the search.
# --sample-above 0 audits ten million values in place of all.
python3 -m tools.atlas --add 5x4-line4-keep5-after-place --compare 100 --sample-above 0
python3 -m tools.atlas --add 5x5-line5-keep5-after-place --compare 100 --sample-above 0
# Search the open games that have not had so long. --board, --line, --keep and --vanish pick some.
# A certificate with more than --most-facts is not checked, and leaves its game open.
python3 -m tools.atlas.search --time-limit 60
```
"""


def redraw(folder: Path) -> None:
    """Writes the page and its pictures from the data in `folder`."""
    tables = store.load(folder / store.TABLES)
    for game, row in tables.items():
        store.write_whole(folder / "atlas" / f"{game.name}.svg", picture(row))
    store.write_whole(folder / "atlas.md", page(tables, store.load(folder / store.SEARCHES)))


def page(tables: dict[Game, Row], searches: dict[Game, Row]) -> str:
    rows = list(tables.values())
    families = [(name, list(group)) for name, group in groupby(rows, lambda r: Game.of(r).family)]
    lines = [INTRODUCTION.format(games=words.counted(len(rows), "game")), "## Who wins", ""]
    lines.append(words.table_row(["Game", "Positions", *(f"`{rule}`" for rule in VANISH_RULES)]))
    lines.append("|---|--:|---|---|---|")
    lines += [_summary(name, group) for name, group in families]
    lines += ["", "## Who wins, by search", "", *grids(tables, searches)]
    lines += ["## For game designers", "", *advice(rows), ""]
    for name, group in families:
        lines += [f"## {name}", "", *map(_entry, group)]
    return "\n".join([*lines, METHOD.format(exceptions=_exceptions(rows))])


def _exceptions(rows: list[Row]) -> str:
    sampled = [words.name(row) for row in rows if row["audit"]["method"] != "full"]
    text = "Every table was audited in full"
    text += (
        f", except for these, which were only sampled: {'; '.join(sampled)}." if sampled else "."
    )
    return text


def _summary(name: str, rows: list[Row]) -> str:
    verdicts = {Game.of(row).vanish: words.verdict(row) for row in rows}
    anchor = name.replace("×", "").replace(",", "").replace(" ", "-")
    cells = [f"[{name}](#{anchor})", f"{full_positions(rows[0]):,}"]
    return words.table_row(cells + [verdicts.get(rule, "") for rule in VANISH_RULES])


def _entry(row: Row) -> str:
    game = Game.of(row)
    won, lost, drawn = (words.share(row, result) for result in ("win", "loss", "draw"))
    longest = f" A longest win: `{words.example(row)}`." if row["longest_win"] else ""
    compared = f" {words.comparison(row)}" if "search" in row else ""
    return (
        f"**`{game.vanish}`: {words.verdict(row)}.** The side to move wins {won} of the positions, "
        f"loses {lost} and draws {drawn}.{longest} The table takes "
        f"{words.size(row['table']['bytes'])}, and the audit checked {words.audit(row)}."
        f"{compared}\n\n"
        f"![First moves, positions by distance and a longest win](atlas/{game.name}.svg)\n"
    )
