"""Prints the tables of docs/large-solves.md and docs/cluster.md.

python3 tools/measure_storage.py memory|checkpoints|forecast|ranks [--binary FILE] [--released FILE]

`ranks` needs OpenMPI and a binary with the feature `mpi`. Contestants run turn about, must write
the same bytes, and are given by their medians. Peak memory is as Linux reports it.
"""

import argparse
import hashlib
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
MPIRUN = [
    *["mpirun", "--allow-run-as-root", "--oversubscribe"],
    *["--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"],
]
NEVER = ["--checkpoint-every", "1000000"]
LONGEST_GAP_IN_A_CHECKPOINT = 0.5
MEMORY_GAMES = ["5x5 4 4"]
SHARED_GAMES = ["5x5 4 4", "4x4 4 5"]

# What the projection takes a node to be.
CORES_PER_NODE = 32
NETWORK_BYTES_PER_SECOND = 10e9 / 8
FILE_BYTES_PER_SECOND = 0.5e9


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    scratch_bytes: int
    checkpoints: int
    seconds_saving: float
    digest: str
    report: dict[str, Any]


def flags(game: str) -> list[str]:
    """`game` is like `5x5 4 4 after-check`: the board, the line, the keep, and maybe the rule."""
    names = ["--board", "--line", "--keep", "--vanish"]
    return [word for pair in zip(names, game.split(), strict=False) for word in pair]


def state_of(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def solve(program: list[str], game: str, options: list[str]) -> Run:
    """Runs one solve with --out, and watches its folder meanwhile."""
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile() as report:
        table = Path(name) / "t"
        command = [*program, "solve", *flags(game), *options, "--json", "--out", str(table)]
        started = time.monotonic()
        child = subprocess.Popen(command, stdout=report, stdin=subprocess.DEVNULL)
        checkpoint_times = set()
        write_times = set()
        scratch_bytes = 0
        while True:
            pid, status, usage = os.wait4(child.pid, os.WNOHANG)
            elapsed = time.monotonic() - started
            if pid != 0:
                break
            if checkpoint := state_of(table.with_suffix(".checkpoint")):
                checkpoint_times.add(checkpoint.st_mtime_ns)
            if chunks := state_of(table.with_suffix(".chunks")):
                scratch_bytes = max(scratch_bytes, chunks.st_size)
            # The first release wrote the whole checkpoint under this name.
            if written := chunks or state_of(table.with_suffix(".checkpoint.partial")):
                write_times.add(written.st_mtime)
            time.sleep(min(0.005, elapsed / 50))
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"`{' '.join(command)}` failed")
        with table.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        report.seek(0)
        peak = usage.ru_maxrss * 1024
        gaps = [later - earlier for earlier, later in itertools.pairwise(sorted(write_times))]
        saving = sum(gap for gap in gaps if gap < LONGEST_GAP_IN_A_CHECKPOINT)
        saved = len(checkpoint_times)
        return Run(elapsed, peak, scratch_bytes, saved, saving, digest, json.load(report))


def race(game: str, contestants: list[tuple[list[str], list[str]]], runs: int) -> list[Run]:
    """Each contestant is a program and its options."""
    rounds = [
        [solve(program, game, options) for program, options in contestants] for _ in range(runs)
    ]
    if len({run.digest for one_round in rounds for run in one_round}) != 1:
        sys.exit(f"the tables of {game} differ")
    by_contestant = zip(*rounds, strict=True)
    return [sorted(own, key=lambda run: run.seconds)[runs // 2] for own in by_contestant]


def plan(binary: str, game: str, options: list[str]) -> dict[str, Any]:
    command = [binary, "solve", *flags(game), *options, "--dry-run", "--json"]
    return dict(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def heading(*columns: str) -> None:
    print(f"\n| Board, line, keep | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def size(count: float) -> str:
    if count >= 1e12:
        return f"{count / 1e12:.1f} TB"
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"


def memory(binary: str, runs: int) -> None:
    heading("In memory", "With `--memory 128MB`", "Time", "Scratch file", "Foreseen")
    cap = ["--memory", "128MB"]
    for game in MEMORY_GAMES:
        whole, capped = race(game, [([binary], []), ([binary], cap)], runs)
        costs = [f"{run.seconds:.1f} s, {size(run.peak_bytes)}" for run in (whole, capped)]
        foreseen = plan(binary, game, cap)["scratch_bytes"]
        ratio = f"{capped.seconds / whole.seconds:.1f}×"
        row(game, *costs, ratio, size(capped.scratch_bytes), size(foreseen))


def checkpoints(binaries: list[str], runs: int) -> None:
    """A checkpoint lasts from its first write to its last. The solve does not wait for the disk."""
    heading("Program", "Solve", "Checkpoints", "Their time", "Their share")
    for game in ["5x5 4 4 after-check", "4x4 4 5"]:
        medians = race(game, [([binary], []) for binary in binaries], runs)
        for binary, run in zip(binaries, medians, strict=True):
            share = f"{run.seconds_saving / run.seconds:.1%}"
            saving = f"{run.seconds_saving:.2f} s"
            row(game, Path(binary).name, f"{run.seconds:.1f} s", run.checkpoints, saving, share)


def forecast(binary: str, most_seconds: float) -> None:
    heading("Foreseen", "Measured", "Ratio")
    for line in (PROJECT / "results/atlas.jsonl").read_text(encoding="utf-8").splitlines():
        rules = json.loads(line)["rules"]
        if "keep_total" in rules:
            continue
        game = " ".join(str(rules[name]) for name in ("board", "line", "keep", "vanish"))
        foreseen = plan(binary, game, [])["likely_seconds"]
        if foreseen <= most_seconds:
            (run,) = race(game, [([binary], [])], 3 if foreseen < 1 else 1)
            row(game, f"{foreseen:.3f} s", f"{run.seconds:.3f} s", f"{foreseen / run.seconds:.2f}")


def ranks(binary: str, runs: int) -> None:
    def on_ranks(count: int, cap: str) -> tuple[list[str], list[str]]:
        options = ["--mpi", "--threads", "1", "--memory", cap, *NEVER]
        return [*MPIRUN, "-n", str(count), binary], options

    def unevenness(run: Run, field: str) -> str:
        shares = [rank[field] for rank in run.report["ranks"]]
        return f"{max(shares) / statistics.mean(shares):.2f}×"

    def total(run: Run, field: str) -> int:
        return sum(rank[field] for rank in run.report["ranks"])

    times = ["1 process, 2 threads", "2 ranks, 1 thread", "Time"]
    heading(*times, "Busiest of 8: work", "Its table", "Bytes a position: 2 ranks", "8", "Growth")
    for game in SHARED_GAMES:
        sizes = plan(binary, game, [])
        # This is too little for the rows, so one process uses chunks too, and they all fit.
        cap = str(sizes["memory_bytes"])
        alone = ([binary], ["--threads", "2", "--memory", cap, *NEVER])
        one, two = race(game, [alone, on_ranks(2, cap)], runs)
        (eight,) = race(game, [on_ranks(8, cap)], 1)
        sent = [total(run, "sent_bytes") / sizes["positions"] for run in (two, eight)]
        row(
            game,
            *[f"{run.seconds:.1f} s" for run in (one, two)],
            f"{two.seconds / one.seconds:.2f}×",
            *[unevenness(eight, field) for field in ("sheets_read", "table_bytes")],
            *[f"{each:.3f}" for each in sent],
            f"{sent[1] / sent[0]:.2f}×",
        )
    # The large games are mostly decided, as the last one is, so they are scaled from that.
    rows = sizes["memory_bytes"]
    core_seconds = 2 * two.seconds / rows
    traffic = total(eight, "sent_bytes") * 8 / 7 / rows
    project(binary, core_seconds, traffic, total(eight, "table_bytes") / rows)


def project(binary: str, core_seconds: float, traffic: float, chunks: float) -> None:
    """The three rates are for each byte that a game's rows would take in memory."""
    heading("Nodes", "Cores at work", "Chunks on a node", "Traffic", "Work", "Network", "Time")
    for game, classes in [("5x5 4 5", 1755), ("7x7 4 4", 13923)]:
        sizes = plan(binary, game, [])
        rows = sizes["memory_bytes"]
        for nodes in (16, 64, 256):
            # A class is one thread's work, so a pass lasts as long as the most that a core takes.
            cores = min(nodes * CORES_PER_NODE, classes)
            work = core_seconds * rows / classes * -(-classes // cores)
            sent = traffic * rows * (nodes - 1) / nodes
            network = sent / nodes / NETWORK_BYTES_PER_SECOND
            whole = max(work, network) + sizes["likely_file_bytes"] / FILE_BYTES_PER_SECOND
            times = [f"{seconds:.0f} s" for seconds in (work, network, whole)]
            row(game, nodes, cores, size(chunks * rows / nodes), size(sent), *times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["memory", "checkpoints", "forecast", "ranks"])
    parser.add_argument("--binary", default=str(PROJECT / "target/release/arrange-line"))
    parser.add_argument("--released", help="another build, whose checkpoints are measured too")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--most-seconds", type=float, default=300, help="skip longer forecasts")
    arguments = parser.parse_args()
    match arguments.table:
        case "memory":
            memory(arguments.binary, arguments.runs)
        case "checkpoints":
            checkpoints([*filter(None, [arguments.binary, arguments.released])], arguments.runs)
        case "forecast":
            forecast(arguments.binary, arguments.most_seconds)
        case "ranks":
            ranks(arguments.binary, arguments.runs)


if __name__ == "__main__":
    main()
