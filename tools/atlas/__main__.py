"""Regenerates the atlas: python3 -m tools.atlas. Run it again to resume after a stop."""

import argparse
import json
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

from .games import GAMES, Game, Row
from .measure import Workshop, write_whole
from .page import page
from .pictures import picture

PROJECT = Path(__file__).resolve().parents[2]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tools.atlas", description=__doc__)
    add = parser.add_argument
    add("--only", default="*", metavar="GLOB", help="redo games like '4x4-*'; keep the other rows")
    add("--page-only", action="store_true", help="draw the page from the rows as they stand")
    add("--sample-above", type=int, metavar="N", help="only sample tables of over N positions")
    add("--binary", type=Path, help="the solver [default: build it with cargo]")
    add("--work", type=Path, default=PROJECT / "target/atlas", help="delete it to start afresh")
    add("--out", type=Path, default=PROJECT / "results", help="where the atlas goes")
    return parser.parse_args()


def build() -> Path:
    if subprocess.run(["cargo", "build", "--release"], cwd=PROJECT, check=False).returncode != 0:
        sys.exit("the solver did not build")
    return PROJECT / "target/release/arrange-line"


def in_order(rows: dict[Game, Row]) -> list[Row]:
    return [rows[game] for game in GAMES if game in rows]


def main() -> None:
    arguments = parse_arguments()
    (arguments.out / "atlas").mkdir(parents=True, exist_ok=True)
    data = arguments.out / "atlas.jsonl"
    lines = data.read_text(encoding="utf-8").splitlines() if data.exists() else []
    rows = {Game.of(row): row for row in map(json.loads, lines)}

    if not arguments.page_only:
        games = [game for game in GAMES if fnmatch(game.name, arguments.only)]
        if not games:
            sys.exit(f"no game is named like {arguments.only}; the first is {GAMES[0].name}")
        workshop = Workshop(arguments.binary or build(), arguments.work, arguments.sample_above)
        for game in games:
            rows[game] = workshop.row(game)
            compact = (json.dumps(row, separators=(",", ":")) for row in in_order(rows))
            write_whole(data, "".join(line + "\n" for line in compact))

    for game, row in rows.items():
        write_whole(arguments.out / "atlas" / f"{game.name}.svg", picture(row))
    write_whole(arguments.out / "atlas.md", page(in_order(rows)))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        print("stopped; run the same command to go on", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        sys.exit(str(error))
