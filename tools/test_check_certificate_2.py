"""Hold the checker to a plain solver, and its fast test of format 2 to a plain one."""

import io
import random
import shutil
import subprocess
import sys
import tempfile
import unittest
from dataclasses import replace
from functools import cache
from math import inf
from pathlib import Path
from unittest import mock

import check_certificate
from plain_solver import Fact, Game, Position, Solution, covers

RULES = ("after-place", "before-place", "after-check")
GAMES = [
    Game(width, height, line, keep, vanish)
    for vanish in RULES
    for width, height, line, keep in [
        (3, 3, 3, "keep 2"),
        (3, 3, 2, "keep 2"),
        (3, 3, 2, "keep-total 3"),
        (4, 2, 3, "keep-total 5"),
        (3, 2, 3, "keep-total 5"),
        (7, 1, 3, "keep 3"),
        (5, 1, 2, "keep 2"),
        (1, 6, 2, "keep-total 3"),
        (2, 2, 2, "keep 1"),
        (2, 2, 2, "keep-total 1"),
        (1, 3, 1, "keep-total 1"),
    ]
] + [Game(keep="keep all"), Game(4, 2, 3, "keep 4", "before-place"), Game(2, 2, 3, "keep all")]


def verdict(text: str) -> str:
    try:
        return check_certificate.check(io.StringIO(text))[0]
    except ValueError as error:
        return f"rejected: {error}"


@cache
def solved(game: Game) -> Solution:
    return Solution(game, Position())


def random_question(game: Game, chance: random.Random) -> Solution:
    """A position from random play, at times with a cap or with barred positions near it."""

    def wander(p: Position, plies: int) -> Position:
        for _ in range(plies):
            going_on = [c for c in game.moves(p).values() if not (game.lost(c) or game.drawn(c))]
            p = chance.choice(going_on or [p])
        return p

    root = wander(Position(), chance.randrange(9))
    barred = tuple(wander(root, chance.randrange(5)) for _ in range(chance.choice([0, 0, 6])))
    cap = chance.choice([inf, inf, inf, chance.randint(1, 8)])
    return Solution(replace(game, cap=cap, barred=barred), root)


def is_sound(game: Game, root: Position, value: str, facts: list[Fact]) -> bool:
    """The section "Checking" of format 2's page, word for word."""
    by_core: dict[tuple[str, Position], list[Fact]] = {}
    for fact in facts:
        for image in game.images(fact):
            by_core.setdefault((fact.kind, image.position), []).append(image)
    limit, count = game.keep.split()
    if game.is_ageless:
        most = (game.width * game.height + 1) // 2
    elif limit == "keep":
        most = int(count) + (game.vanish == "after-check")
    else:
        most = (int(count) + 1) // 2
    lineless = game.line > max(game.width, game.height) or game.line > most

    def covered(kind: str, p: Position, n: float) -> bool:
        return any(covers(game, fact, p, n) for fact in by_core.get((kind, game.core(p)), []))

    def wins(p: Position, n: float) -> bool:
        return (n >= 1 and game.wins_at_once(p)) or covered("win", p, n)

    def holds(p: Position, n: float) -> bool:
        return n < 2 or lineless or game.wins_at_once(p) or covered("hold", p, n)

    def loses(p: Position, n: float) -> bool:
        replies = game.moves(p).values()
        return all(not game.lost(r) and not game.drawn(r) and wins(r, n - 1) for r in replies)

    def cannot_win(p: Position, n: float) -> bool:
        replies = game.moves(p).values()
        return n < 1 or all(game.drawn(r) or not game.lost(r) and holds(r, n - 1) for r in replies)

    def follows(fact: Fact) -> bool:
        c = game.moves(fact.position).get(fact.cell)
        if c is None:
            return False
        if fact.kind == "hold":
            return game.lost(c) or game.drawn(c) or cannot_win(c, fact.plies - 1)
        return fact.plies >= 1 if game.lost(c) else not game.drawn(c) and loses(c, fact.plies - 1)

    if not all(map(follows, facts)):
        return False
    if value == "draw":
        return holds(root, game.cap) and cannot_win(root, game.cap)
    kind, plies = value.split()
    return int(plies) <= game.cap and (wins if kind == "win" else loses)(root, int(plies))


def mutated(
    solution: Solution, proof: list[Fact], chance: random.Random
) -> tuple[Game, str, list[Fact]]:
    """The solution's proof with one random change, which may or may not spoil it."""
    game = solution.game
    value = solution.value()
    facts = proof.copy()
    change = chance.choice(["value", "cap", "bar", "add"] + ["drop", "cell", "plies"] * bool(facts))
    cell = chance.randint(1, game.width * game.height)
    plies = chance.randrange(8)
    somewhere = chance.choice(list(solution.plies))
    if change == "value":
        value = chance.choice(["draw", f"win {plies}", f"loss {plies}"])
    elif change == "cap":
        game = replace(game, cap=plies + 1)
    elif change == "bar":
        game = replace(game, barred=(*game.barred, somewhere))
    elif change == "add":
        if not game.lost(somewhere):
            facts.append(Fact(chance.choice(["win", "hold"]), game.core(somewhere), plies, cell))
    else:
        fact = facts.pop(chance.randrange(len(facts)))
        if change != "drop":
            facts.append(
                fact._replace(cell=cell) if change == "cell" else fact._replace(plies=plies)
            )
    return game, value, facts


class AgainstThePlainSolver(unittest.TestCase):
    def assert_proved(self, solution: Solution) -> None:
        value = solution.value()
        self.assertIn(f"proved: {value} for", verdict(solution.format_1()))
        self.assertIn(f"proved: {value.replace(' ', ' within ')} for", verdict(solution.format_2()))

    def test_three_by_three(self) -> None:
        for game, value in [
            (Game(), "win 13"),
            (Game(keep="keep-total 5"), "draw"),
            (Game(keep="keep all"), "draw"),
        ]:
            with self.subTest(game):
                self.assertEqual(solved(game).value(), value)
                self.assert_proved(solved(game))

    def test_random_questions_and_changes_to_their_proofs(self) -> None:
        chance = random.Random(1)
        values = set()
        outcomes = []
        for rules in GAMES * 2:
            solution = random_question(rules, chance)
            with self.subTest(game=solution.game, root=solution.root):
                self.assert_proved(solution)
                values.add(solution.value().split()[0])
                proof = solution.outcome_facts()
                for _ in range(8):
                    game, value, facts = mutated(solution, proof, chance)
                    text = game.certificate(2, solution.root, value, list(map(str, facts)))
                    outcomes.append(is_sound(game, solution.root, value, facts))
                    self.assertEqual(verdict(text).startswith("proved"), outcomes[-1], text)
        self.assertEqual(values, {"win", "loss", "draw"})
        self.assertGreater(min(outcomes.count(True), outcomes.count(False)), 150)

    def test_completing_cells_on_large_boards(self) -> None:
        chance = random.Random(2)
        for width, height, line in [(8, 8, 4), (8, 8, 5), (7, 5, 4), (2, 32, 3), (64, 1, 4)]:
            game = Game(width, height, line, "keep all")
            for _ in range(60):
                cells = chance.sample(range(1, width * height + 1), 2 * chance.randint(3, 14))
                root = Position(tuple(sorted(cells[::2])), tuple(sorted(cells[1::2])))
                if not game.has_line(root.mover) and not game.lost(root):
                    text = game.certificate(2, root, "win 1", [])
                    self.assertEqual("proved" in verdict(text), game.wins_at_once(root), text)


class Forgeries(unittest.TestCase):
    def setUp(self) -> None:
        self.text = solved(Game()).format_2()

    def assert_rejected(self, text: str, reason: str = "does not follow") -> None:
        self.assertRegex(verdict(text), f"^rejected: .*{reason}")

    def test_circle(self) -> None:
        # No line can be made, and these facts answer every reply with one of themselves.
        game = Game(3, 1, 2, "keep 1")
        root = Position((1,), (2,))
        facts = ["win - 1 x 99 2", "win - 1 x 99 3", "win - 2 x 99 1"]
        self.assert_rejected(game.certificate(2, root, "win 99", facts), "`win .* does not follow")
        endless = [fact.replace("99", "ever") for fact in facts]
        self.assert_rejected(game.certificate(2, root, "win 99", endless), "cannot parse")

    def test_drawing_strategy_passed_off_as_a_win(self) -> None:
        text = solved(Game(keep="keep-total 5")).format_2().replace("value draw", "value win 99")
        self.assert_rejected(text, "`value win 99` does not follow")
        self.assert_rejected(text.replace("hold", "win").replace("ever", "99"), "`win .* does not")

    def test_missing_fact(self) -> None:
        facts = list(map(str, solved(Game()).outcome_facts()))
        for fact in facts[:8]:
            self.assert_rejected(self.text.replace(f"{fact}\n", ""))

    def test_blocked_cell(self) -> None:
        # The fact is true of its core, but X's oldest mark still stands on its cell.
        game = Game(cap=3)
        root = Position((8, 1, 2), (5, 3, 4))
        facts = ["win 1,2 5,3,4 x 3 8"]
        self.assert_rejected(game.certificate(2, root, "win 3", facts), "`value win 3` does not")
        elsewhere = root._replace(mover=(9, 1, 2))
        self.assertIn("proved", verdict(game.certificate(2, elsewhere, "win 3", facts)))

    def test_wrong_value(self) -> None:
        for value in ("draw", "loss 14", "win 11", "win 0"):
            self.assert_rejected(self.text.replace("value win 13", f"value {value}"))
        self.assertIn("win within 20", verdict(self.text.replace("value win 13", "value win 20")))

    def test_bound_past_the_cap(self) -> None:
        text = Solution(Game(cap=5), Position((2, 4), (1, 8))).format_2()
        self.assertIn("proved: win within 5", verdict(text))
        self.assert_rejected(text.replace("cap 5", "cap 4"), "past the cap")

    def test_cap_or_bar_stops_folding(self) -> None:
        self.assert_rejected(self.text.replace("cap none", "cap 99"))
        self.assert_rejected(self.text.replace("value win 13", "value win 13\nbarred - - x"))

    def test_malformed_file(self) -> None:
        for old, new, reason in [
            ("end\n", "", "not `end`"),
            ("end\n", "end\nend", "cannot parse"),
            ("end\n", "barred - - x\nend", "cannot parse"),
            ("end\n", "move 1 draw\nend", "cannot parse"),
            ("end\n", "hold 1,2,4 3,5,9 x 0 6\nend", "not a core"),
            ("end\n", "hold 4,5 1,2,3 x 0 6\nend", "not a core"),
            ("end\n", "hold 1 1 x 0 6\nend", "not possible"),
            ("end\n", "hold 1 300 x 0 6\nend", "not possible"),
            ("end\n", "hold 1 2 x 0 300\nend", "does not follow"),
            ("end\n", "win - - x 65535 2\nend", "65,534 plies"),
            ("end\n", "#" * 1001 + "\nend", "1,000 bytes"),
            ("value win 13", "value win 13" + "\nbarred - - x" * 10_001, "10,000"),
            ("keep 3", "keep-total 6", "odd"),
            ("keep 3", "keep-total 9", "odd"),
            ("cap none", "cap 0", "game is over"),
            ("position - - x", "position 4,5 1,2,3 x", "game is over"),
            ("line 3\n", "", "version 2 header"),
        ]:
            with self.subTest(new[:40]):
                self.assert_rejected(self.text.replace(old, new), reason)

    def test_facts_and_needs_that_go_through_files(self) -> None:
        with mock.patch.multiple(check_certificate, GROUPS=3, RECORDS_PER_WRITE=2):
            self.assertIn("proved: win within 13", verdict(self.text))
            self.test_missing_fact()

    def test_copy_of_the_checker_on_a_file_from_windows(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copy(check_certificate.__file__, folder)
            text = self.text.replace("\n", "  # A comment.\n\n")
            Path(folder, "c").write_text(text, encoding="utf-8-sig", newline="\r\n")
            output = subprocess.check_output(
                [sys.executable, "-I", copy, "c"], cwd=folder, text=True
            )
        given = "board 3x3, line 3, keep 3, vanish after-place, cap none, position - - x, 0 barred"
        self.assertRegex(output, rf"^proved: win within 13 .* by \d+ facts\ngiven: {given}\n$")


if __name__ == "__main__":
    unittest.main()
