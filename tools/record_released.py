#!/usr/bin/env python3
"""Record a released binary's answers to tests/released/cases.txt, for `cargo test` to replay.

Usage: record_released.py BINARY
"""

import http.client
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

TESTS = Path(__file__).resolve().parent.parent / "tests"
Record = dict[str, Any]

# These estimates depend on the machine, or on how the solver uses it.
ESTIMATES = ("memory_bytes", "memory_bytes_if_long", "free_memory_bytes", "fits")
# The replay takes any value for a field that is recorded as this, but the field must be there.
ANY = "(any value)"


def promised(answer: Record, arguments: list[str]) -> Record:
    """Blank out the values of a JSON answer that a later release may change."""
    answer = {name: ANY if name in ESTIMATES else value for name, value in answer.items()}
    if "search" in arguments and answer["ended_by"] is None:
        # The released search finds no distances. A later one may fill them in.
        for valued in (answer, *answer["moves"]):
            if valued["result"] != "draw":
                valued["plies"] = ANY
        answer.update(recommended=ANY, main_line=ANY)
    return answer


def record_command(binary: Path, case: str, folder: Path) -> Record:
    command, _, escaped_input = case.partition(" <<< ")
    arguments = shlex.split(command)
    text = escaped_input.replace("\\n", "\n")
    ran = subprocess.run(
        [binary, *arguments], cwd=folder, input=text, capture_output=True, text=True, check=False
    )
    record: Record = {"command": command, "input": text, "status": ran.returncode}
    lines = ran.stdout.splitlines()
    if not lines:
        record["refusal"] = ran.stderr.splitlines()[0]
    elif lines[0].startswith("{"):
        record["json"] = [promised(json.loads(line), arguments) for line in lines]
    elif arguments[0] != "completions":
        record["text"] = lines
    if arguments[0] == "solve" and "--out" in arguments:
        record["table"] = arguments[arguments.index("--out") + 1]
        shutil.copy(folder / record["table"], TESTS / "released" / "tables")
    return record


def record_routes(binary: Path, command: str, targets: list[str], folder: Path) -> list[Record]:
    arguments = [str(binary), *shlex.split(command), "--port", "0", "--json", "--quiet"]
    records = []
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = json.loads(next(iter(server.stdout or [])))["url"]
            for target in targets:
                connection = http.client.HTTPConnection(urlsplit(url).netloc)
                connection.request("GET", target)
                reply = connection.getresponse()
                request = {"command": command, "target": target}
                records.append({**request, "status": reply.status, "json": json.load(reply)})
                connection.close()
        finally:
            server.terminate()
    return records


def save(name: str, records: list[Record]) -> None:
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records)
    (TESTS / "released" / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(binary: Path) -> None:
    cases: list[tuple[str, list[str]]] = []
    for line in (TESTS / "released" / "cases.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("/"):
            cases[-1][1].append(line)
        elif line and not line.startswith("#"):
            cases.append((line, []))
    commands = []
    routes = []
    for case, targets in cases:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(TESTS / "data" / "format-1", folder, dirs_exist_ok=True)
            if targets:
                routes += record_routes(binary, case, targets, Path(folder))
            else:
                commands.append(record_command(binary, case, Path(folder)))
    save("commands.jsonl", commands)
    save("routes.jsonl", routes)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
