import pytest
from pettingzoo.test import api_test, seed_test

from arrange_line.pettingzoo import env

GAMES = [
    {},
    {"board": "4x4", "line": 4, "keep": 4},
    {"board": "4x3", "vanish": "after-check"},
    {"keep": "all"},
    {"keep_total": 5, "vanish": "before-place", "max_plies": 6},
]


def after(actions, **settings):
    environment = env(**settings)
    environment.reset()
    for action in actions:
        environment.step(action)
    return environment


# PettingZoo gives this advice to every game with an action mask or an empty board, but its own.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("settings", GAMES, ids=str)
def test_it_passes_the_tests_of_pettingzoo(settings):
    api_test(env(**settings), num_cycles=300)
    seed_test(lambda: env(**settings))


def test_an_observation_has_the_ages_and_the_legal_moves():
    environment = after([0, 1, 2, 3, 5, 8, 7], render_mode="ansi")
    seen = environment.observe("player_1")
    assert seen["observation"][:, :, 0].tolist() == [[0, 3, 0], [2, 0, 0], [0, 0, 1]]
    assert seen["observation"][:, :, 1].tolist() == [[0, 0, 3], [0, 0, 2], [0, 1, 0]]
    assert seen["action_mask"].nonzero()[0].tolist() == [0, 4, 6]
    assert not environment.observe("player_0")["action_mask"].any()
    assert environment.render() == ".   O3  X3\nO2  .   X2\n.   X1  O1"


def test_each_ending_has_its_reward():
    def last(actions, **settings):
        return after(actions, **settings).last()[1:4]

    assert after([0, 3, 1, 4, 2]).rewards == {"player_0": 1, "player_1": -1}
    assert last([0, 3, 1, 4, 2]) == (-1, True, False)
    assert last([0, 3], max_plies=2) == (0, False, True)
    assert after([0, 0]).rewards == {"player_0": 0, "player_1": -1}


def test_the_solver_plays_in_it():
    environment = after([])
    inner = environment.unwrapped
    while not inner.game.ended_by:
        environment.step(inner.solver.choose(inner.game))
    assert (inner.game.winner, len(inner.game.played)) == ("x", 13)
