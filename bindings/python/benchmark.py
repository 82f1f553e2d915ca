"""Measures look-ups of 4x4 positions from arrays: python bindings/python/benchmark.py"""

import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from arrange_line import Solver

POSITIONS = 1_000_000
RUNS = 3


def report(what: str, count: int, work: Callable[[], object]) -> None:
    seconds = min(timeit.repeat(work, number=1, repeat=RUNS))
    print(f"{what}: {count / seconds:,.0f} a second")


def main() -> None:
    for threads in (1, None):
        solver = Solver(board="4x4", line=4, keep=4, threads=threads)
        positions = solver.sample(POSITIONS, seed=1)[:3]
        cores = "one thread" if threads else "all cores"
        report(f"values, {cores}", POSITIONS, partial(solver.values, *positions))
        report(f"move_values, {cores}", POSITIONS, partial(solver.move_values, *positions))
    report("sample", POSITIONS, partial(solver.sample, POSITIONS, seed=1))
    report("choose", 1000, lambda: [solver.choose([6, 7, 10]) for _ in range(1000)])
    with TemporaryDirectory() as folder:
        path = Path(folder, "4x4.table")
        solver.save(path)
        report("values from a file", POSITIONS, partial(Solver(table=path).values, *positions))


if __name__ == "__main__":
    main()
