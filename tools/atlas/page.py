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

METHOD {audits}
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
    but = f", except for these, which were only sampled: {'; '.join(sampled)}" if sampled else ""
    return f"All {words.counted(len(rows), 'table')} were audited in full{but}."
