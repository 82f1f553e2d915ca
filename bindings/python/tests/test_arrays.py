import numpy as np
import pytest

from arrange_line import DRAW, ILLEGAL, LOSS, WIN, Solver
from command_line import json_lines

RESULTS = {"win": WIN, "draw": DRAW, "loss": LOSS}
GAMES = [
    {"board": "3x3"},
    {"vanish": "before-place", "zero_based": True},
    {"vanish": "after-check"},
    {"keep": "all"},
    {"keep_total": 5},
    {"board": "4x4", "line": 4, "keep": 4},
]


def as_numbers(value):
    return RESULTS[value["result"]], -1 if value["plies"] is None else value["plies"]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_sample_and_its_move_values_are_the_exported_ones(game):
    solver = Solver(**game)
    sample = solver.sample(5000, seed=3)
    moves = solver.move_values(sample.x, sample.o, sample.turn)
    rows = json_lines("export", sample=5000, seed=3, move_values=True, **game)
    first = 0 if game.get("zero_based") else 1
    assert len(rows) == len(sample.turn) > 1000
    for index, row in enumerate(rows):
        assert [cell for cell in sample.x[index] if cell >= first] == row["x"]
        assert [cell for cell in sample.o[index] if cell >= first] == row["o"]
        assert sample.turn[index] == row["turn"]
        assert (sample.result[index], sample.plies[index]) == as_numbers(row)
        expected = [(ILLEGAL, -1)] * moves.result.shape[1]
        for move in row["move_values"]:
            expected[move["cell"] - first] = as_numbers(move)
        assert list(zip(moves.result[index], moves.plies[index], strict=True)) == expected


@pytest.mark.parametrize(
    "x",
    [
        [[2, 4], [], [4, 5, 6]],
        [np.array(row, np.uint64) for row in ([2, 4], [], [4, 5, 6])],
        np.array([[2, 4, 0], [0, 0, 0], [4, 5, 6]], np.uint8),
        np.array([[2, -1, 4], [4, -1, 5], [-1, -1, 6]]).T,
    ],
)
def test_queues_may_be_ragged_lists_or_any_integer_array(x):
    results, plies = Solver().values(x, [[1, 8], [], [1, 2]], ["x", "X", "o"])
    assert results.tolist() == [WIN, WIN, LOSS]
    assert plies.tolist() == [5, 13, 0]


def test_one_turn_serves_every_row_and_a_batch_may_be_empty():
    solver = Solver()
    assert solver.values([[], []], [[], []], "o").plies.tolist() == [13, 13]
    assert solver.move_values([], [], "x").result.shape == (0, 9)
    assert len(solver.sample(0).result) == 0


@pytest.mark.parametrize(
    ("x", "o", "turn", "words"),
    [
        ([[2], [258]], [[1], [1]], "x", "index 1, X's queue: the board has cells 1 to 9"),
        ([[2]], [[-255]], "x", "O's queue: the board has cells"),
        ([[0, 4]], [[1, 8]], "x", "zero_based=True"),
        ([[2]], [[2]], "x", "share a cell"),
        ([[2]], [[]], "x", "not X's turn"),
        ([[2]], [[1]], [0], '"x" or "o"'),
        ([[2]], [[1]], ["x", "x"], "shape"),
        ([[2]], [[1], [3]], "x", "1 rows"),
        ([2], [1], "x", "a row for each position"),
    ],
)
def test_a_bad_batch_is_refused_with_its_cause(x, o, turn, words):
    with pytest.raises(ValueError, match=words):
        Solver().values(x, o, turn)


def test_fractions_are_no_cells():
    with pytest.raises(TypeError, match="integers"):
        Solver().values([[2.5]], [[1]], "x")


@pytest.mark.parametrize(
    "filters", [{"result": "win", "min_plies": 5}, {"min_plies": 15}, {"first": "o"}], ids=str
)
@pytest.mark.parametrize("engine", ["auto", "diagram"])
def test_a_filtered_sample_is_the_exported_one(filters, engine, tmp_path):
    Solver(engine=engine).save(tmp_path / "table")
    sample = Solver(engine=engine).sample(2000, seed=1, **filters)
    rows = json_lines("export", sample=2000, seed=1, table=tmp_path / "table", **filters)
    assert [[cell for cell in row if cell] for row in sample.x] == [row["x"] for row in rows]
    assert list(zip(sample.result, sample.plies, strict=True)) == [as_numbers(row) for row in rows]
    assert len(rows) > 100


def test_a_filter_may_pass_nothing_but_not_contradict_itself():
    assert Solver().sample(10, min_plies=99).x.shape == (0, 3)
    assert Solver().sample(3, result=np.int8(LOSS)).result.tolist() == [LOSS] * 3
    with pytest.raises(ValueError, match="contradicts"):
        Solver().sample(10, result="draw", min_plies=1)
    with pytest.raises(ValueError, match="result"):
        Solver().sample(10, result="won")


@pytest.mark.parametrize("game", GAMES[:5], ids=str)
def test_a_padded_row_is_a_position(game):
    solver = Solver(**game)
    for x, o, turn, result, _ in zip(*solver.sample(300, seed=2), strict=True):
        analysis = solver.analyze(x=x, o=o, turn=turn)
        assert RESULTS[analysis.result] == result
        assert solver.choose(x=x.tolist(), o=o.tolist(), turn=turn) == analysis.recommended


def test_a_zero_in_a_short_queue_is_not_taken_for_padding():
    with pytest.raises(ValueError, match="zero_based=True"):
        Solver().analyze(x=[4, 0], o=[1], turn="o")


def test_turns_may_be_strings_of_varying_width():
    turns = np.array(["x", "o"], np.dtypes.StringDType())
    assert Solver().values([[], [2]], [[], []], turns).plies.tolist() == [13, 12]
