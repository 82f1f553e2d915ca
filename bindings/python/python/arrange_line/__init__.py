"""An exact solver for tic-tac-toe games in which the oldest mark vanishes.

>>> solver = Solver(board="3x3", line=3, keep=3)
>>> solver.analyze([2, 1, 4, 8]).result
'win'
>>> solver.choose([2, 1, 4, 8])
5

Cells count from 1, row by row from the top left. Every value is for the side to move.
"""

from ._answers import Analysis, Answer, Choice, Description, Move, Solution
from ._arrays import DRAW, ILLEGAL, LOSS, WIN, Sample, Values
from ._engine import Game, __version__
from ._solver import Solver

__all__ = [
    "DRAW",
    "ILLEGAL",
    "LOSS",
    "WIN",
    "Analysis",
    "Answer",
    "Choice",
    "Description",
    "Game",
    "Move",
    "Sample",
    "Solution",
    "Solver",
    "Values",
    "__version__",
]
