import multiprocessing
import pickle
import subprocess
import sys

import pytest

from arrange_line import Solver
from command_line import json_lines


def holds_table(solver):
    return solver._engine.table_bytes() is not None


def holds_table_and_then_solves(solver):
    held = holds_table(solver)
    solver.analyze()
    return held


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pools_worker_solves_for_its_first_task_only(method):
    with multiprocessing.get_context(method).Pool(1) as workers:
        held = workers.map(holds_table_and_then_solves, [Solver()] * 3, chunksize=1)
    assert held == [False, True, True]


def test_a_solved_table_travels_in_the_pickle():
    solver = Solver(board="4x3")
    solver.analyze()
    script = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)._engine.table_bytes()))"
    size = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(solver))
    assert int(size) == len(solver._engine.table_bytes())


def test_a_pickle_of_an_earlier_release_loads():
    solver = Solver.__new__(Solver)
    solver.__setstate__(('{"board": "4x3"}', None, 0))
    assert solver.rules.board == "4x3"


def test_save_writes_a_table_from_the_folder_as_it_is(tmp_path):
    json_lines("solve", engine="diagram", out=tmp_path / "kept")
    Solver(engine="diagram", tables=tmp_path).save(tmp_path / "saved")
    assert (tmp_path / "saved").read_bytes() == (tmp_path / "kept").read_bytes()


def test_a_table_in_the_folder_answers_with_no_time_at_all(tmp_path):
    rules = {"board": "5x5", "line": 5, "keep": 5}
    json_lines("solve", engine="diagram", out=tmp_path / "kept", **rules)
    assert Solver(**rules).analyze(time_limit=0).result == "unknown"
    assert Solver(**rules, tables=tmp_path).analyze(time_limit=0).result == "draw"
