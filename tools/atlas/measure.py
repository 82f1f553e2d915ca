"""Makes one game's row: solves it, hashes its table and audits it."""

import hashlib
import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from .games import Game, Row, full_positions

SAMPLE = 10_000_000


class Workshop:
    """Each finished step leaves a file in `folder`, and is not run again."""

    def __init__(self, binary: Path, folder: Path, sample_above: int | None) -> None:
        self.binary, self.folder, self.sample_above = binary, folder, sample_above
        folder.mkdir(parents=True, exist_ok=True)

    def row(self, game: Game) -> Row:
        table = self.folder / f"{game.name}.table"
        row = self._once(f"{game.name}.row.json", lambda: self._audited(game, table))
        (self.folder / f"{game.name}.report.json").unlink(missing_ok=True)
        table.unlink(missing_ok=True)
        return row

    def _audited(self, game: Game, table: Path) -> Row:
        solve = ["solve", *game.flags, "--out", str(table)]
        report = self._once(f"{game.name}.report.json", lambda: self._run(game, solve))
        is_large = self.sample_above is not None and full_positions(report) > self.sample_above
        audit = self._run(game, ["audit", str(table), *["--sample", str(SAMPLE)] * is_large])
        with table.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return report | {
            "table": {"bytes": table.stat().st_size, "sha256": digest},
            "audit": {
                "method": "sample" if audit["sample"] else "full",
                "checked": audit["checked"],
            },
        }

    def _once(self, name: str, step: Callable[[], Row]) -> Row:
        path = self.folder / name
        if not path.exists():
            write_whole(path, json.dumps(step()))
        return dict(json.loads(path.read_text(encoding="utf-8")))

    def _run(self, game: Game, arguments: list[str]) -> Row:
        start = time.monotonic()
        command = [str(self.binary), *arguments, "--json"]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"`{' '.join(command)}` ended with status {done.returncode}\n{done.stdout}")
        print(f"{game.name}: {arguments[0]} took {time.monotonic() - start:.1f} s", file=sys.stderr)
        return dict(json.loads(done.stdout))


def write_whole(path: Path, text: str) -> None:
    """An interrupted run leaves the old file or the new one."""
    partial = path.with_name(path.name + ".partial")
    partial.write_text(text, encoding="utf-8", newline="\n")
    partial.replace(path)
