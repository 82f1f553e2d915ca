"""A slow, plain solver of small games, which writes certificates for the checker's tests.

It follows the certificates' pages word for word, and shares no code with the checker.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from math import inf
from typing import NamedTuple

Queue = tuple[int, ...]


class Position(NamedTuple):
    mover: Queue = ()
    other: Queue = ()
    turn: str = "x"

    def __str__(self) -> str:
        x, o = (self.mover, self.other) if self.turn == "x" else (self.other, self.mover)
        return " ".join([*(",".join(map(str, side)) or "-" for side in (x, o)), self.turn])


class Fact(NamedTuple):
    kind: str
    position: Position
    plies: float
    cell: int

    def __str__(self) -> str:
        plies = "ever" if self.plies == inf else self.plies
        return f"{self.kind} {self.position} {plies} {self.cell}"


@dataclass(frozen=True)
class Game:
    width: int = 3
    height: int = 3
    line: int = 3
    keep: str = "keep 3"
    vanish: str = "after-place"
    cap: float = inf
    barred: tuple[Position, ...] = ()

    def __post_init__(self) -> None:
        for name in ("has_line", "moves"):
            object.__setattr__(self, name, cache(getattr(self, name)))

    @cached_property
    def is_ageless(self) -> bool:
        kind, count = self.keep.split()
        return count == "all" or (kind == "keep" and 2 * int(count) >= self.width * self.height)

    def has_line(self, marks: Queue) -> bool:
        points = {divmod(cell - 1, self.width) for cell in marks}
        return any(
            all((row + i * down, column + i * across) in points for i in range(self.line))
            for row, column in points
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        )

    def queue(self, marks: Queue) -> Queue:
        return tuple(sorted(marks)) if self.is_ageless else marks

    def core(self, p: Position) -> Position:
        if not self.is_ageless and self.keep == f"keep {len(p.mover)}":
            return Position(p.mover[1:], p.other, p.turn)
        if self.keep == f"keep-total {len(p.mover + p.other)}":
            return Position(p.mover, p.other[1:], p.turn)
        return p

    def moves(self, p: Position) -> dict[int, Position]:
        core = self.core(p)
        standing = core if self.vanish == "before-place" else p
        after = {}
        for cell in range(1, self.width * self.height + 1):
            if cell not in standing.mover + standing.other:
                wins_first = self.vanish == "after-check" and self.has_line((*p.mover, cell))
                kept = p if wins_first else core
                turn = "o" if p.turn == "x" else "x"
                after[cell] = Position(kept.other, self.queue((*kept.mover, cell)), turn)
        return after

    def lost(self, p: Position) -> bool:
        return self.has_line(p.other)

    def drawn(self, p: Position) -> bool:
        is_full = len(p.mover + p.other) == self.width * self.height
        return not self.lost(p) and (is_full or p in self.barred)

    def wins_at_once(self, p: Position) -> bool:
        return any(map(self.lost, self.moves(p).values()))

    def images(self, fact: Fact) -> list[Fact]:
        """Every fact that this one stands for."""
        if self.barred or self.cap != inf:
            return [fact]
        rows = [[r * self.width + c + 1 for c in range(self.width)] for r in range(self.height)]
        boards = [rows, rows[::-1]]
        boards += [[row[::-1] for row in board] for board in boards]
        if self.width == self.height:
            boards += [[list(column) for column in zip(*board, strict=True)] for board in boards]
        found = []
        for board in boards:
            image = [0, *(cell for row in board for cell in row)]
            mover = self.queue(tuple(image[cell] for cell in fact.position.mover))
            other = self.queue(tuple(image[cell] for cell in fact.position.other))
            for turn in "xo":
                turned = Position(mover, other, turn)
                found.append(Fact(fact.kind, turned, fact.plies, image[fact.cell]))
        return found

    def certificate(self, version: int, root: Position, value: str, body: list[str]) -> str:
        statements = [
            f"arrange-line certificate {version}",
            f"board {self.width}x{self.height}\nline {self.line}\n{self.keep}",
            f"vanish {self.vanish}\ncap {'none' if self.cap == inf else self.cap}",
            f"position {root}\nvalue {value}",
            *(f"barred {p}" for p in self.barred),
        ]
        return "\n".join([*statements, *body, "end\n"])


class Solution:
    """The values of all that play reaches from `root`, and the facts that prove them."""

    def __init__(self, game: Game, root: Position) -> None:
        self.game = game
        self.root = root
        # For each position after a move, the plies to a line: odd if the side to move makes it.
        self.plies: dict[Position, float] = {}
        parents: dict[Position, list[Position]] = {}
        pending = list(game.moves(root).values())
        while pending:
            p = pending.pop()
            if p not in self.plies:
                self.plies[p] = 0 if game.lost(p) else inf
                if not game.lost(p) and not game.drawn(p):
                    for child in game.moves(p).values():
                        parents.setdefault(child, []).append(p)
                        pending.append(child)
        settled = [p for p, plies in self.plies.items() if plies == 0]
        for child in settled:  # The list grows, in order of distance.
            for p in parents.get(child, []):
                replies = (self.plies[c] for c in game.moves(p).values())
                plies = self.plies[child]
                all_lose = all(n <= plies and n % 2 == 1 for n in replies)
                if self.plies[p] == inf and (plies % 2 == 0 or all_lose):
                    self.plies[p] = plies + 1
                    settled.append(p)

    def best(self, p: Position) -> int:
        def rank(cell: int) -> tuple[int, float]:
            n = self.plies[self.game.moves(p)[cell]]
            return (1, 0) if n == inf else (0, n) if n % 2 == 0 else (2, -n)

        return min(self.game.moves(p), key=rank)

    def move_value(self, cell: int) -> tuple[str, float]:
        """The result of a move from the root, and its plies. Those of a draw are the cap."""
        n = self.plies[self.game.moves(self.root)[cell]] + 1
        if n == inf or n > self.game.cap:
            return "draw", self.game.cap
        return "win" if n % 2 == 1 else "loss", n

    def value(self, cell: int | None = None) -> str:
        kind, n = self.move_value(cell or self.best(self.root))
        return kind if kind == "draw" else f"{kind} {n}"

    def after_replies(self, kind: str, c: Position, n: float) -> list[tuple[str, Position, float]]:
        if self.game.lost(c) or self.game.drawn(c):
            return []
        return [(kind, r, n) for r in self.game.moves(c).values() if not self.game.drawn(r)]

    def prove(
        self, needs: list[tuple[str, Position, float]], subject: Callable[[Position], Position]
    ) -> list[Fact]:
        """Facts that meet the needs and their own, each about the `subject` of a position."""
        game = self.game
        facts = []
        known: dict[tuple[str, Position], list[Fact]] = {}
        for kind, p, n in needs:  # The list grows.
            if (kind == "hold" and n < 2) or game.wins_at_once(p):
                continue
            if not any(covers(game, fact, p, n) for fact in known.get((kind, subject(p)), [])):
                cell = self.best(p)
                after = game.moves(p)[cell]
                fact = Fact(kind, subject(p), self.plies[after] + 1 if kind == "win" else n, cell)
                facts.append(fact)
                for image in game.images(fact):
                    known.setdefault((kind, image.position), []).append(image)
                needs += self.after_replies(kind, after, fact.plies - 2)
        return facts

    def outcome_facts(self) -> list[Fact]:
        """The facts of a certificate in format 2."""
        kind, n = self.move_value(self.best(self.root))
        replies = [r for r in self.game.moves(self.root).values() if not self.game.drawn(r)]
        needs = {
            "win": [("win", self.root, n)],
            "loss": [("win", r, n - 1) for r in replies],
            "draw": [("hold", self.root, n), *(("hold", r, n - 1) for r in replies)],
        }
        return self.prove(needs[kind], self.game.core)

    def format_2(self) -> str:
        facts = list(map(str, self.outcome_facts()))
        return self.game.certificate(2, self.root, self.value(), facts)

    def format_1(self) -> str:
        needs = []
        for cell, c in self.game.moves(self.root).items():
            kind, n = self.move_value(cell)
            if self.game.lost(c) or self.game.drawn(c):
                continue
            if kind == "win":
                needs += [("hold", c, n - 3), *self.after_replies("win", c, n - 2)]
            elif kind == "loss":
                needs += [("win", c, n - 1), *self.after_replies("hold", c, n - 4)]
            else:
                needs += [("hold", c, n - 1), *self.after_replies("hold", c, n - 2)]
        # A position may have one fact of each kind, so only its longest `hold` stays.
        facts = {}
        for fact in sorted(self.prove(needs, lambda p: p), key=lambda fact: fact.plies):
            facts[fact.kind, min(image.position for image in self.game.images(fact))] = fact
        moves = [f"move {cell} {self.value(cell)}" for cell in self.game.moves(self.root)]
        body = [*moves, *map(str, facts.values())]
        return self.game.certificate(1, self.root, self.value(), body)


def covers(game: Game, fact: Fact, p: Position, n: float) -> bool:
    """Whether a fact about the core of `p` meets a need of `n` plies there."""
    return fact.cell in game.moves(p) and (
        fact.plies <= n if fact.kind == "win" else fact.plies >= n
    )
