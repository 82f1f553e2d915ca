"""Makes one game's row: solves it, audits its table and hashes it."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from .cross_check import cross_check
from .games import Engine, Game, Row, full_positions
from .status import REFUSED
from .store import write_whole

# What a row keeps of `solve --json`. A later release may report more, and the rows stay the same.
MOVE_FIELDS = ("cell", "result", "plies")
FIELDS = (
    *("x", "o", "turn", "result", "plies", "winner", "ended_by", "moves", "recommended"),
    *("main_line", "repetition", "max_plies", "history_changed", "rules", "full_positions"),
    *("full_positions_by_plies", "reachable", "longest_win"),
)


class Sampling(NamedTuple):
    """A table of over `above` positions is audited by a sample of `values`.

    The search is asked about `compared` positions of each kind, whatever the table's size.
    """

    above: int | None = None
    values: int = 0
    compared: int = 0


class Refusal(SystemExit):
    """The solver would not do the work, as when it needs more memory than there is."""


class Workshop:
    """A finished solve stays in `folder` until `clear`, and is not run again."""

    def __init__(self, solver: list[str], folder: Path, sampling: Sampling) -> None:
        self.solver = solver
        self.folder = folder
        self.sampling = sampling
        folder.mkdir(parents=True, exist_ok=True)

    def row(self, game: Game, engine: Engine) -> Row:
        report = self._solve(game, engine)
        above = self.sampling.above
        is_large = above is not None and full_positions(report) > above
        audit = self._audit(game, self.sampling.values if is_large else None)
        row = {field: report[field] for field in FIELDS}
        row["moves"] = [{field: move[field] for field in MOVE_FIELDS} for move in report["moves"]]
        size = self._table(game).stat().st_size
        row["table"] = {"bytes": size, "content_hash": audit["content_hash"]}
        if engine == Engine.DIAGRAM:
            row["table"]["nodes"] = audit["nodes"]
        row["audit"] = {"method": "sample" if is_large else "full", "checked": audit["checked"]}
        if self.sampling.compared:
            each = self.sampling.compared
            row["search"] = cross_check(self.solver, self._table(game), report, each)
        return row

    def solve_arguments(self, game: Game, engine: Engine) -> list[str]:
        return ["solve", *game.flags, "--engine", engine, "--out", str(self._table(game))]

    def keep_report(self, game: Game, report: Row) -> None:
        """Marks the solve as finished."""
        if report["rules"] != game.rules:
            sys.exit(f"{game.name}: no mark ever vanishes in this game")
        write_whole(self._report(game), json.dumps(report))

    def clear(self, game: Game) -> None:
        """Removes the report, the table and any checkpoint."""
        for file in self.folder.glob(f"{game.name}.*"):
            file.unlink()

    def _solve(self, game: Game, engine: Engine) -> Row:
        if not (self._report(game).exists() and self._table(game).exists()):
            self.keep_report(game, self._run(game, self.solve_arguments(game, engine)))
        return dict(json.loads(self._report(game).read_text(encoding="utf-8")))

    def _audit(self, game: Game, sample: int | None) -> Row:
        flags = [] if sample is None else ["--sample", str(sample), "--hash"]
        return self._run(game, ["audit", str(self._table(game)), *flags])

    def _table(self, game: Game) -> Path:
        return self.folder / f"{game.name}.table"

    def _report(self, game: Game) -> Path:
        return self.folder / f"{game.name}.report.json"

    def _run(self, game: Game, arguments: list[str]) -> Row:
        start = time.monotonic()
        command = [*self.solver, *arguments]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            failure = Refusal if done.returncode == REFUSED else SystemExit
            raise failure(
                f"`{' '.join(command)}` ended with status {done.returncode}\n{done.stdout}"
            )
        print(f"{game.name}: {arguments[0]} took {time.monotonic() - start:.1f} s", file=sys.stderr)
        return dict(json.loads(done.stdout))
