"""The atlas's main page, in Markdown."""

from pathlib import Path

from . import store, words
from .advice import advice
from .games_page import games_page
from .grids import grids
from .pictures import picture

INTRODUCTION = """\
# The atlas of vanishing games

Who wins from the empty board with best play, and in how many plies. X starts. The
[rules](../docs/rules.md) explain the three ways in which a mark can vanish, and `keep-total`.
Another page has [the details of each game](atlas-games.md).

## Who wins"""

METHOD = """\
## Method

{audits}
An [audit](../docs/method.md#audits) rechecks the values from the rules alone, and uses no engine.
[An independent script](../tools/check_certificate.py) checked each certificate. No table or
certificate is kept, but their hashes are. Times are from 2 cores of an AMD EPYC with 24 GiB.

Each command below, run in the project's root, saves after every game, goes on where it was stopped,
and redraws these pages. `--only '4x4-*'` picks some games, and `--help` has the other flags.

```sh
# Solve and audit the tables. The first two are also compared with the search.
python3 -m tools.atlas --add 5x4-line4-keep5-after-place --compare 100
python3 -m tools.atlas --add 5x5-line5-keep5-after-place --compare 100
python3 -m tools.atlas
# Search the other games, and give a diagram and a sweep to those that stay open.
# One diagram finishes if it has more time.
python3 -m tools.atlas.search --time-limit 120
python3 -m tools.atlas.attempts --time-limit 120
python3 -m tools.atlas.attempts --time-limit 900 --engine diagram --only 5x5-line5-keep6-after-place
# Bound the length of each win. One game needs more time to get a lower bound.
python3 -m tools.atlas.search --shortest --time-limit 30
python3 -m tools.atlas.search --shortest --time-limit 300 --only 8x4-line4-keep6-before-place
# Play games between computer players.
python3 -m tools.atlas.play
```

A line of each data file has one game's `rules`, and:

- [atlas.jsonl](atlas.jsonl): its `solve --json` report, how its table was audited, and the table's
  size and [content hash](../docs/table-format.md#content-hash). `search`, from `--compare`, counts
  how many positions sampled from the table the search confirmed.
- [atlas-search.jsonl](atlas-search.jsonl): a search's time and `status`. A `checked` one has the
  `winner` and the bound `at_most` that the checker confirmed, and the certificate's facts, size and
  SHA-256; several threads may find another certificate each time. `shortest` has the search's own
  bounds. A certificate of over `--most-facts` is not checked, and proves nothing here.
- [atlas-attempts.jsonl](atlas-attempts.jsonl): how far each engine got on an open game, and the
  sweep's `forecast`.
- [atlas-play.jsonl](atlas-play.jsonl): for each level, the `play` of `compare --json`.

To cite the atlas, use [CITATION.cff](../CITATION.cff) and name the commit.
"""


def redraw(folder: Path) -> None:
    """Brings the pages and their pictures up to date with the data in `folder`."""
    store.drop_outdated_failures(folder)
    atlas = store.Atlas.read(folder)
    for game, row in atlas.tables.items():
        store.write_whole(folder / "atlas" / f"{game.name}.svg", picture(row))
    parts = [INTRODUCTION, *grids(atlas), *advice(atlas), METHOD.format(audits=_audits(atlas))]
    store.write_whole(folder / "atlas.md", "\n\n".join(parts))
    store.write_whole(folder / "atlas-games.md", games_page(atlas))


def _audits(atlas: store.Atlas) -> str:
    rows = atlas.tables.items()
    sampled = [words.name(game) for game, row in rows if row["audit"]["method"] != "full"]
    tables = words.counted(len(rows), "table")
    if not sampled:
        return f"Each of the {tables} was audited in full."
    names = "; ".join(sampled)
    return f"Of the {tables}, these were only sampled, and the rest audited in full: {names}."
