import _thread
import multiprocessing
import signal
import threading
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
