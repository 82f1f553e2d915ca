"""The atlas's data files."""

import json
import os
from pathlib import Path

from .games import Game, Row

TABLES = "atlas.jsonl"
SEARCHES = "atlas-search.jsonl"


def load(path: Path) -> dict[Game, Row]:
    """The rows, in the order of the page."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return _in_order({Game.of(row): row for row in map(json.loads, lines)})


def save(path: Path, row: Row) -> None:
    """Adds or replaces one game's row. The file is read afresh, as another run may have added."""
    rows = _in_order(load(path) | {Game.of(row): row})
    lines = (json.dumps(each, separators=(",", ":")) + "\n" for each in rows.values())
    write_whole(path, "".join(lines))


def write_whole(path: Path, text: str) -> None:
    """An interrupted run leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    partial.write_text(text, encoding="utf-8", newline="\n")
    partial.replace(path)


def _in_order(rows: dict[Game, Row]) -> dict[Game, Row]:
    return {game: rows[game] for game in sorted(rows, key=lambda game: game.order)}
