import copy
import pickle
import random

import numpy as np
import pytest

from arrange_line import Solver

GAMES = [
    {},
    {"vanish": "before-place", "zero_based": True, "repetition": 3},
    {"keep": "all"},
    {"keep_total": 5, "vanish": "after-check", "max_plies": 9},
    {"board": "4x4", "line": 4, "keep": 4},
]


def state(game):
    return game.x, game.o, game.turn, game.legal, game.ended_by, game.played


@pytest.mark.parametrize("settings", GAMES, ids=str)
def test_pushing_and_popping_is_replaying(settings):
    solver = Solver(**settings)
    chance = random.Random(1)
    game, moves = solver.game(), []
    for _ in range(300):
        if moves and (game.ended_by or chance.random() < 0.2):
            assert game.pop() == moves.pop()
        else:
            moves.append(chance.choice(game.legal))
            game.push(moves[-1])
        assert state(game) == state(solver.describe(moves))
        assert state(pickle.loads(pickle.dumps(game))) == state(game)
        analysis = solver.analyze(moves)
        assert solver.analyze(game) == analysis
        assert game.winner == (analysis.winner if game.ended_by else None)
        assert solver.choose(game, level=4, seed=1) == solver.choose(moves, level=4, seed=1)


def test_a_game_starts_anywhere_and_its_copies_go_their_own_way():
    game = Solver().game(x=[2, 4], o=[1, 8], turn="x")
    for twin in (game.copy(), copy.copy(game), copy.deepcopy(game)):
        twin.push(np.uint8(5))
        twin.push("c2")
        assert (twin.played, game.played) == ([5, 6], [])
    with pytest.raises(IndexError):
        game.pop()
    assert Solver(zero_based=True).choose(game) == 4
    assert Solver().analyze(game, max_plies=2).result == "draw"
    assert repr(game) == "<Game x=[2, 4] o=[1, 8] turn='x'>"


@pytest.mark.parametrize(
    ("cell", "words"),
    [(2, "taken"), (0, "zero_based=True"), (2**70, "1 to 9"), (-1, "not a cell"), ("1 3", "one")],
)
def test_an_illegal_move_is_refused_and_changes_nothing(cell, words):
    game = Solver().game([2])
    with pytest.raises(ValueError, match=words):
        game.push(cell)
    assert game.played == [2]


def test_a_game_is_a_whole_position_of_its_own_rules():
    with pytest.raises(ValueError, match="rules"):
        Solver(keep=4).analyze(Solver().game())
    with pytest.raises(ValueError, match="`turn`"):
        Solver().analyze(Solver().game(), turn="o")


def test_level_10_is_perfect_and_there_is_none_above():
    assert [Solver().choose_with_value(level=n).level for n in (1, 10)] == ["1", "perfect"]
    with pytest.raises(ValueError, match="1 to 10"):
        Solver().choose(level=11)
