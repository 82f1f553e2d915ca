"""Makes one game's entry: searches it, and has the certificate checked independently."""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
import time
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from .command import PROJECT
from .games import Game, Row

CHECKER = PROJECT / "tools/check_certificate.py"
FILE_NAME = "certificate"
# The solver's exit statuses.
DONE = 0
REFUSED = 2
UNSETTLED = 3
INTERRUPTED = 130
# Any other failure of the checker says nothing of the proof.
CHECKER_REJECTS = 1


class Status(StrEnum):
    """How a try ended. Only the first settles a game."""

    CHECKED = "checked"
    OUT_OF_TIME = "out-of-time"
    PAST_A_LIMIT = "past-a-limit"
    TOO_MANY_FACTS = "too-many-facts"
    # The checker did not confirm the solver's answer, which is a bug in one of them.
    REJECTED = "rejected"
    # The solver crashed or was killed.
    FAILED = "failed"


class Limits(NamedTuple):
    seconds: float
    most_facts: int


def is_settled(entry: Row) -> bool:
    return bool(entry["status"] == Status.CHECKED)


class Prover:
    def __init__(self, solver: list[str], folder: Path, limits: Limits) -> None:
        self.solver = solver
        self.folder = folder
        self.limits = limits
        folder.mkdir(parents=True, exist_ok=True)

    def entry(self, game: Game) -> Row:
        command = [*self.solver, "prove", *game.flags, "--engine", "search", "--quiet"]
        command += ["--time-limit", f"{self.limits.seconds:g}", "--certificate", FILE_NAME]
        # The certificate is deleted with this folder, whatever happens.
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            start = time.monotonic()
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            seconds = round(time.monotonic() - start, 1)
            entry = {"rules": game.rules, "time_limit": self.limits.seconds, "seconds": seconds}
            return entry | self._outcome(game, done, Path(folder, FILE_NAME))

    def _outcome(self, game: Game, done: subprocess.CompletedProcess[str], file: Path) -> Row:
        if done.returncode == INTERRUPTED:
            raise KeyboardInterrupt
        if done.returncode == UNSETTLED:
            return {"status": Status.OUT_OF_TIME}
        if done.returncode != DONE:
            status = Status.PAST_A_LIMIT if done.returncode == REFUSED else Status.FAILED
            return {"status": status, "reason": done.stderr.strip() or f"status {done.returncode}"}
        report = json.loads(done.stdout)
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
