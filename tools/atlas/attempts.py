"""Gives a diagram and then the sweep a limited time on each open game, and redraws the pages.

A table that is done in time is audited in full, however long that takes, and settles its game. A
later run tries an engine again only if it allows more time than the last try did.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from fnmatch import fnmatch

from . import store
from .command import new_parser, run_main, solver_command
from .games import Engine, Game, Row
from .measure import Refusal, Sampling, Workshop
from .page import redraw
from .status import DONE, REFUSED, Status

# What a row keeps of `solve --dry-run`.
FORECAST = ("likely_seconds", "least_memory_bytes", "scratch_bytes", "likely_file_bytes")
# Pass d finds the wins and losses in d plies, and the solver's notes name it in either way.
PASS_DONE = r"pass (\d+) is (?:done|kept)|with (\d+) plies done"


def parse_arguments() -> argparse.Namespace:
    parser = new_parser("tools.atlas.attempts", __doc__)
    add = parser.add_argument
    add("--time-limit", type=float, default=120, metavar="SECONDS", help="for each solve [120]")
    add("--only", default="*", metavar="GLOB", help="only the games named like '4x4-*'")
    add("--engine", type=Engine, choices=list(Engine), help="only this one")
    return parser.parse_args()


def forecast(solver: list[str], game: Game) -> Row:
    plan = json.loads(subprocess.check_output([*solver, "solve", *game.flags, "--dry-run"]))
    return {field: round(plan[field]) for field in FORECAST}


def solve(workshop: Workshop, game: Game, engine: Engine, time_limit: float) -> Row:
    """How the solve ended. Only a finished one has a `winner`, and a table in the workshop."""
    command = [*workshop.solver, *workshop.solve_arguments(game, engine)]
    start = time.monotonic()
    status = None
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as solver:
        try:
            output, notes = solver.communicate(timeout=time_limit)
        except subprocess.TimeoutExpired:
            # The solver answers this signal by saying how far it got.
            solver.terminate()
            output, notes = solver.communicate()
            status = Status.OUT_OF_TIME
    if solver.returncode == REFUSED:
        status = Status.PAST_A_LIMIT
    seconds = round(time.monotonic() - start, 1)
    attempt: Row = {"time_limit": time_limit, "status": status, "seconds": seconds}
    if solver.returncode == DONE:
        report = json.loads(output)
        workshop.keep_report(game, report)
        return attempt | {"winner": report["winner"]}
    if status is None:
        sys.exit(f"`{' '.join(command)}` ended with status {solver.returncode}\n{notes}")
    passes = [int("".join(groups)) for groups in re.findall(PASS_DONE, notes)]
    return attempt | {"plies_done": max(passes, default=None)}


def try_game(workshop: Workshop, game: Game, arguments: argparse.Namespace) -> None:
    data = arguments.out / store.ATTEMPTS
    row = store.load(data).get(game, {"rules": game.rules})
    for engine in [arguments.engine] if arguments.engine else [Engine.DIAGRAM, Engine.SWEEP]:
        if engine in row and row[engine]["time_limit"] >= arguments.time_limit:
            continue
        # A checkpoint would give the engine more time than its row says.
        workshop.clear(game)
        row["forecast"] = forecast(workshop.solver, game)
        attempt = row[engine] = solve(workshop, game, engine, arguments.time_limit)
        if "winner" in attempt:
            try:
                store.save(arguments.out / store.TABLES, workshop.row(game, engine))
                return
            except Refusal:
                attempt["status"] = Status.UNAUDITED
        print(f"{game.name}: {engine}: {json.dumps(attempt)}", file=sys.stderr)
        store.save(data, row)


def main() -> None:
    arguments = parse_arguments()
    open_games = store.Atlas.read(arguments.out).open_games
    games = [game for game in open_games if fnmatch(game.name, arguments.only)]
    if not games:
        sys.exit(f"no open game is named like {arguments.only}")
    try:
        workshop = Workshop(solver_command(arguments), arguments.work / "attempts", Sampling())
        for game in games:
            try_game(workshop, game, arguments)
            workshop.clear(game)
    finally:
        redraw(arguments.out)


if __name__ == "__main__":
    run_main(main)
