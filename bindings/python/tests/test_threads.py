import _thread
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from arrange_line import Solver

LONG_SOLVE = {"board": "5x5", "line": 4, "keep": 4, "vanish": "after-check", "threads": 1}
ENDLESS_SEARCH = {"board": "8x8", "line": 5, "keep": 6, "time_limit": None, "memory": "100MB"}


@pytest.mark.parametrize(
    "long_job", [lambda: Solver(**LONG_SOLVE).solve(), lambda: Solver(**ENDLESS_SEARCH).analyze()]
)
def test_other_threads_run_during_a_long_job_and_ctrl_c_stops_it(long_job):
    # A shell starts a background job with Ctrl-C ignored, and the search would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    answers = []

    def answer_and_press_ctrl_c():
        answers.append(Solver(threads=1).choose([2, 1, 4, 8]))
        _thread.interrupt_main()

    threading.Timer(0.2, answer_and_press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        long_job()
    assert answers == [5]


def test_threads_share_one_solver():
    solver = Solver(board="4x4")
    with ThreadPoolExecutor(8) as threads:
        plies = list(threads.map(lambda cell: solver.analyze([cell]).plies, range(1, 17)))
    assert plies == [solver.analyze([cell]).plies for cell in range(1, 17)]


def sampled_plies(solver):
    return solver.sample(20_000, seed=1).plies.tolist()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_worker_process_can_use_a_solver_after_its_parent_has(method):
    solver = Solver()
    expected = sampled_plies(solver)
    with multiprocessing.get_context(method).Pool(1) as workers:
        assert workers.apply_async(sampled_plies, [solver]).get(timeout=60) == expected


@pytest.fixture
def busy_solver():
    """Another thread is solving its game, which takes over a second."""
    solver = Solver(board="5x4", line=4, keep=4, vanish="after-check", threads=1)
    solving = threading.Thread(target=solver.solve)
    solving.start()
    time.sleep(0.05)
    yield solver
    solving.join()


def test_ctrl_c_stops_a_call_that_waits_for_another_threads_solve(busy_solver):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        busy_solver.solve()
    assert busy_solver._engine.is_busy()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_during_a_solve_answers(busy_solver):
    child = multiprocessing.get_context("fork").Process(target=busy_solver.solve, daemon=True)
    child.start()
    child.join(timeout=120)
    assert child.exitcode == 0
