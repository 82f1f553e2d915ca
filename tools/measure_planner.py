"""Compares `prove --engine auto` with the best named engine on the atlas's games.

python3 tools/measure_planner.py [--binary FILE] [--seconds N] [--open-seconds N] [GAME...]

The ratio is the time of `auto`, less a second, over that of the quickest engine that gives the same
answer. Where the sweep fits, that answer is exact for every move. Elsewhere it is who wins.
"""

import argparse
import json
import subprocess
import time
from math import inf
from pathlib import Path

from atlas.command import PROJECT
from atlas.games import Game, Row
from atlas.store import Atlas

FREE_SECONDS = 1.0


def timed(command: list[str], most_seconds: float, wants_exact: bool) -> tuple[float, str]:
    """The seconds to an answer, which are infinite if none came, and the engine that gave it."""
    started = time.monotonic()
    try:
        done = subprocess.run(command, capture_output=True, timeout=most_seconds, check=False)
    except subprocess.TimeoutExpired:
        return inf, "none"
    seconds = time.monotonic() - started
    if done.returncode != 0:
        return inf, "none"
    answer = json.loads(done.stdout)
    if wants_exact and not all(map(is_exact, answer["moves"])):
        return inf, "none"
    return seconds, answer["engines"][-1]


def is_exact(move: Row) -> bool:
    return move["result"] == "draw" or move["plies"] is not None


def compare(binary: Path, game: Game, most_seconds: float) -> float:
    """Prints the game's row, and gives its ratio. That is 0 if no engine is quicker than `auto`."""
    solver = [str(binary), "--json", *game.flags]
    fits = json.loads(subprocess.check_output([*solver, "solve", "--dry-run"]))["fits"]
    prove = [*solver, "prove", *(["--all-moves"] if fits else [])]
    auto, chosen = timed(prove, most_seconds, fits)
    best, winner = inf, "none"
    # Nothing that takes longer than this could give a ratio over 1.
    patience = min(auto, most_seconds) - FREE_SECONDS
    for engine in ("diagram", "search", *(["retrograde"] if fits else [])):
        if patience > 0:
            rival = timed([*prove, "--engine", engine], min(patience, best), fits)
            best, winner = min((best, winner), rival)
    ratio = 0.0 if best == inf else (auto - FREE_SECONDS) / best
    print(
        f"{game.name:36} {auto:6.2f} {chosen:10} {best:6.2f} {winner:10} {ratio:5.2f}", flush=True
    )
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("games", nargs="*", type=Game.named, help="such as 5x5-line4-keep4-after-place")
    add("--binary", type=Path, default=PROJECT / "target/release/arrange-line")
    add("--seconds", type=float, default=60, help="for each run")
    add("--open-seconds", type=float, default=60, help="the same, where the atlas has no answer")
    arguments = parser.parse_args()
    atlas = Atlas.read(PROJECT / "results")
    open_games = atlas.open_games
    print(f"{'game':36} {'auto':>6} {'by':10} {'best':>6} {'by':10} ratio")
    ratios = {}
    for game in arguments.games or atlas.tables | atlas.searches:
        seconds = arguments.open_seconds if game in open_games else arguments.seconds
        ratios[game.name] = compare(arguments.binary, game, seconds)
    worst = max(ratios, key=lambda name: ratios[name])
    print(f"The worst ratio is {ratios[worst]:.2f}, on {worst}.")


if __name__ == "__main__":
    main()
