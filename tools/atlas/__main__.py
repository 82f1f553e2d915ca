"""Solves and audits the atlas's games that have no row yet, and redraws its pages.

Each row is saved as soon as it is made, and a solve that was stopped goes on from its checkpoint.
"""

import argparse

from . import store
from .command import named_like, new_parser, run_main, solver_command
from .games import DIAGRAM_GAMES, SWEPT_GAMES, Engine, Game, Row, engine_of
from .measure import Sampling, Workshop
from .page import redraw


def parse_arguments() -> argparse.Namespace:
    parser = new_parser("tools.atlas", __doc__)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--only", default="*", metavar="GLOB", help="only the games named like '4x4-*'")
    add(
        "--add",
        type=Game.named,
        nargs="+",
        metavar="GAME",
        help="these games instead, named like 5x5-line5-keep5-after-place or 3x3-line3-total7-…",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--redo", action="store_true", help="also the games that have a row")
    add("--page-only", action="store_true", help="draw the pages from the rows as they stand")
    add = parser.add_argument
    add("--engine", type=Engine, choices=list(Engine), help="[default: the game's usual one]")
    add("--sample-above", type=int, metavar="N", help="only sample tables of over N positions")
    add("--sample", type=int, default=10_000_000, metavar="N", help="the values in such a sample")
    add("--compare", type=int, default=0, metavar="N", help="search N positions of each kind too")
    return parser.parse_args()


def games_to_do(arguments: argparse.Namespace, rows: dict[Game, Row]) -> list[Game]:
    known = list(dict.fromkeys([*SWEPT_GAMES, *DIAGRAM_GAMES, *rows]))
    named = arguments.add or named_like(arguments.only, known)
    if arguments.page_only:
        return []
    return [game for game in named if arguments.redo or game not in rows]


def usual_engine(game: Game, rows: dict[Game, Row]) -> Engine:
    if game in rows:
        return engine_of(rows[game])
    return Engine.DIAGRAM if game in DIAGRAM_GAMES else Engine.SWEEP


def main() -> None:
    arguments = parse_arguments()
    data = arguments.out / store.TABLES
    rows = store.load(data)
    try:
        if games := games_to_do(arguments, rows):
            sampling = Sampling(arguments.sample_above, arguments.sample, arguments.compare)
            workshop = Workshop(solver_command(arguments), arguments.work, sampling)
            for game in games:
                store.save(data, workshop.row(game, arguments.engine or usual_engine(game, rows)))
                workshop.clear(game)
    finally:
        redraw(arguments.out)


if __name__ == "__main__":
    run_main(main)
