"""Measures look-ups and steps of play on 4x4: python bindings/python/benchmark.py"""

import random
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from arrange_line import Solver

POSITIONS = 1_000_000
STEPS = 20_000
RUNS = 3


def report(what: str, count: int, work: Callable[[], object]) -> float:
    rate = count / min(timeit.repeat(work, number=1, repeat=RUNS))
    print(f"{what}: {rate:,.0f} a second")
    return rate


def play_by_pushing(solver: Solver) -> None:
    choose = random.Random(1).choice
    game = solver.game()
    for _ in range(STEPS):
        game.push(choose(game.legal))
        if game.ended_by:
            game = solver.game()


def play_by_replaying(solver: Solver) -> None:
    choose = random.Random(1).choice
    game = start = solver.describe()
    for _ in range(STEPS):
        game = solver.describe([*game.played, choose(game.legal)])
        if game.ended_by:
            game = start


def main() -> None:
    for threads in (1, None):
        solver = Solver(board="4x4", line=4, keep=4, threads=threads)
        positions = solver.sample(POSITIONS, seed=1)[:3]
        cores = "one thread" if threads else "all cores"
        report(f"values, {cores}", POSITIONS, partial(solver.values, *positions))
        report(f"move_values, {cores}", POSITIONS, partial(solver.move_values, *positions))
    report("sample", POSITIONS, partial(solver.sample, POSITIONS, seed=1))
    report("choose", 1000, lambda: [solver.choose([6, 7, 10]) for _ in range(1000)])
    pushed = report("steps of a Game", STEPS, partial(play_by_pushing, solver))
    replayed = report("steps by describe", STEPS, partial(play_by_replaying, solver))
    print(f"a Game is {pushed / replayed:.0f} times as fast")
    with TemporaryDirectory() as folder:
        path = Path(folder, "4x4.table")
        solver.save(path)
        report("values from a file", POSITIONS, partial(Solver(table=path).values, *positions))


if __name__ == "__main__":
    main()
