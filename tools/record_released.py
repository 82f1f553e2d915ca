#!/usr/bin/env python3
"""Record a release's answers to FOLDER/cases.txt in FOLDER, for the tests to replay.

Usage: record_released.py BINARY FOLDER

FOLDER is tests/released or a folder in it. If the cases have calls, the Python package of the same
release must be installed.
"""

import contextlib
import http.client
import importlib
import itertools
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
Record = dict[str, Any]

# These estimates depend on the machine, or on how the solver uses it.
ESTIMATES = ("memory_bytes", "memory_bytes_if_long", "free_memory_bytes", "fits")
# The replay takes any value for a field that is recorded as this, but the field must be there.
ANY = "(any value)"


def split_blanks(case: str) -> tuple[str, list[str]]:
    """The case, and the names after its ` ~ `."""
    case, _, names = case.partition(" ~ ")
    return case, names.split()


def blanked(value: Any, names: list[str]) -> Any:
    """Blank out the fields with these names, at any depth."""
    if isinstance(value, dict):
        return {name: ANY if name in names else blanked(value[name], names) for name in value}
    return [blanked(item, names) for item in value] if isinstance(value, list) else value


def promised(answer: Record, arguments: list[str], blanks: list[str]) -> Record:
    """Blank out the values of a JSON answer that a later release may change."""
    answer = dict(blanked(answer, [*ESTIMATES, *blanks]))
    if "search" in arguments and "at_most" not in answer and answer["ended_by"] is None:
        # The first release's search finds no distances. A later one may fill them in.
        for valued in (answer, *answer["moves"]):
            if valued["result"] != "draw":
                valued["plies"] = ANY
        answer.update(recommended=ANY, main_line=ANY)
    return answer


@contextlib.contextmanager
def fresh_folder() -> Iterator[Path]:
    """Work in a new folder that holds the released files."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(DATA / "format-1", folder, dirs_exist_ok=True)
        shutil.copytree(DATA / "format-2", Path(folder, "format-2"))
        shutil.copy(DATA / "3x3-total-5.table", folder)
        yield Path(folder)


def record_command(binary: Path, case: str, folder: Path, release: Path) -> Record:
    case, blanks = split_blanks(case)
    command, _, escaped_input = case.partition(" <<< ")
    arguments = shlex.split(command)
    text = escaped_input.replace("\\n", "\n")
    ran = subprocess.run(
        [binary, *arguments], cwd=folder, input=text, capture_output=True, text=True, check=False
    )
    record: Record = {"command": command, "input": text, "status": ran.returncode}
    lines = ran.stdout.splitlines()
    if not lines and ran.returncode:
        record["refusal"] = ran.stderr.splitlines()[0]
    elif ran.stdout.startswith("{"):
        record["json"] = [promised(json.loads(line), arguments, blanks) for line in lines]
    elif lines and arguments[0] != "completions" and "text" not in blanks:
        record["text"] = lines
    for flag, name in itertools.pairwise(arguments):
        if flag == "--out" and arguments[0] == "solve":
            record["table"] = name
            shutil.copy(folder / name, release / "tables" / name)
        elif flag in ("--out", "--svg"):
            record["file"] = name
    return record


def record_routes(binary: Path, command: str, targets: list[str], folder: Path) -> list[Record]:
    arguments = [str(binary), *shlex.split(command), "--port", "0", "--json", "--quiet"]
    records = []
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = json.loads(next(iter(server.stdout or [])))["url"]
            for target, blanks in map(split_blanks, targets):
                connection = http.client.HTTPConnection(urlsplit(url).netloc)
                connection.request("GET", target)
                reply = connection.getresponse()
                request = {"command": command, "target": target}
                body = blanked(json.load(reply), blanks)
                records.append({**request, "status": reply.status, "json": body})
                connection.close()
        finally:
            server.terminate()
    return records


def call_python(settings: Record, call: str, arguments: Record | list[Any]) -> Record:
    """What the installed package answers, in the current folder. A list is passed by position."""
    package = importlib.import_module("arrange_line")
    try:
        method = getattr(package.Solver(**settings), call)
        answer = method(*arguments) if isinstance(arguments, list) else method(**arguments)
    except (ValueError, MemoryError, OSError) as error:
        return {"class": type(error).__name__, **vars(error)}
    kind = type(answer).__name__
    if isinstance(answer, tuple):
        arrays = zip(getattr(package, kind)._fields, answer, strict=True)
        answer = {name: [str(array.dtype), array.tolist()] for name, array in arrays}
    return {"class": kind, "answer": answer}


def record_call(solver: str, case: str) -> Record:
    case, blanks = split_blanks(case)
    call, _, arguments = case.removeprefix(".").partition(" ")
    settings = json.loads(solver.removeprefix("Solver "))
    request = {"settings": settings, "call": call, "arguments": json.loads(arguments)}
    return {**request, "outcome": blanked(call_python(**request), blanks)}


def save(path: Path, records: list[Record]) -> None:
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records)
    if records:
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(binary: Path, release: Path) -> None:
    os.environ["ARRANGE_LINE_TABLES"] = "none"
    cases: list[tuple[str, list[str]]] = []
    for line in (release / "cases.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(("/", ".")):
            cases[-1][1].append(line)
        elif line and not line.startswith("#"):
            cases.append((line, []))
    commands = []
    routes = []
    calls = []
    for case, requests in cases:
        with fresh_folder() as folder:
            if case.startswith("Solver "):
                calls += [record_call(case, request) for request in requests]
            elif requests:
                routes += record_routes(binary, case, requests, folder)
            else:
                commands.append(record_command(binary, case, folder, release))
    save(release / "commands.jsonl", commands)
    save(release / "routes.jsonl", routes)
    save(release / "calls.jsonl", calls)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
