"""Asks the search who wins each game that has no table, or how fast, and redraws the pages.

Each entry is saved as soon as it is made. A later run tries a game again only if it allows more
than the last try did.
"""

import argparse
import sys
from fnmatch import fnmatch

from . import store
from .command import new_parser, run_main, solver_command
from .games import LARGE_GAMES, VANISH_RULES, Game, Row
from .page import redraw
from .proofs import Distance, Limits, Prover
from .status import FAULTS, Status, is_settled
from .words import search_verdict


def parse_arguments() -> argparse.Namespace:
    parser = new_parser("tools.atlas.search", __doc__)
    add = parser.add_argument
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="for each game [10]")
    add("--most-facts", type=int, default=2_000_000, metavar="N", help="to check [2000000]")
    add("--shortest", action="store_true", help="bound the distances of the wins instead")
    add("--redo", action="store_true", help="try the games again, whatever their last limits")
    add = parser.add_argument_group("which games [default: all]").add_argument
    add("--board", nargs="+", metavar="WxH")
    add("--line", nargs="+", type=int, metavar="K")
    add("--keep", nargs="+", type=int, metavar="Q")
    add("--vanish", nargs="+", choices=VANISH_RULES)
    add("--only", default="*", metavar="GLOB", help="those named like '8x?-line4-*'")
    return parser.parse_args()


def is_selected(game: Game, arguments: argparse.Namespace) -> bool:
    filters = {field: getattr(arguments, field) for field in ("board", "line", "keep", "vanish")}
    passes = (not wanted or getattr(game, field) in wanted for field, wanted in filters.items())
    return all(passes) and fnmatch(game.name, arguments.only)


def is_worth_a_try(entry: Row | None, limits: Limits, redo: bool) -> bool:
    if entry is None:
        return True
    if is_settled(entry):
        return False
    if redo or entry["status"] in FAULTS:
        return True
    if entry["status"] == Status.TOO_MANY_FACTS:
        return bool(entry["certificate"]["facts"] <= limits.most_facts)
    return bool(limits.seconds > entry["time_limit"])


def is_worth_shortening(entry: Row | None, limits: Limits, redo: bool) -> bool:
    if not (entry and is_settled(entry) and entry["winner"]) or Distance.of(entry).is_exact:
        return False
    return redo or bool(limits.seconds > entry.get("shortest", {}).get("time_limit", 0))


def main() -> None:
    arguments = parse_arguments()
    limits = Limits(seconds=arguments.time_limit, most_facts=arguments.most_facts)
    selected = [game for game in LARGE_GAMES if is_selected(game, arguments)]
    if not selected:
        sys.exit("none of the searched games passes these filters")
    data = arguments.out / store.SEARCHES
    tables = store.load(arguments.out / store.TABLES)
    entries = store.load(data)
    games = [game for game in selected if game not in tables]
    is_due = is_worth_shortening if arguments.shortest else is_worth_a_try
    games = [game for game in games if is_due(entries.get(game), limits, arguments.redo)]
    faults = []
    try:
        prover = Prover(solver_command(arguments), arguments.work, limits)
        for number, game in enumerate(games, 1):
            entry = prover.shortened(entries[game]) if arguments.shortest else prover.entry(game)
            # A fault in a second search does not undo the certificate of the first.
            if is_settled(entry) or not arguments.shortest:
                store.save(data, entry)
            outcome = search_verdict(entry) if is_settled(entry) else entry["status"]
            print(f"{number}/{len(games)} {game.name}: {outcome}", file=sys.stderr)
            if entry["status"] in FAULTS:
                faults.append(f"{game.name}: {entry['status']}: {entry['reason']}")
    finally:
        redraw(arguments.out)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    run_main(main)
