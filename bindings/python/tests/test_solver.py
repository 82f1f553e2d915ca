import doctest
import json
import pickle
import subprocess
import sys
import typing
from collections import deque

import numpy as np
import pytest

import arrange_line
from arrange_line import Solver
from command_line import ROOT, analysis, json_lines

CASES = json.loads((ROOT / "bindings/cases.json").read_text())
LARGE_GAME = {"board": "8x8", "line": 5, "keep": 6}


@pytest.mark.parametrize("case", CASES, ids=json.dumps)
def test_analyze_agrees_with_the_command_line(case):
    answer = Solver(**case["settings"]).analyze(**case["request"])
    assert answer == analysis(**case["settings"], **case["request"])


def test_fields_are_attributes_and_an_answer_survives_json_and_pickle():
    answer = Solver().analyze([2, 1, 4, 8], review=True)
    assert (answer.result, answer.plies, answer.recommended) == ("win", 5, 5)
    assert (answer.moves[0].cell, answer.review[0].value.plies) == (5, 13)
    assert json.loads(json.dumps(answer)) == pickle.loads(pickle.dumps(answer)) == answer
    assert not hasattr(answer, "orders")


def test_a_search_finds_the_shortest_win_on_request():
    solver = Solver(board="4x4", line=4, keep=4, vanish="after-check", engine="search")
    answer = solver.analyze([15, 6, 5, 4], shortest=True, time_limit=600)
    assert (answer.plies, answer.at_least, answer.moves[0].estimate) == (17, None, None)


def test_the_types_name_every_field_of_an_answer():
    solver = Solver(keep_total=5)
    reviewed = solver.analyze([1, 2], review=True)
    grid = solver.analyze(grid=[[1, -1, 0], [0, 1, -1], [0, 0, 0]])
    parts = [reviewed.moves[0], reviewed.review[0], reviewed.rules, grid.orders[0]]
    others = [solver.choose_with_value(), solver.describe([(1, 2)]), solver.solve()]
    for answer in [reviewed, grid, *parts, *others]:
        assert answer.keys() <= typing.get_type_hints(type(answer)).keys()


@pytest.mark.parametrize(
    "moves", [(2, 1), "2 1", np.array([2, 1]), [np.int8(2), 1], deque([2, 1]), [(1, 2), (1, 1)]]
)
def test_moves_may_be_any_sequence(moves):
    assert Solver().describe(moves).played == [2, 1]


def test_choose_gives_a_cell_that_the_seed_decides():
    solver = Solver()
    assert solver.choose([2, 1, 4, 8]) == 5
    assert solver.choose([1, 4, 2, 5, 3]) is None
    assert {solver.choose(vary=True, seed=seed) for seed in range(50)} == {2, 4, 6, 8}
    assert len({solver.choose(level="easy", seed=7) for _ in range(20)}) == 1
    assert len({solver.choose(level="good") for _ in range(50)}) > 1


def test_none_lifts_a_limit_of_the_solver():
    solver = Solver(max_plies=12, repetition=3)
    assert solver.analyze().result == "draw"
    lifted = solver.analyze(max_plies=None, repetition=None)
    assert (lifted.result, lifted.repetition) == ("win", "never")


def test_a_large_game_is_searched_and_what_is_not_settled_is_unknown():
    solver = Solver(**LARGE_GAME, time_limit=0.05)
    start = solver.analyze()
    assert (start.result, start.winner, start.engines) == ("unknown", None, ["search"])
    choice = solver.choose_with_value([1, 9, 2, 10, 3, 11, 4, 12], time_limit=5)
    assert (choice.cell, choice.result, choice.proven) == (5, "win", True)


def test_a_diagram_is_solved_saved_and_looked_up(tmp_path):
    ours = tmp_path / "ours.table"
    theirs = tmp_path / "theirs.table"
    game = {"board": "5x5", "line": 5, "keep": 5, "engine": "diagram"}
    assert [Solver(**game).solve(ours)] == json_lines("solve", **game, out=theirs)
    assert ours.read_bytes() == theirs.read_bytes()
    solver = Solver(table=ours)
    assert solver.analyze([13, 7], review=True) == analysis([13, 7], review=True, table=theirs)
    sample = solver.sample(2000, seed=1)
    rows = json_lines("export", sample=2000, seed=1, table=theirs)
    assert list(sample.plies) == [row["plies"] or -1 for row in rows]
    with pytest.raises(MemoryError):
        solver.sample(10**17)
    with pytest.raises(MemoryError, match="plies done"):
        Solver(**game, memory="14MB").analyze()


def test_a_saved_table_is_the_command_lines_and_opens_again(tmp_path):
    ours = tmp_path / "ours.table"
    theirs = tmp_path / "theirs.table"
    assert [Solver(board="4x3").solve(ours)] == json_lines("solve", board="4x3", out=theirs)
    assert ours.read_bytes() == theirs.read_bytes()
    for table in [ours, str(ours), ours.read_bytes()]:
        solver = pickle.loads(pickle.dumps(Solver(table=table)))
        assert solver.analyze([6, 7]) == analysis([6, 7], table=theirs)
    with pytest.raises(ValueError, match="3x3.*contradict.*4x3"):
        Solver(table=ours, board="3x3")


def test_a_refusal_is_a_value_error_with_its_problem_as_data():
    with pytest.raises(ValueError, match='use `vanish="before-place"`') as refusal:
        Solver().analyze([1, 2, 3, 5, 8, 4, 1])
    assert refusal.value.problem["code"] == "cell-still-taken"
    assert refusal.value.problem["ply"] == 7


@pytest.mark.parametrize(
    ("call", "exception", "words"),
    [
        (lambda: Solver(board="9x9"), ValueError, "81 cells"),
        (lambda: Solver(threads=0), ValueError, "threads"),
        (lambda: Solver(table="missing.table"), FileNotFoundError, "missing.table"),
        (lambda: Solver(table=b"no table"), ValueError, "is not"),
        (lambda: Solver(table=3), TypeError, "path or bytes"),
        (lambda: Solver().save("missing/3x3.table"), FileNotFoundError, "missing"),
        (lambda: Solver().choose(level="hard"), ValueError, "perfect"),
        (lambda: Solver().choose(seed=-1), ValueError, "seed"),
        (lambda: Solver().analyze({2, 1}), TypeError, "set"),
        (lambda: Solver(**LARGE_GAME).solve(), MemoryError, "memory"),
        (lambda: Solver(**LARGE_GAME).sample(10**12), MemoryError, "memory"),
    ],
)
def test_failures_are_ordinary_exceptions(call, exception, words):
    with pytest.raises(exception, match=words):
        call()


def test_the_examples_of_the_docs():
    def output(name):
        return subprocess.check_output([sys.executable, ROOT / "examples" / name], text=True)

    assert output("opponent.py") == "win\nplay 5\n"
    assert 10 < int(output("grade_agent.py").split("%")[0]) < 50
    assert doctest.testmod(arrange_line) == (0, 3)


def test_a_pasted_text_and_a_pair_of_planes_are_positions():
    solver = Solver(keep="all")
    pasted = solver.describe(text="1 2 3\n4 X 6\n7 8 9")
    assert (pasted.x, pasted.notes) == ([5], [{"code": "read-as-grid"}])
    planes = [[[0, int(cell == 5)] for cell in range(row, row + 3)] for row in (1, 4, 7)]
    assert solver.describe(grid=planes).x == [5]
