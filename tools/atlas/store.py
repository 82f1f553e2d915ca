"""The atlas's data files."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from .games import LARGE_GAMES, Game, Row
from .status import is_settled

TABLES = "atlas.jsonl"
SEARCHES = "atlas-search.jsonl"
ATTEMPTS = "atlas-attempts.jsonl"
PLAYS = "atlas-play.jsonl"


class Atlas(NamedTuple):
    """The rows of each file."""

    tables: dict[Game, Row]
    searches: dict[Game, Row]
    attempts: dict[Game, Row]
    plays: dict[Game, Row]

    @classmethod
    def read(cls, folder: Path) -> "Atlas":
        return cls(*(load(folder / name) for name in (TABLES, SEARCHES, ATTEMPTS, PLAYS)))

    @property
    def proofs(self) -> dict[Game, Row]:
        """The searches that settle a game which has no table."""
        settled = ((game, row) for game, row in self.searches.items() if is_settled(row))
        return {game: row for game, row in settled if game not in self.tables}

    @property
    def open_games(self) -> list[Game]:
        settled = self.tables | self.proofs
        return sorted((game for game in LARGE_GAMES if game not in settled), key=lambda g: g.order)


def load(path: Path) -> dict[Game, Row]:
    """The rows, in the order of the page."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return _in_order({Game.of(row): row for row in map(json.loads, lines)})


def save(path: Path, row: Row) -> None:
    """Adds or replaces one game's row. The file is read afresh, as another run may have added."""
    _write(path, _in_order(load(path) | {Game.of(row): row}))


def drop_outdated_failures(folder: Path) -> None:
    """A try that failed is of interest only while its game is open."""
    open_games = Atlas.read(folder).open_games
    for path in (folder / SEARCHES, folder / ATTEMPTS):
        rows = load(path)
        kept = {game: row for game, row in rows.items() if game in open_games or is_settled(row)}
        if kept != rows:
            _write(path, kept)


def write_whole(path: Path, text: str) -> None:
    """An interrupted run leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    partial.write_text(text, encoding="utf-8", newline="\n")
    partial.replace(path)


def _write(path: Path, rows: dict[Game, Row]) -> None:
    lines = (json.dumps(row, separators=(",", ":")) + "\n" for row in rows.values())
    write_whole(path, "".join(lines))


def _in_order(rows: dict[Game, Row]) -> dict[Game, Row]:
    return {game: rows[game] for game in sorted(rows, key=lambda game: game.order)}
