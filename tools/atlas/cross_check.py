"""Asks the search about positions sampled from a table, and stops if the two differ."""

import json
import subprocess
import sys
from pathlib import Path

from .games import Game, Row, full_positions

SECONDS_FOR_A_POSITION = 0.5
# A sample is drawn from all positions until enough pass its filter, so rarer kinds take too long.
LEAST_SHARE = 1e-4
# `verify` ends with 3 if it could not test some claim.
STATUSES_WITHOUT_A_FAULT = (0, 3)


def cross_check(solver: list[str], table: Path, report: Row, each: int) -> Row:
    """Takes `each` of every kind of position, and counts how many of them the search settles."""
    game = Game.of(report)
    counts: Row = {"time_limit": SECONDS_FOR_A_POSITION}
    for kind, flags in _kinds(report).items():
        export = [*solver, "export", "--quiet", "--table", str(table), "--sample", str(each)]
        claims = subprocess.run([*export, *flags], stdout=subprocess.PIPE, check=True).stdout
        search = ["--engine", "search", "--time-limit", str(SECONDS_FOR_A_POSITION)]
        verify = [*solver, "verify", "--quiet", *game.flags, *search, "-"]
        done = subprocess.run(verify, input=claims, stdout=subprocess.PIPE, check=False)
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        if done.returncode not in STATUSES_WITHOUT_A_FAULT:
            rows = zip(claims.decode().splitlines(), answers, strict=False)
            faults = [f"{claim} {answer}" for claim, answer in rows if answer.get("ok") is False]
            sys.exit("\n".join([f"{game.name}: the search did not confirm the table", *faults]))
        settled = sum(answer["result"] != "unknown" for answer in answers)
        counts[kind] = {"sampled": len(answers), "settled": settled}
    return counts


def _kinds(report: Row) -> dict[str, list[str]]:
    """The filters of `export`. A plain sample would hold little but draws and wins in one."""
    least = LEAST_SHARE * full_positions(report)
    results = [name for name in ("win", "loss", "draw") if report["full_positions"][name] >= least]
    kinds = {name: ["--result", name] for name in results}
    by_plies = {int(plies): count for plies, count in report["full_positions_by_plies"].items()}
    as_long = 0
    for plies in sorted(by_plies, reverse=True):
        as_long += by_plies[plies]
        if as_long >= least:
            return kinds | {"long": ["--min-plies", str(plies)]}
    return kinds
