"""Measures how often an agent keeps the result where its move matters. This one plays at random."""

import numpy as np

import arrange_line

solver = arrange_line.Solver(board="4x4", line=4, keep=4)
sample = solver.sample(100_000, seed=1)
results, plies = solver.move_values(sample.x, sample.o, sample.turn)  # a column for each cell
is_legal = results != arrange_line.ILLEGAL
keeps = results == sample.result[:, None]
matters = (is_legal & ~keeps).any(axis=1)  # in most positions, any move will do

scores = np.random.default_rng(1).random(results.shape)  # your agent's scores go here
chosen = np.where(is_legal, scores, -np.inf).argmax(axis=1)
kept = keeps[np.arange(len(chosen)), chosen][matters]
print(f"{kept.mean():.0%} of the moves keep the result, in {len(kept)} positions")
