#!/usr/bin/env python3
"""Check a certificate by docs/certificate-format.md, sharing nothing with the solver.

Exit status: 0 if it is sound, 1 if it is unsound, 2 if it is unreadable or malformed.
"""

import re
import signal
import sys
from functools import cache
from math import inf
from typing import NamedTuple

MAX_BYTES, MAX_CELLS = 256 << 20, 1024
NUM, SIZE = "[0-9]{1,20}", "[1-9][0-9]{0,19}"
CELLS = f"(?:-|{NUM}(?:,{NUM})*)"
POSITION, VALUE = f"({CELLS} {CELLS} [xo])", f"(draw|(?:win|loss) {NUM})"
HEADER = (
    f"arrange-line certificate 1\nboard ({SIZE})x({SIZE})\nline ({SIZE})\nkeep ({SIZE}|all)\n"
    f"vanish (after-place|before-place|after-check)\ncap ({NUM}|none)\n"
    f"position {POSITION}\nvalue {VALUE}"
)
Marks = tuple[int, ...]  # Cells counted from 0, oldest first.


class Position(NamedTuple):
    mover: Marks
    other: Marks
    x_to_move: bool


class UnsoundError(Exception):
    """The certificate is well formed, but does not prove its claim."""


def require(condition: bool, reason: str, error: type[Exception] = UnsoundError) -> None:
    if not condition:
        raise error(reason)


def plies(word: str) -> float:
    return inf if word in ("ever", "none") else int(word)


class Game:
    """The rules. A position is lost when `other` has a line."""

    def __init__(self, w: int, h: int, k: int, keep: str, vanish: str) -> None:
        require(w * h <= MAX_CELLS, f"the board has more than {MAX_CELLS} cells", ValueError)
        self.size, self.vanish = w * h, vanish
        self.keep = inf if keep == "all" or 2 * int(keep) >= w * h else int(keep)
        grid = [(x, y) for y in range(h) for x in range(w)]
        lines = [
            {(y + i * dy) * w + x + i * dx for i in range(k)}
            for x, y in grid
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
            if x + (k - 1) * dx < w and 0 <= y + (k - 1) * dy < h
        ]
        self.has_line = cache(lambda marks: any(map(set(marks).issuperset, lines)))
        images = [grid, [(w - 1 - x, y) for x, y in grid]]
        images += [[(x, h - 1 - y) for x, y in image] for image in images]
        images += [[(y, x) for x, y in image] for image in images if w == h]
        self.symmetries = [[y * w + x for x, y in image] for image in images]

    def marks(self, cells: list[int]) -> Marks:
        return tuple(sorted(cells) if self.keep == inf else cells)

    def position(self, text: str) -> Position:
        *sides, turn = text.split()
        x, o = (self.marks([int(c) - 1 for c in s.split(",") if c != "-"]) for s in sides)
        mover, other = (x, o) if turn == "x" else (o, x)
        just_won = self.vanish == "after-check" and self.has_line(other)
        possible = (
            len({c for c in x + o if 0 <= c < self.size}) == len(x + o)
            and len(other) - len(mover) in (0, 1)
            and len(mover) <= self.keep
            and len(other) <= self.keep + just_won
            and not self.has_line(mover)
        )
        require(possible, f"position {text} is not possible", ValueError)
        return Position(mover, other, turn == "x")

    def moves(self, p: Position) -> dict[int, Position]:
        """Map each legal cell, counted from 1, to the position after it."""
        at_limit = len(p.mover) == self.keep
        kept = p.mover[1:] if at_limit and self.vanish == "before-place" else p.mover
        after = {}
        for cell in set(range(self.size)).difference(kept, p.other):
            marks = self.marks([*kept, cell])
            just_won = self.vanish == "after-check" and self.has_line(marks)
            if len(marks) > self.keep and not just_won:
                marks = marks[1:]
            after[cell + 1] = Position(p.other, marks, not p.x_to_move)
        return after

    def fold(self, p: Position) -> Position:
        return min(
            Position(self.marks([s[c] for c in p.mover]), self.marks([s[c] for c in p.other]), True)
            for s in self.symmetries
        )


class Certificate:
    """A parsed certificate. The predicates bear the names that the specification gives them."""

    def __init__(self, text: str) -> None:
        words = (re.findall(r"[^ \t\r]+", line.partition("#")[0]) for line in text.split("\n"))
        lines = [" ".join(line) for line in words if line]
        if not (header := re.fullmatch(HEADER, "\n".join(lines[:8]))):
            raise ValueError("the first eight statements are not a version 1 header")
        require(lines[-1] == "end", "the last statement is not `end`", ValueError)
        w, h, k, keep, vanish, cap, root, self.value = header.groups()
        self.game = game = Game(int(w), int(h), int(k), keep, vanish)
        self.cap, self.root, self.subject = plies(cap), game.position(root), ", ".join(lines[1:7])
        self.barred: set[Position] = set()
        self.claims: list[tuple[int, str]] = []
        self.facts: list[tuple[str, str, Position, float, int]] = []
        for line in lines[8:-1]:
            if m := re.fullmatch(f"move ({NUM}) {VALUE}", line):
                self.claims.append((int(m[1]), m[2]))
            elif m := re.fullmatch(f"barred {POSITION}", line):
                self.barred.add(game.position(m[1]))
            elif m := re.fullmatch(f"(win|hold) {POSITION} ({NUM}|ever) ({NUM})", line):
                # An unbounded win could justify itself by going round a cycle.
                require((m[1], m[3]) != ("win", "ever"), f"`{line}` has no bound", ValueError)
                self.facts.append((line, m[1], game.position(m[2]), plies(m[3]), int(m[4])))
            else:
                raise ValueError(f"cannot parse {line[:80]!a}")
        self.key = game.fold if self.cap == inf and not self.barred else lambda p: p
        self.bounds: dict[tuple[str, Position], float] = {}
        for line, kind, p, n, _ in self.facts:
            key = kind, self.key(p)
            require(key not in self.bounds, f"`{line}` repeats a position", ValueError)
            self.bounds[key] = n

    def lost(self, p: Position) -> bool:
        return self.game.has_line(p.other)

    def drawn(self, p: Position) -> bool:
        return not self.lost(p) and (p in self.barred or len(p.mover + p.other) == self.game.size)

    def live(self, p: Position) -> bool:
        return not self.lost(p) and not self.drawn(p)

    def makes_line(self, p: Position) -> bool:
        return any(map(self.lost, self.game.moves(p).values()))

    def wins(self, p: Position, n: float) -> bool:
        return self.bounds.get(("win", self.key(p)), inf) <= n or self.makes_line(p)

    def holds(self, p: Position, n: float) -> bool:
        return n < 2 or self.bounds.get(("hold", self.key(p)), 0) >= n or self.makes_line(p)

    def move_wins(self, c: Position, n: float) -> bool:
        if not self.live(c):
            return self.lost(c) and n >= 1
        replies = self.game.moves(c).values()
        return n >= 3 and all(self.live(r) and self.wins(r, n - 2) for r in replies)

    def move_holds(self, c: Position, n: float) -> bool:
        if n < 2 or not self.live(c):
            return True
        replies = self.game.moves(c).values()
        return all(self.drawn(r) or (not self.lost(r) and self.holds(r, n - 2)) for r in replies)

    def has_value(self, c: Position, value: str) -> bool:
        if value == "draw":
            if not self.live(c):
                return self.drawn(c)
            return self.holds(c, self.cap - 1) and self.move_holds(c, self.cap)
        kind, n = value.split()[0], int(value.split()[1])
        if (kind, n) == ("win", 1):
            return self.lost(c)
        if not (2 <= n <= self.cap and self.live(c)):
            return False
        if kind == "win":
            return n % 2 == 1 and self.move_wins(c, n) and self.holds(c, n - 3)
        return n % 2 == 0 and self.wins(c, n - 1) and self.move_holds(c, n - 2)

    def check(self) -> None:
        for line, kind, p, n, cell in self.facts:
            moves = self.game.moves(p)
            require(not self.lost(p) and cell in moves, f"`{line}` is not a legal move")
            follows = self.move_wins if kind == "win" else self.move_holds
            require(follows(moves[cell], n), f"`{line}` does not follow from the facts")
        moves = self.game.moves(self.root)
        require(bool(moves) and not self.lost(self.root) and self.cap > 0, "the game is over")
        cells = sorted(cell for cell, _ in self.claims)
        require(cells == sorted(moves), "there is not exactly one `move` line for each legal move")
        for cell, value in self.claims:
            require(self.has_value(moves[cell], value), f"`move {cell} {value}` is not proved")
        best = max((value for _, value in self.claims), key=rank)
        require(rank(best) == rank(self.value), f"the best move is {best}, not {self.value}")


def rank(value: str) -> tuple[int, int]:
    kind, _, n = value.partition(" ")
    return (0, 0) if kind == "draw" else (1, -int(n)) if kind == "win" else (-1, int(n))


def main(args: list[str]) -> int:
    try:
        require(len(args) == 1, "usage: check_certificate.py FILE", ValueError)
        with open(args[0], "rb") as file:
            data = file.read(MAX_BYTES + 1)
        require(len(data) <= MAX_BYTES, "the file is larger than 256 MB", ValueError)
        proof = Certificate(data.decode("utf-8"))
        proof.check()
    except UnsoundError as error:
        print(f"unsound: {error}", file=sys.stderr)
        return 1
    except (OSError, ValueError, MemoryError) as error:
        print(f"error: {str(error) or 'out of memory'}", file=sys.stderr)
        return 2
    print(f"proved: {proof.value} for the side to move, by {len(proof.facts)} facts")
    print(f"given: {proof.subject}, {len(proof.barred)} barred")
    print("moves:", ", ".join(f"{cell} {value}" for cell, value in sorted(proof.claims)))
    return 0


if __name__ == "__main__":
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # No traceback under `| head`.
    sys.exit(main(sys.argv[1:]))
