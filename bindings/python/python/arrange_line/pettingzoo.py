"""A PettingZoo environment. It needs the extra `arrange-line[pettingzoo]`.

The agents are "player_0", who is X and starts, and "player_1". An action is a cell, counted from 0
row by row. A win gives 1, a loss -1 and a draw 0. `max_plies` truncates a game.

An observation holds an "action_mask", and an "observation" of shape (rows, columns, 2). Its plane 0
has the agent's own marks and plane 1 the opponent's. A side's newest mark is 1, the one before it
2, and so on. Where nothing vanishes, every mark is 1.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._solver import Solver

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    error.msg += "; install the extra `arrange-line[pettingzoo]`"
    raise

__all__ = ["env", "raw_env"]

Observation = dict[str, NDArray[np.int8]]

AGENT_OF_SIDE = {"x": "player_0", "o": "player_1"}


def env(render_mode: str | None = None, **settings: Any) -> AECEnv[str, Observation, int]:
    """The environment, for the settings of a `Solver`. An illegal move ends the game with -1."""
    lenient = wrappers.TerminateIllegalWrapper(raw_env(render_mode, **settings), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(lenient))


class raw_env(AECEnv[str, Observation, int]):
    """The environment without wrappers, in which an illegal move raises `ValueError`.

    Its `solver` counts cells from 0, so `solver.choose(game, level=5)` is an action for its `game`.
    """

    metadata = {
        "name": "arrange_line_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'`render_mode` is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        settings["zero_based"] = True
        self.solver = Solver(**settings)
        self.game = self.solver.game()
        self._shape = np.shape(self.solver.describe().rows)
        keep = self.solver.rules.keep
        self._has_ages = keep != "all"
        # Under "after-check", a move that makes a line removes no mark.
        oldest_age = 1 if keep == "all" else keep + 1
        self.possible_agents = list(AGENT_OF_SIDE.values())
        cells = int(np.prod(self._shape))
        self.action_spaces, self.observation_spaces = {}, {}
        for agent in self.possible_agents:
            actions: spaces.Space[Any] = spaces.Discrete(cells)
            observations: spaces.Space[Any] = spaces.Dict(
                observation=spaces.Box(0, oldest_age, (*self._shape, 2), np.int8),
                action_mask=spaces.Box(0, 1, (cells,), np.int8),
            )
            self.action_spaces[agent], self.observation_spaces[agent] = actions, observations

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game on the empty board. Nothing is random, so the seed has no effect."""
        self.game = self.solver.game()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_game()

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.push(action)
        if self.game.winner is not None:
            self.rewards = dict.fromkeys(self.agents, -1) | {self.agent_selection: 1}
            self._accumulate_rewards()
        self._follow_game()

    def observe(self, agent: str) -> Observation:
        queues = [self.game.x, self.game.o]
        planes = np.zeros((self._shape[0] * self._shape[1], 2), np.int8)
        for plane, queue in enumerate(queues if agent == AGENT_OF_SIDE["x"] else queues[::-1]):
            planes[queue, plane] = range(len(queue), 0, -1) if self._has_ages else 1
        mask = np.zeros(len(planes), np.int8)
        mask[self.game.legal] = agent == AGENT_OF_SIDE[self.game.turn]
        return {"observation": planes.reshape(*self._shape, 2), "action_mask": mask}

    def render(self) -> str | None:
        """The board as text, with each mark's age. The mode "human" prints it."""
        rows = self.observe(AGENT_OF_SIDE["x"])["observation"]
        labels = [[f"X{x}" if x else f"O{o}" if o else "." for x, o in row] for row in rows]
        text = "\n".join("".join(f"{label:4}" for label in row).rstrip() for row in labels)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_game(self) -> None:
        ending = self.game.ended_by
        self.truncations = dict.fromkeys(self.agents, ending == "max-plies")
        self.terminations = dict.fromkeys(self.agents, ending not in (None, "max-plies"))
        self.agent_selection = AGENT_OF_SIDE[self.game.turn]
        if self.render_mode == "human":
            self.render()
