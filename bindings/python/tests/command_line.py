"""Runs the `arrange-line` program, whose answers the package must give too."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BINARY = os.environ.get("ARRANGE_LINE", ROOT / "target/debug/arrange-line")
os.environ["ARRANGE_LINE_TABLES"] = "none"


def json_lines(command, *words, **named):
    flags = []
    for name, value in named.items():
        flag = "--" + name.replace("_", "-")
        flags.append(flag if value is True else f"{flag}={value}")
    line = [BINARY, command, "--json", "--quiet", *flags, *map(str, words)]
    output = subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(row) for row in output.splitlines()]


def analysis(moves=(), **named):
    words = [moves] if isinstance(moves, str) else moves
    for side in {"x", "o"} & named.keys():
        named[side] = ",".join(map(str, named[side]))
    return json_lines("analyze", *words, **named)[0]
