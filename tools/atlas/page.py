"""The atlas's page, in Markdown."""

from itertools import groupby

from . import words
from .advice import advice
from .games import VANISH_RULES, Game, Row, full_positions

INTRODUCTION = """\
# The atlas of vanishing games

{count} games, each solved exactly. Distances are in plies, and X starts. The counts and the longest
wins are over the *full* positions, in which both sides hold all their marks and neither has a line.
The [rules](../docs/rules.md) explain the three ways in which a mark can vanish.
"""

METHOD = """\
## Method

`python3 -m tools.atlas` makes this page and [atlas.jsonl](atlas.jsonl), where a row is a game's
`solve --json` report with its table's size and SHA-256 and how it was audited. {audits}

Run it again to resume after a stop; delete `target/atlas` to start afresh. `--only '4x4-*'` redoes
some games, and `--sample-above N` only samples the tables of over N positions. The largest game
needs the memory that `solve --dry-run` reports for it. No table is kept.
"""


def page(rows: list[Row]) -> str:
    families = [(name, list(group)) for name, group in groupby(rows, lambda r: Game.of(r).family)]
    sampled = [Game.of(row).family for row in rows if row["audit"]["method"] != "full"]
    audits = "\nEvery table was audited in full" + (
        f", except for these, which were only sampled: {'; '.join(sampled)}." if sampled else "."
    )
    lines = [INTRODUCTION.format(count=len(rows)), "## Who wins", ""]
    lines.append("| Game | Positions | " + " | ".join(f"`{rule}`" for rule in VANISH_RULES) + " |")
    lines.append("|---|--:|---|---|---|")
    lines += [_summary(name, group) for name, group in families]
    lines += ["", "## For game designers", "", *advice(rows), ""]
    for name, group in families:
        lines += [f"## {name}", "", *map(_entry, group)]
    return "\n".join([*lines, METHOD.format(audits=audits).replace(" \n", "\n")])


def _summary(name: str, rows: list[Row]) -> str:
    verdicts = {Game.of(row).vanish: words.verdict(row) for row in rows}
    anchor = name.replace("×", "").replace(",", "").replace(" ", "-")
    cells = [f"[{name}](#{anchor})", f"{full_positions(rows[0]):,}"]
    return "| " + " | ".join(cells + [verdicts.get(rule, "") for rule in VANISH_RULES]) + " |"


def _entry(row: Row) -> str:
    game = Game.of(row)
    won, lost, drawn = (words.share(row, result) for result in ("win", "loss", "draw"))
    longest = f" A longest win: `{words.example(row)}`." if row["longest_win"] else ""
    return (
        f"**`{game.vanish}`: {words.verdict(row)}.** The side to move wins {won} of the positions, "
        f"loses {lost} and draws {drawn}.{longest} The table takes "
        f"{words.size(row['table']['bytes'])}, and the audit checked {words.audit(row)}.\n\n"
        f"![First moves, positions by distance and a longest win](atlas/{game.name}.svg)\n"
    )
