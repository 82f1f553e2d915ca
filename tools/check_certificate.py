#!/usr/bin/env python3
"""Check a certificate by docs/certificate-format*.md, sharing nothing with the solver.

This is one file that needs only Python 3.10 or later, so that it can be copied anywhere. Its three
parts are the rules of the game, the check of format 1, and the check of format 2.

The exit status is 0 for a sound proof, 1 for a rejected one, and 2 if the check could not be made.
"""

import marshal
import os
import re
import signal
import sys
import tempfile
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from math import inf
from pathlib import Path
from typing import Generic, TextIO, TypeVar

REJECTED = 1
NOT_CHECKED = 2

# An older Python would fail further down, with the status of a rejected proof.
if __name__ == "__main__" and sys.hexversion < 0x030A0000:
    print("not checked: this needs Python 3.10 or later", file=sys.stderr)
    sys.exit(NOT_CHECKED)

POSITION = r"(?:(?:-|\d+(?:,\d+)*) ){2}[xo]"
VALUE = r"(?:draw|win \d+|loss \d+)"
HEADER = (
    r"board (?P<width>\d+)x(?P<height>\d+)\nline (?P<line>\d+)\n"
    r"(?:keep (?P<keep>\d+|all)|keep-total (?P<total>\d+))\n"
    r"vanish (?P<vanish>after-place|before-place|after-check)\ncap (?P<cap>\d+|none)\n"
    rf"position (?P<position>{POSITION})\nvalue (?P<value>{VALUE})"
)
BARRED = f"barred {POSITION}"
FACT = rf"(?:win {POSITION} \d+|hold {POSITION} (?:\d+|ever)) \d+"


def require(condition: object, reason: str) -> None:
    if not condition:
        raise ValueError(reason)


def unparsable(statement: str) -> ValueError:
    return ValueError(f"cannot parse {statement[:80]!a}")


def unproved(statement: str) -> ValueError:
    return ValueError(f"`{statement}` does not follow from the rules and the facts")


# Part 1: the rules of the game.

# The cells of both sides' marks, counted from 1, in the order of play. The sides alternate, so the
# last mark is the opponent's and the one before it is the mover's. Under either kind of limit, the
# mark that vanishes is the first.
Marks = bytes
MOVER = slice(-2, None, -2)
OPPONENT = slice(-1, None, -2)
Position = tuple[Marks, bool]  # The marks, and whether X is to move.
Cells = int  # A set of cells, with bit N set for cell N.
Symmetry = bytes  # The image of each cell, as a table for `bytes.translate`.
BITS = [1 << cell for cell in range(256)]


def cells_of(marks: Marks) -> Cells:
    cells = 0
    for cell in marks:
        cells |= BITS[cell]
    return cells


@lru_cache(maxsize=1 << 14)
def members(cells: Cells) -> bytes:
    return bytes([cell for cell in range(1, cells.bit_length()) if cells & BITS[cell]])


def lines_of(width: int, height: int, length: int) -> list[Cells]:
    return [
        sum(BITS[(y + i * down) * width + x + i * across + 1] for i in range(length))
        for y in range(height)
        for x in range(width)
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if 0 <= x + (length - 1) * across < width and y + (length - 1) * down < height
    ]


def symmetries_of(width: int, height: int) -> list[Symmetry]:
    grid = [(x, y) for y in range(height) for x in range(width)]
    images = [grid, [(width - 1 - x, y) for x, y in grid]]
    images += [[(x, height - 1 - y) for x, y in image] for image in images]
    images += [[(y, x) for x, y in image] for image in images if width == height]
    tables = (bytes([0, *(y * width + x + 1 for x, y in image)]) for image in images)
    return [table.ljust(256, b"\0") for table in tables]


class Game:
    """The question that a certificate asks: the rules, the cap and the barred positions."""

    def __init__(self, header: re.Match[str], barred: list[str]) -> None:
        width = int(header["width"])
        height = int(header["height"])
        self.size = width * height
        self.line = int(header["line"])
        self.oldest_blocks = header["vanish"] != "before-place"
        self.oldest_counts = header["vanish"] == "after-check"
        self.cap = inf if header["cap"] == "none" else int(header["cap"])
        self.limit = inf  # The most marks that the board holds.
        if header["total"]:
            self.limit = int(header["total"])
            valid = self.limit % 2 == 1 and self.limit < self.size
            require(valid, "`keep-total` is not odd and less than the number of cells")
        elif header["keep"] != "all" and 2 * int(header["keep"]) < self.size:
            self.limit = 2 * int(header["keep"])
        sizes_fit = min(width, height, self.line, self.limit) >= 1 and self.size <= 64
        require(sizes_fit, "a size is 0, or there are over 64 cells")
        self.board = cells_of(bytes(range(1, self.size + 1)))

        # A line is looked for among this many marks at most, and the mover has every other one.
        looked_at = min(self.size, self.limit + self.oldest_counts)
        self.lineless = self.line > min(max(width, height), (looked_at + 1) // 2)
        self.lines = lines_of(width, height, self.line)
        # A side's marks in all the lines are counted at once, in a number with a byte for each
        # line. A byte starts so high that its top bit is set when one mark at most is missing.
        ones = int.from_bytes(bytes([1] * len(self.lines)), "little")
        self.start_counts = ones * (128 - (self.line - 1))
        self.top_bits = ones * 128
        self.counts_of_cell = [
            int.from_bytes(bytes(line >> cell & 1 for line in self.lines), "little")
            for cell in range(self.size + 1)
        ]

        self.folded = self.cap == inf and not barred
        self.symmetries = symmetries_of(width, height)[: None if self.folded else 1]
        # For each cell, the symmetries that take it to its least image.
        self.lowering = [
            [s for s in self.symmetries if s[cell] == min(t[cell] for t in self.symmetries)]
            for cell in range(self.size + 1)
        ]
        self.barred = {self.fold(*self.position(*text.split()[1:]))[0] for text in barred}

    def completing(self, side: Marks) -> Cells:
        """The other cells that would give a side a line, and the cells of any line that it has."""
        counts = self.start_counts
        for cell in side:
            counts += self.counts_of_cell[cell]
        nearly_whole = counts & self.top_bits
        found = 0
        while nearly_whole:
            bit = nearly_whole.bit_length() - 1
            nearly_whole ^= 1 << bit
            line = self.lines[bit // 8]
            found |= (line & ~cells_of(side)) or line
        return found

    def has_line(self, side: Marks) -> bool:
        return len(side) >= self.line and self.completing(side) & cells_of(side) != 0

    def position(self, x: str, o: str, turn: str) -> Position:
        """Read a position that has the right form, and require that it is possible."""
        mover, opponent = (x, o) if turn == "x" else (o, x)
        own = mover.split(",") if mover != "-" else []
        other = opponent.split(",") if opponent != "-" else []
        if len(other) - len(own) in (0, 1):
            words = own + other
            words[MOVER] = own[::-1]
            words[OPPONENT] = other[::-1]
            numbers = list(map(int, words))
            if not numbers or (min(numbers) >= 1 and max(numbers) <= self.size):
                marks = bytes(numbers)
                fits = len(marks) <= self.limit or (
                    len(marks) == self.limit + self.oldest_counts and self.has_line(marks[OPPONENT])
                )
                if fits and len(set(marks)) == len(marks) and not self.has_line(marks[MOVER]):
                    return marks, turn == "x"
        raise ValueError(f"`{x} {o} {turn}` is not possible")

    def fold(self, marks: Marks, x_moves: bool) -> tuple[bytes, list[Symmetry]]:
        """A key that equivalent positions share, and each symmetry that turns this one into it."""
        if self.limit == inf:  # Ages mean nothing.
            symmetries = self.symmetries
            turned = map(marks.translate, symmetries)
            images = [bytes(sorted(t[MOVER]) + sorted(t[OPPONENT])) for t in turned]
        else:  # The least image has the least first cell, which most often settles it.
            symmetries = self.lowering[marks[0] if marks else 0]
            if len(symmetries) == 1 and self.folded:
                return marks.translate(symmetries[0]), symmetries
            images = list(map(marks.translate, symmetries))
        least = min(images)
        if not self.folded:
            return least + (b"x" if x_moves else b"o"), symmetries
        return least, [symmetries[i] for i, image in enumerate(images) if image == least]

    def core(self, marks: Marks) -> Marks:
        return marks[1:] if len(marks) == self.limit else marks

    def legal(self, marks: Marks) -> Cells:
        return self.board & ~cells_of(marks if self.oldest_blocks else self.core(marks))

    def completing_for_mover(self, marks: Marks) -> Cells:
        """The cells that make a line for the mover, if they are legal."""
        return self.completing((marks if self.oldest_counts else self.core(marks))[MOVER])

    def is_drawn(self, marks: Marks, x_moves: bool) -> bool:
        """Whether the game is drawn after a move that made no line."""
        if len(marks) == self.size:
            return True
        return bool(self.barred) and self.fold(marks, x_moves)[0] in self.barred


# Part 2: format 1, which proves exact values. The names are those of its page.


def check_format_1(header: re.Match[str], statements: list[str]) -> list[str]:
    require(statements[-1:] == ["end"], "the last statement is not `end`")
    for text in statements[:-1]:
        if not re.fullmatch(rf"move \d+ {VALUE}|{BARRED}|{FACT}", text, re.ASCII):
            raise unparsable(text)
    body = [text.split() for text in statements[:-1]]
    game = Game(header, [text for text in statements if text.startswith("barred")])
    cap = game.cap

    def key(p: Position) -> bytes:
        return game.fold(*p)[0]

    def lost(p: Position) -> bool:
        return game.has_line(p[0][OPPONENT])

    def drawn(p: Position) -> bool:
        return not lost(p) and game.is_drawn(*p)

    def moves(p: Position) -> dict[int, Position]:  # Each legal cell and the position after it.
        marks, x_moves = p
        after = {}
        for cell in members(0 if lost(p) else game.legal(marks)):
            stays = game.oldest_counts and game.has_line(marks[MOVER] + bytes([cell]))
            after[cell] = (marks if stays else game.core(marks)) + bytes([cell]), not x_moves
        return after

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

    stated = [(words, game.position(*words[1:4])) for words in body if words[0] in ("win", "hold")]
    facts = {(s[0], key(p)): inf if s[4] == "ever" else int(s[4]) for s, p in stated}
    require(len(facts) == len(stated), "a fact repeats a position")
    for words, p in stated:
        follows = move_wins if words[0] == "win" else move_holds
        after = moves(p).get(int(words[5]))
        if not (after and follows(after, facts[words[0], key(p)])):
            raise unproved(" ".join(words))

    first = moves(game.position(*header["position"].split()))
    claims = [(int(s[1]), s[2], int(s[3]) if s[3:] else 0) for s in body if s[0] == "move"]
    require(first and cap > 0, "the game is over")
    require(sorted(c[0] for c in claims) == sorted(first), "not exactly one `move` per legal move")
    ranked = []
    for cell, kind, n in claims:
        value = kind if kind == "draw" else f"{kind} {n}"
        require(has_value(first[cell], kind, n), f"`move {cell} {value}` is not proved")
        ranked.append(({"win": (0, n), "draw": (1, 0), "loss": (2, -n)}[kind], value))
    best = min(ranked)[1]
    require(best == header["value"], f"the best move is {best}, not {header['value']}")
    listed = ", ".join(" ".join(words[1:]) for words in body if words[0] == "move")
    return [*report(header, game, best, len(facts)), f"moves: {listed}"]


# Part 3: format 2, which proves the outcome alone, and may be far larger than memory.

MOST_FACTS = 200_000_000
MOST_BARRED = 10_000
MOST_PLIES = 65_534
LONGEST_LINE = 1_000
GROUPS = 512  # At the limit of facts, one group's facts take about 150 MB.
RECORDS_PER_WRITE = 256
Record = TypeVar("Record", tuple[bytes, int, float], tuple[bytes, int, float, int])


class Spool(Generic[Record]):
    """Records in temporary files, in groups by the hash of their first field."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self.waiting: list[list[Record]] = [[] for _ in range(GROUPS)]
        self.writes = [0] * GROUPS

    def add(self, record: Record) -> None:
        group = hash(record[0]) % GROUPS
        waiting = self.waiting[group]
        waiting.append(record)
        if len(waiting) == RECORDS_PER_WRITE:
            data = marshal.dumps(waiting)
            with open(f"{self.folder}/{group}", "ab") as file:
                file.write(len(data).to_bytes(4, "little") + data)
            self.writes[group] += 1
            waiting.clear()

    def read(self, group: int) -> Iterator[Record]:
        yield from self.waiting[group]
        if self.writes[group]:
            with open(f"{self.folder}/{group}", "rb") as file:
                for _ in range(self.writes[group]):
                    yield from marshal.loads(file.read(int.from_bytes(file.read(4), "little")))


class Proof:
    """The tests of format 2's page. Where one needs a fact, it notes the need and passes for now.

    `meet_needs` then finds a fact for each. A *strength* is the N of a `hold`, or minus the N of a
    `win`, so that a fact meets a need of its kind if it is at least as strong.
    """

    def __init__(self, game: Game, folder: Path, log: TextIO) -> None:
        self.game = game
        # The log has a line for each statement so far, so that a need can name one by its number.
        self.log = log
        self.number = -1
        # A fact is its kind and folded core, its cell, and its strength.
        self.facts: Spool[tuple[bytes, int, float]] = Spool(folder / "facts")
        # A need has instead the cell that is not legal, or 0, and adds its statement's number.
        self.needs: Spool[tuple[bytes, int, float, int]] = Spool(folder / "needs")

    def begin(self, statement: str) -> None:
        self.log.write(statement + "\n")
        self.number += 1

    def need(self, kind: bytes, marks: Marks, x_moves: bool, strength: float) -> None:
        game = self.game
        full = len(marks) == game.limit
        key, symmetries = game.fold(marks[1:] if full else marks, x_moves)
        blocked = symmetries[0][marks[0]] if full and game.oldest_blocks else 0
        self.needs.add((kind + key, blocked, strength, self.number))

    def replies(self, marks: Marks, x_moves: bool) -> tuple[Cells, Cells] | None:
        """The moves that draw, and the others after which the opponent cannot make a line at once.

        None if a move makes a line.
        """
        game = self.game
        legal = game.legal(marks)
        if game.completing_for_mover(marks) & legal:
            return None
        core = game.core(marks)
        drawing = 0
        if game.barred or len(core) + 1 == game.size:
            for cell in members(legal):
                if game.is_drawn(core + bytes([cell]), not x_moves):
                    drawing |= BITS[cell]
        # A move matters to the opponent's threats only by standing on one of them. So they are
        # found once, after a move to cell 0, which is off the board.
        passed = core + b"\0"
        threats = game.completing_for_mover(passed) & game.legal(passed)
        if threats:
            legal &= threats if threats.bit_count() == 1 else 0
        return drawing, legal & ~drawing

    def loses(self, marks: Marks, x_moves: bool, n: float) -> bool:
        replies = self.replies(marks, x_moves)
        if replies is None or n < 2:
            return False
        drawing, undecided = replies
        core = self.game.core(marks)
        for cell in members(undecided):
            self.need(b"w", core + bytes([cell]), not x_moves, -(n - 1))
        return not drawing

    def cannot_win(self, marks: Marks, x_moves: bool, n: float) -> bool:
        replies = self.replies(marks, x_moves)
        if replies is None:
            return n < 1
        _, undecided = replies
        if n - 1 >= 2 and not self.game.lineless:
            core = self.game.core(marks)
            for cell in members(undecided):
                self.need(b"h", core + bytes([cell]), not x_moves, n - 1)
        return True

    def add_fact(self, statement: str) -> None:
        game = self.game
        self.begin(statement)
        kind, x, o, turn, plies, cell_word = statement.split()
        core, x_moves = game.position(x, o, turn)
        if len(core) >= game.limit or game.has_line(core[OPPONENT]):
            raise ValueError(f"`{x} {o} {turn}` is not a core: it is full, or has a line")
        n = inf if plies == "ever" else int(plies)
        if MOST_PLIES < n < inf:
            raise ValueError(f"`{statement}` is past the limit of {MOST_PLIES:,} plies")
        cell = int(cell_word)
        if not 1 <= cell <= game.size or cell in core:
            raise unproved(statement)

        after = core + bytes([cell])
        lost = game.completing_for_mover(core) & BITS[cell]
        drawn = not lost and game.is_drawn(after, not x_moves)
        if kind == "win":
            sound = n >= 1 if lost else not drawn and self.loses(after, not x_moves, n - 1)
        else:
            sound = bool(lost) or drawn or self.cannot_win(after, not x_moves, n - 1)
        if not sound:
            raise unproved(statement)
        # A symmetric core has the fact for each image of its cell.
        key, symmetries = game.fold(core, x_moves)
        for symmetry in symmetries:
            if kind == "win":
                self.facts.add((b"w" + key, symmetry[cell], -n))
            else:
                self.facts.add((b"h" + key, symmetry[cell], n))

    def add_value(self, position: str, value: str) -> None:
        game = self.game
        self.begin(f"value {value}")
        marks, x_moves = game.position(*position.split())
        finished = game.has_line(marks[OPPONENT]) or len(marks) == game.size or game.cap == 0
        require(not finished, "the game is over")
        kind, _, plies = value.partition(" ")
        n = game.cap if kind == "draw" else int(plies)
        require(n <= game.cap, f"`value {value}` is past the cap")
        if kind == "loss":
            sound = self.loses(marks, x_moves, n)
        elif kind == "win":
            sound = n >= 1
            if not game.completing_for_mover(marks) & game.legal(marks):
                self.need(b"w", marks, x_moves, -n)
        else:  # A side that can make a line at once holds, but then it fails `cannot_win`.
            sound = self.cannot_win(marks, x_moves, n)
            if n >= 2 and not game.lineless:
                self.need(b"h", marks, x_moves, n)
        if not sound:
            raise unproved(f"value {value}")

    def meet_needs(self) -> None:
        for group in range(GROUPS):
            strongest: dict[bytes, dict[int, float]] = {}
            for key, cell, strength in self.facts.read(group):
                by_cell = strongest.setdefault(key, {})
                by_cell[cell] = max(strength, by_cell.get(cell, strength))
            for key, blocked, needed, number in self.needs.read(group):
                for cell, strength in strongest.get(key, {}).items():
                    if cell != blocked and strength >= needed:
                        break
                else:
                    self.log.seek(0)
                    raise unproved(next(islice(self.log, number, None)).strip())


def check_format_2(header: re.Match[str], statements: Iterator[str]) -> list[str]:
    barred = []
    while re.fullmatch(BARRED, text := next(statements, ""), re.ASCII):
        barred.append(text)
        require(len(barred) <= MOST_BARRED, f"over {MOST_BARRED:,} positions are barred")
    game = Game(header, barred)
    is_fact = re.compile(FACT, re.ASCII).fullmatch
    with (
        tempfile.TemporaryDirectory(prefix="check-certificate-") as folder,
        Path(folder, "log").open("w+", encoding="ascii") as log,
    ):
        proof = Proof(game, Path(folder), log)
        proof.add_value(header["position"], header["value"])
        count = 0
        while is_fact(text):
            count += 1
            if count > MOST_FACTS:
                raise ValueError(f"there are over {MOST_FACTS:,} facts")
            proof.add_fact(text)
            text = next(statements, "")
        is_last = next(statements, None) is None
        require(text == "end" or not is_last, "the last statement is not `end`")
        if not is_last:
            raise unparsable(text)
        proof.meet_needs()
    return report(header, game, header["value"].replace(" ", " within "), count)


def report(header: re.Match[str], game: Game, value: str, facts: int) -> list[str]:
    question = ", ".join(header[0].split("\n")[:-1])
    return [
        f"proved: {value} for the side to move, by {facts} facts",
        f"given: {question}, {len(game.barred)} barred",
    ]


def read_statements(file: TextIO, longest_line: int = sys.maxsize - 2) -> Iterator[str]:
    for line in iter(partial(file.readline, longest_line + len("\r\n")), ""):
        if len(line) > longest_line and len(line.rstrip("\r\n")) > longest_line:
            raise ValueError(f"a line is over {longest_line:,} bytes")
        if words := line.partition("#")[0].split():
            yield " ".join(words)


def check(file: TextIO) -> list[str]:
    """Return the lines of the verdict, or raise a ValueError that says what is wrong."""
    first = next(read_statements(file), "")
    version = 2 if first == "arrange-line certificate 2" else 1
    statements = read_statements(file, LONGEST_LINE) if version == 2 else read_statements(file)
    header = re.fullmatch(HEADER, "\n".join(islice(statements, 7)), re.ASCII)
    if not header or first != f"arrange-line certificate {version}":
        raise ValueError(f"the first eight statements are not a version {version} header")
    if version == 2:
        return check_format_2(header, statements)
    return check_format_1(header, list(statements))


def main() -> int:
    if len(sys.argv) != 2:
        print("usage: check_certificate.py FILE", file=sys.stderr)
        return NOT_CHECKED
    try:
        with open(sys.argv[1], encoding="utf-8-sig", newline="\n") as certificate:
            verdict = check(certificate)
        # With a buffer, a failure to write would come only as Python ends.
        os.write(sys.stdout.fileno(), "".join(f"{line}\n" for line in verdict).encode())
    except ValueError as error:
        print(f"rejected: {error}", file=sys.stderr)
        return REJECTED
    except Exception as error:  # A full disk, or a fault in this file, says nothing of the proof.
        print(f"not checked: {type(error).__name__}: {error}", file=sys.stderr)
        return NOT_CHECKED
    return 0


if __name__ == "__main__":
    # Being told to stop must not leave the temporary files behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.exit(main())
