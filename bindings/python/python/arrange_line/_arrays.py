"""Converts between NumPy's arrays and the bytes that the engine takes and gives."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._requests import plain

WIN: Final = 1
DRAW: Final = 0
LOSS: Final = -1
ILLEGAL: Final = -2
RESULT_NAMES: Final[dict[Any, Any]] = {WIN: "win", DRAW: "draw", LOSS: "loss"}

PADDING: Final = -1
# A number past these is no cell and no padding, so clipping it to them changes no meaning.
LOWEST: Final = -2
HIGHEST: Final = 127


class Values(NamedTuple):
    """Values for the side to move.

    A result is WIN (1), DRAW (0) or LOSS (-1), and for a move that is not legal, ILLEGAL (-2).
    The plies count to the end under best play, and are -1 for a draw or an illegal move.
    """

    result: NDArray[np.int8]
    plies: NDArray[np.int16]


class Sample(NamedTuple):
    """Positions in the form that `Solver.values` takes, and their values."""

    x: NDArray[np.int8]
    o: NDArray[np.int8]
    turn: NDArray[np.str_]
    result: NDArray[np.int8]
    plies: NDArray[np.int16]


def queue_matrix(name: str, queues: Any) -> NDArray[np.int8]:
    """The queues as one row each. Lists of different lengths are padded."""
    if isinstance(queues, (list, tuple)) and all(hasattr(row, "__len__") for row in queues):
        width = max(map(len, queues), default=0)
        # NumPy would make floats of unsigned integers beside the padding.
        rows = [[*map(plain, row)] + [PADDING] * (width - len(row)) for row in queues]
        queues = rows or np.empty((0, 0))
    matrix = np.asarray(queues)
    if matrix.ndim != 2:
        raise ValueError(f"`{name}` needs a row for each position, but has shape {matrix.shape}")
    if matrix.size and not np.issubdtype(matrix.dtype, np.integer):
        raise TypeError(f"`{name}` must hold integers, not {matrix.dtype}")
    lowest = 0 if np.issubdtype(matrix.dtype, np.unsignedinteger) else LOWEST
    clipped: NDArray[np.int8] = matrix.clip(lowest, HIGHEST).astype(np.int8)
    return clipped


def is_o_to_move(turn: ArrayLike, count: int) -> NDArray[np.bool_]:
    """Numbers are refused, because programs disagree on which side 0 and 1 stand for."""
    turns = np.asarray(turn)
    if turns.shape not in [(), (count,)]:
        raise ValueError(f"there are {count} positions, but `turn` has shape {turns.shape}")
    # Strings of varying width do not convert to those of a width that is not given.
    turns = np.asarray(turns.tolist() if turns.dtype.kind == "T" else turns, np.str_)
    is_o = np.isin(turns, ["o", "O"])
    is_side = is_o | np.isin(turns, ["x", "X"])
    if not is_side.all():
        wrong = str(turns[~is_side].flat[0])
        advice = 'numpy.where(is_x, "x", "o") makes such an array'
        raise ValueError(f'`turn` holds "x" or "o", not {wrong!r}; {advice}')
    return np.broadcast_to(is_o, count)


def read_values(results: bytearray, plies: bytearray, shape: tuple[int, ...]) -> Values:
    return Values(
        np.frombuffer(results, np.int8).reshape(shape),
        np.frombuffer(plies, np.int16).reshape(shape),
    )


def read_queues(queues: bytearray, width: int) -> NDArray[np.int8]:
    return np.frombuffer(queues, np.int8).reshape(-1, width)


def read_turns(o_moves: bytearray) -> NDArray[np.str_]:
    return np.where(np.frombuffer(o_moves, np.bool_), "o", "x")
