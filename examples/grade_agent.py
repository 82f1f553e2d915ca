"""Measures how often an agent keeps the result of a position. This agent plays at random."""

import numpy as np

import arrange_line

solver = arrange_line.Solver(board="4x3", line=3, keep=3)
sample = solver.sample(10_000, seed=1)
results, plies = solver.move_values(sample.x, sample.o, sample.turn)  # a column for each cell

scores = np.random.default_rng(1).random(results.shape)  # your agent's scores go here
chosen = np.where(results == arrange_line.ILLEGAL, -np.inf, scores).argmax(axis=1)
kept = results[np.arange(len(chosen)), chosen] == sample.result
print(f"{kept.mean():.0%} of the moves keep the result")
