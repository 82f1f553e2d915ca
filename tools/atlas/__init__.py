"""Solves and audits a range of games, and writes results/atlas.jsonl and its page."""
