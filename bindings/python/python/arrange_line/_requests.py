"""Writes keyword arguments as the JSON that the engine takes, which also checks them."""

import json
import math
import operator
import random
from collections.abc import Iterator, Sequence
from types import EllipsisType
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = str | Sequence[int | str | Sequence[int]] | NDArray[np.integer[Any]]
Grid: TypeAlias = str | Sequence[Any] | NDArray[Any]
# None lifts a limit, so it takes `...` to say that a limit is not given.
Repetition: TypeAlias = int | Literal["never"] | None | EllipsisType
MaxPlies: TypeAlias = int | None | EllipsisType
TimeLimit: TypeAlias = float | None | EllipsisType


def to_json(**arguments: Any) -> str:
    given = {name: plain(value) for name, value in arguments.items() if value is not ...}
    return json.dumps(given)


def plain(value: Any) -> Any:
    """The value in the types that JSON has."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, float) and not math.isfinite(value):
        return "none" if value == math.inf else str(value)
    if isinstance(value, (Sequence, Iterator)) and not isinstance(value, (str, bytes)):
        return [plain(item) for item in value]
    return value


def checked_seed(seed: int | None) -> int:
    """The seed, or a new one. The system gives it, so that forked processes differ."""
    if seed is None:
        return random.SystemRandom().getrandbits(64)
    return checked_count("seed", seed)


def checked_count(name: str, number: int) -> int:
    if not 0 <= operator.index(number) < 2**64:
        raise ValueError(f"`{name}` must be from 0 to 2**64 - 1, not {number}")
    return operator.index(number)


def without_padding(queue: Any, first_cell: int, width: int) -> Any:
    """A row of `Solver.sample` as a plain queue.

    In a row of less than the full `width`, a 0 is more likely a cell that was counted from 0. So it
    stays, and the engine refuses it.
    """
    cells = plain(queue)
    if isinstance(cells, list):
        padding = (-1, 0) if first_cell == 1 and len(cells) >= width else (-1,)
        while cells and cells[-1] in padding:
            cells.pop()
    return cells


def request_for(game: dict[str, Any], first_cell: int) -> dict[str, Any]:
    """The arguments that give a described game, with its history and its limits."""
    start = game["start"]
    shift = first_cell - game["rows"][0][0]
    lists = {"x": start["x"], "o": start["o"], "moves": game["played"]}
    request = {name: [cell + shift for cell in cells] for name, cells in lists.items()}
    limits = {"repetition": game["repetition"], "max_plies": game["max_plies"]}
    return {**request, **limits, "turn": start["turn"]}
