"""Makes one game's entry: searches it, and has the certificate checked independently."""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from .command import PROJECT
from .games import Game, Row
from .status import DONE, FAULTS, INTERRUPTED, REFUSED, UNSETTLED, Status, is_settled

CHECKER = PROJECT / "tools/check_certificate.py"
FILE_NAME = "certificate"
BOUNDS = ("at_least", "at_most")
# Any other failure of the checker says nothing of the proof.
CHECKER_REJECTS = 1


class Limits(NamedTuple):
    seconds: float
    most_facts: int


class Distance(NamedTuple):
    """What is known of the length of a win. Only the search vouches for `at_least`."""

    at_least: int | None
    at_most: int
    is_certified: bool

    @classmethod
    def of(cls, entry: Row) -> "Distance":
        shortest = entry.get("shortest", {})
        at_most = min(entry["at_most"], shortest.get("at_most", entry["at_most"]))
        return cls(shortest.get("at_least"), at_most, is_certified=at_most == entry["at_most"])

    @property
    def is_exact(self) -> bool:
        return self.at_least == self.at_most


class Prover:
    def __init__(self, solver: list[str], folder: Path, limits: Limits) -> None:
        self.solver = solver
        self.folder = folder
        self.limits = limits
        folder.mkdir(parents=True, exist_ok=True)

    def entry(self, game: Game) -> Row:
        return self._search(game)[0]

    def shortened(self, entry: Row) -> Row:
        """The entry of a win with the bounds of `--shortest`, or else that of a fault."""
        again, report = self._search(Game.of(entry), "--shortest")
        if again["status"] in FAULTS:
            return again
        shortest = {field: again[field] for field in ("time_limit", "seconds")}
        if report.get("result", "unknown") != "unknown":
            shortest |= {bound: report["plies"] or report[bound] for bound in BOUNDS}
            if report["winner"] != entry["winner"] or shortest["at_least"] > entry["at_most"]:
                reason = "the search contradicts an earlier certificate"
                return again | {"status": Status.REJECTED, "reason": reason}
        if is_settled(again) and again["at_most"] < entry["at_most"]:
            entry = entry | {field: again[field] for field in ("at_most", "certificate")}
        return entry | {"shortest": shortest}

    def _search(self, game: Game, *flags: str) -> tuple[Row, Row]:
        """An entry, and the solver's own report if it gave one."""
        command = [*self.solver, "prove", *game.flags, "--engine", "search", "--quiet", *flags]
        command += ["--time-limit", f"{self.limits.seconds:g}", "--certificate", FILE_NAME]
        # The certificate is deleted with this folder, whatever happens.
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            start = time.monotonic()
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            seconds = round(time.monotonic() - start, 1)
            entry = {"rules": game.rules, "time_limit": self.limits.seconds, "seconds": seconds}
            if done.returncode == INTERRUPTED:
                raise KeyboardInterrupt
            if done.returncode not in (DONE, UNSETTLED):
                status = Status.PAST_A_LIMIT if done.returncode == REFUSED else Status.FAILED
                reason = done.stderr.strip() or f"status {done.returncode}"
                return entry | {"status": status, "reason": reason}, {}
            report = json.loads(done.stdout)
            if done.returncode == UNSETTLED:
                return entry | {
                    "status": Status.OUT_OF_TIME,
                    "safe_for": report["safe_for"],
                }, report
            return entry | self._outcome(game, report, Path(folder, FILE_NAME)), report

    def _outcome(self, game: Game, report: Row, file: Path) -> Row:
        certificate = {field: report["certificate"][field] for field in ("facts", "bytes")}
        certificate["sha256"] = sha256(file)
        if certificate["facts"] > self.limits.most_facts:
            return {"status": Status.TOO_MANY_FACTS, "certificate": certificate}
        return _checked(game, report, file) | {"certificate": certificate}


def _checked(game: Game, report: Row, file: Path) -> Row:
    """The winner and the bound are those that the checker confirms, not the solver's word."""
    command = [sys.executable, str(CHECKER), str(file)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, CHECKER_REJECTS):
        return {"status": Status.FAILED, "reason": done.stderr.strip()}
    # A sound certificate of some other game or position would prove nothing here.
    given = f"board {game.board}, line {game.line}, {game.limit}, vanish {game.vanish}"
    verdict = re.fullmatch(
        r"proved: (?:draw|(?P<result>win|loss) within (?P<bound>\d+)) for the side to move, .*\n"
        rf"given: {given}, cap none, position - - x, 0 barred\n",
        done.stdout,
    )
    if done.returncode != 0 or not verdict:
        return {"status": Status.REJECTED, "reason": (done.stderr or done.stdout).strip()}
    winner = {"win": "x", "loss": "o", None: None}[verdict["result"]]
    if winner != report["winner"]:
        return {"status": Status.REJECTED, "reason": "the certificate names another winner"}
    bound = int(verdict["bound"]) if winner else None
    return {"status": Status.CHECKED, "winner": winner, "at_most": bound}


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
