#!/usr/bin/env python3
"""Check a certificate by docs/certificate-format.md, sharing nothing with the solver."""

import re
import sys
from functools import cache
from math import inf
from pathlib import Path

Marks = tuple[int, ...]  # Cells counted from 1, oldest first.
Position = tuple[Marks, Marks, bool]  # The mover's marks, the other side's, and whether X moves.
POSITION, VALUE = r"(?:(?:-|\d+(?:,\d+)*) ){2}[xo]", r"(draw|win \d+|loss \d+)"
HEADER = (
    r"arrange-line certificate 1\nboard (\d+)x(\d+)\nline (\d+)\nkeep (\d+|all)\nvanish "
    rf"(after-place|before-place|after-check)\ncap (\d+|none)\nposition ({POSITION})\nvalue {VALUE}"
)
BODY = rf"move \d+ {VALUE}|barred {POSITION}|(win {POSITION} \d+|hold {POSITION} (\d+|ever)) \d+"


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise ValueError(reason)


def check(statements: list[str]) -> None:
    if not (header := re.fullmatch(HEADER, "\n".join(statements[:8]), re.ASCII)):
        raise ValueError("the first eight statements are not a version 1 header")
    require(statements[-1] == "end", "the last statement is not `end`")
    for text in statements[8:-1]:
        require(bool(re.fullmatch(BODY, text, re.ASCII)), f"cannot parse {text[:80]!a}")
    body = [text.split() for text in statements[8:-1]]
    w, h, k, vanish = int(header[1]), int(header[2]), int(header[3]), header[5]
    keep = inf if header[4] == "all" or 2 * int(header[4]) >= w * h else int(header[4])
    cap = inf if header[6] == "none" else int(header[6])
    require(min(w, h, k, keep) >= 1 and w * h <= 64, "a size is 0, or there are over 64 cells")
    folded = cap == inf and not any(words[0] == "barred" for words in body)

    grid = [(x, y) for y in range(h) for x in range(w)]
    steps, length = ((1, 0), (0, 1), (1, 1), (1, -1)), min(k, 65)  # 65 already fits no board.
    runs = [{(x + i * a, y + i * b) for i in range(length)} for x, y in grid for a, b in steps]
    lines = [{y * w + x + 1 for x, y in run} for run in runs if run.issubset(grid)]
    images = [grid, [(w - 1 - x, y) for x, y in grid]]
    images += [[(x, h - 1 - y) for x, y in image] for image in images]
    images += [[(y, x) for x, y in image] for image in images if w == h]

    def key(p: Position) -> object:  # Equal for positions that count as the same.
        views = [[[image[c - 1] for c in side] for side in p[:2]] for image in images]
        forms = [tuple(tuple(sorted(s) if keep == inf else s) for s in view) for view in views]
        return min(forms) if folded else (forms[0], p[2])

    @cache
    def has_line(marks: Marks) -> bool:
        return any(map(set(marks).issuperset, lines))

    def position(words: list[str]) -> Position:
        x, o = (tuple(int(c) for c in side.split(",") if c != "-") for side in words[:2])
        mover, other = (x, o) if words[2] == "x" else (o, x)
        limit = keep + 1 if vanish == "after-check" and has_line(other) else keep
        distinct = len({c for c in x + o if 1 <= c <= w * h}) == len(x + o)
        counts = len(other) - len(mover) in (0, 1) and len(mover) <= keep and len(other) <= limit
        require(distinct and counts and not has_line(mover), f"`{' '.join(words)}` is not possible")
        return mover, other, words[2] == "x"

    def moves(p: Position) -> dict[int, Position]:  # Each legal cell and the position after it.
        mover, other, x_moves = p
        kept = mover[1:] if len(mover) == keep else mover
        taken = other + (kept if vanish == "before-place" else mover)
        after = {}
        for cell in set(range(1, w * h + 1)).difference(taken):
            stays = vanish == "after-check" and has_line((*mover, cell))
            after[cell] = other, (*(mover if stays else kept), cell), not x_moves
        return {} if lost(p) else after

    def lost(p: Position) -> bool:
        return has_line(p[1])

    def drawn(p: Position) -> bool:
        return not lost(p) and (key(p) in barred or len(p[0] + p[1]) == w * h)

    def wins(p: Position, n: float) -> bool:
        return facts.get(("win", key(p)), inf) <= n or any(map(lost, moves(p).values()))

    def holds(p: Position, n: float) -> bool:
        return n < 2 or facts.get(("hold", key(p)), 0) >= n or any(map(lost, moves(p).values()))

    def move_wins(c: Position, n: float) -> bool:
        answered = (not lost(r) and not drawn(r) and wins(r, n - 2) for r in moves(c).values())
        return n >= 1 if lost(c) else n >= 3 and not drawn(c) and all(answered)

    def move_holds(c: Position, n: float) -> bool:
        answered = (drawn(r) or (not lost(r) and holds(r, n - 2)) for r in moves(c).values())
        return n < 2 or lost(c) or drawn(c) or all(answered)

    def has_value(c: Position, kind: str, n: int) -> bool:
        if lost(c) or drawn(c):
            return (kind, n) == ("win", 1) if lost(c) else kind == "draw"
        if kind == "win":
            return n % 2 == 1 and 3 <= n <= cap and move_wins(c, n) and holds(c, n - 3)
        if kind == "loss":
            return n % 2 == 0 and 2 <= n <= cap and wins(c, n - 1) and move_holds(c, n - 2)
        return holds(c, cap - 1) and move_holds(c, cap)

    barred = {key(position(words[1:])) for words in body if words[0] == "barred"}
    stated = [words for words in body if words[0] in ("win", "hold")]
    facts = {(s[0], key(position(s[1:4]))): inf if s[4] == "ever" else int(s[4]) for s in stated}
    require(len(facts) == len(stated), "a fact repeats a position")
    for words in stated:
        kind, p, cell = words[0], position(words[1:4]), int(words[5])
        follows = move_wins if kind == "win" else move_holds
        sound = cell in moves(p) and follows(moves(p)[cell], facts[kind, key(p)])
        require(sound, f"`{' '.join(words)}` does not follow from the rules and the facts")

    first = moves(position(header[7].split()))
    claims = [(int(s[1]), s[2], int(s[3]) if s[3:] else 0) for s in body if s[0] == "move"]
    require(bool(first) and cap > 0, "the game is over")
    require(sorted(c[0] for c in claims) == sorted(first), "not exactly one `move` per legal move")
    ranked = []
    for cell, kind, n in claims:
        value = kind if kind == "draw" else f"{kind} {n}"
        require(has_value(first[cell], kind, n), f"`move {cell} {value}` is not proved")
        ranked.append(({"win": (0, n), "draw": (1, 0), "loss": (2, -n)}[kind], value))
    best = min(ranked)[1]
    require(best == header[8], f"the best move is {best}, not {header[8]}")
    print(f"proved: {best} for the side to move, by {len(facts)} facts")
    print(f"given: {', '.join(statements[1:7])}, {len(barred)} barred")
    print("moves:", ", ".join(" ".join(words[1:]) for words in body if words[0] == "move"))


try:
    require(len(sys.argv) == 2, "usage: check_certificate.py FILE")
    rows = Path(sys.argv[1]).read_bytes().decode("utf-8-sig").split("\n")
    check([" ".join(words) for row in rows if (words := row.partition("#")[0].split())])
except (OSError, ValueError, MemoryError) as error:
    sys.exit(f"rejected: {str(error) or 'out of memory'}")
