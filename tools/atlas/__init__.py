"""Solves or searches a range of games, and writes the atlas in results/."""
