"""Replays the calls in tests/released/. When one fails, mend the package and not the recording."""

import json
import runpy

import pytest

import arrange_line
from command_line import ROOT

RECORDER = runpy.run_path(ROOT / "tools/record_released.py")
CALLS = (ROOT / "tests/released/3bf6ade/calls.jsonl").read_text().splitlines()


def as_recorded(actual, recorded):
    """The actual value, without its new fields and with the recording's blanks."""
    if isinstance(actual, dict) and isinstance(recorded, dict):
        return {name: as_recorded(actual[name], field) for name, field in recorded.items()}
    if isinstance(actual, list) and isinstance(recorded, list):
        return [as_recorded(*pair) for pair in zip(actual, recorded, strict=True)]
    return recorded if recorded == RECORDER["ANY"] else actual


@pytest.mark.parametrize("call", [*map(json.loads, CALLS)], ids=lambda call: call["call"])
def test_a_call_answers_as_released(call):
    with RECORDER["fresh_folder"]():
        outcome = RECORDER["call_python"](call["settings"], call["call"], call["arguments"])
    assert as_recorded(outcome, call["outcome"]) == call["outcome"]


def test_the_released_names_remain():
    classes = "Analysis Answer Choice Description Move Sample Solution Solver Values"
    constants = {"WIN": 1, "DRAW": 0, "LOSS": -1, "ILLEGAL": -2}
    assert {*classes.split(), *constants, "__version__"} <= {*arrange_line.__all__}
    assert constants.items() <= vars(arrange_line).items()
    solver = arrange_line.Solver(table=(ROOT / "tests/data/format-1/3x3.table").read_bytes())
    assert solver.rules.board == "3x3"
    assert isinstance(solver.analyze().moves[0], arrange_line.Move)
