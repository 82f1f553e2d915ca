"""Has `compare` play the games that have no record of play yet, and redraws the pages."""

import argparse
import json
import subprocess
import sys

from . import store
from .advice import LEVELS
from .command import named_like, new_parser, run_main, solver_command
from .games import PLAYED_GAMES, Game, Row
from .page import redraw

# The page of games states this number and its margin.
GAMES = 400
SEED = 1


def parse_arguments() -> argparse.Namespace:
    parser = new_parser("tools.atlas.play", __doc__)
    add = parser.add_argument
    add("--only", default="*", metavar="GLOB", help="only the games named like '4x4-*'")
    add("--redo", action="store_true", help="also the games that have a row")
    return parser.parse_args()


def played(solver: list[str], game: Game, level: int) -> Row:
    """The atlas knows the game's value, so `compare` gets next to no time for that."""
    command = [*solver, "compare", "--quiet", *game.flags, "--tables=none", "--time-limit=0.01"]
    command += [f"--levels={level},{level}", f"--games={GAMES}", f"--seed={SEED}"]
    return dict(json.loads(subprocess.check_output(command))["play"])


def main() -> None:
    arguments = parse_arguments()
    games = named_like(arguments.only, PLAYED_GAMES)
    data = arguments.out / store.PLAYS
    rows = store.load(data)
    try:
        solver = solver_command(arguments)
        for game in games:
            if arguments.redo or game not in rows:
                levels = {level: played(solver, game, level) for level in LEVELS.values()}
                store.save(data, {"rules": game.rules, "seed": SEED, "levels": levels})
                print(f"{game.name}: played", file=sys.stderr)
    finally:
        redraw(arguments.out)


if __name__ == "__main__":
    run_main(main)
