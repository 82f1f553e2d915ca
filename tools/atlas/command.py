"""What the atlas's commands share."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path

from .games import Game

PROJECT = Path(__file__).resolve().parents[2]


def new_parser(module: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python3 -m {module}", description=description)
    add = parser.add_argument_group("solver and folders").add_argument
    add("--binary", type=Path, help="the solver [default: build it with cargo]")
    add("--memory", metavar="SIZE", help="passed on to the solver")
    add("--threads", metavar="N", help="passed on to the solver")
    add("--work", type=Path, default=PROJECT / "target/atlas", help="for files under way")
    add("--out", type=Path, default=PROJECT / "results", help="where the atlas goes")
    return parser


def solver_command(arguments: argparse.Namespace) -> list[str]:
    """The solver and the flags that every run of it gets."""
    command = [str((arguments.binary or _build()).resolve()), "--json"]
    for flag in ("memory", "threads"):
        if value := getattr(arguments, flag):
            command += [f"--{flag}", value]
    return command


def named_like(pattern: str, games: list[Game]) -> list[Game]:
    """Stops the command if there are none."""
    named = [game for game in games if fnmatch(game.name, pattern)]
    if not named:
        sys.exit(f"no game is named like {pattern}; the first is {games[0].name}")
    return named


def run_main(main: Callable[[], None]) -> None:
    try:
        main()
    except KeyboardInterrupt:
        print("stopped; run the same command to go on", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        sys.exit(str(error))


def _build() -> Path:
    if subprocess.run(["cargo", "build", "--release"], cwd=PROJECT, check=False).returncode != 0:
        sys.exit("the solver did not build")
    return PROJECT / "target/release/arrange-line"
