"""Run the checker on the published certificate and on corruptions of it."""

import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
SAMPLE = (TOOLS.parent / "results" / "3x3.certificate").read_text(encoding="utf-8")
HISTORY = (TOOLS.parent / "tests/data/format-1/3x3-history.certificate").read_text(encoding="utf-8")

# One cell is free and no line fits, so play is forced round a cycle for ever.
CYCLE = """arrange-line certificate 1
board 3x1
line 3
keep 1
vanish after-place
cap none
position 1 2 x
value draw
move 3 draw
hold 1 2 x ever 3
hold 2 1 x ever 3
hold 1 3 x ever 2
end
"""


class CheckerTest(unittest.TestCase):
    def mutate(self, pattern: str, replacement: str, text: str = SAMPLE, count: int = 0) -> str:
        changed = re.sub(pattern, replacement, text, count=count, flags=re.MULTILINE)
        self.assertNotEqual(changed, text, f"{pattern} changed nothing")
        return changed

    def expect(self, content: str | bytes | None, status: int, message: str) -> None:
        """Check a file with this content, or a missing file if it is None."""
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory, "test.certificate")
            if content is not None:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
            command = [sys.executable, "-O", str(TOOLS / "check_certificate.py"), str(path)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertRegex(result.stderr if status else result.stdout, message)
        self.assertEqual(len(result.stderr.splitlines()), 1 if status else 0)

    def test_sample_is_sound(self) -> None:
        self.expect(SAMPLE, 0, "proved: win 13")

    def test_history_is_sound(self) -> None:
        given = "board 3x3, line 3, keep 3, vanish after-place, cap none, position 9,3,2 8,5,1 o"
        self.expect(HISTORY, 0, rf"proved: win 9 .*\ngiven: {given}, {HISTORY.count('barred ')} b")

    def test_bar_on_the_winning_move(self) -> None:
        text = self.mutate("^end", "barred 9,3,2 5,1,7 x\nend", HISTORY)
        self.expect(text, 1, "`move 7 win 9` is not proved")

    def test_illegal_move_in_a_fact(self) -> None:
        self.expect(self.mutate("ever 2$", "ever 3", CYCLE), 1, "`hold 1 3 x ever 3` does not")

    def test_missing_defence(self) -> None:
        for fact in (r"^hold .* ever \d+\n", r"^hold .* \d+ \d+\n"):
            with self.subTest(fact):
                self.expect(self.mutate(fact, "", count=1), 1, "does not follow|is not proved")

    def test_missing_answer_to_a_defence(self) -> None:
        self.expect(self.mutate(r"^win .*\n", "", count=1), 1, "does not follow|is not proved")

    def test_cycle_passed_off_as_a_win(self) -> None:
        self.expect(CYCLE, 0, "proved: draw")
        claim = self.mutate("draw", "win 101", CYCLE)
        fact = r"^hold (.*) ever (\d+)$"
        self.expect(self.mutate(fact, r"\g<0>\nwin \1 99 \2", claim), 1, "`win .* does not follow")
        self.expect(self.mutate(fact, r"\g<0>\nwin \1 ever \2", claim), 1, "cannot parse .win")

    def test_drawing_strategy_passed_off_as_a_win(self) -> None:
        text = self.mutate(r"^hold (.*) ever ", r"win \1 99 ", count=1)
        self.expect(self.mutate(" draw$", " win 101", text), 1, "does not follow")

    def test_win_relabelled_as_a_draw(self) -> None:
        self.expect(self.mutate(r"^(value|move \d+) win \d+", r"\1 draw"), 1, "draw` is not proved")
        self.expect(self.mutate("^value .*", "value draw"), 1, "the best move is win 13")

    def test_wrong_length(self) -> None:
        for n in (11, 14, 15):
            with self.subTest(n):
                text = self.mutate(r"^(value|move \d+) win 13$", rf"\1 win {n}")
                self.expect(text, 1, f"win {n}` is not proved")

    def test_missing_move(self) -> None:
        self.expect(self.mutate(r"^move .*\n", "", count=1), 1, "exactly one")

    def test_cap_or_bar_stops_folding(self) -> None:
        self.expect(self.mutate("^cap none", "cap 99"), 1, "does not follow|is not proved")
        self.expect(self.mutate("^end", "barred - - x\nend"), 1, "does not follow|is not proved")

    def test_truncated_file(self) -> None:
        for length in (0, 30, len(SAMPLE) // 2, SAMPLE.rindex("end")):
            with self.subTest(length):
                self.expect(SAMPLE[:length], 1, "header|`end`")

    def test_own_failure_is_no_rejection(self) -> None:
        self.expect(None, 2, "not checked: .*test.certificate")
        checker = shlex.join([sys.executable, str(TOOLS / "check_certificate.py")])
        for script in (
            checker,
            f"ulimit -f 0; {checker} tests/data/format-2/3x3.certificate",
            f"{checker} results/3x3.certificate >/dev/full",
        ):
            result = subprocess.run(["sh", "-c", script], cwd=TOOLS.parent, capture_output=True)
            self.assertEqual(result.returncode, 2, result.stderr)
            self.assertRegex(result.stderr.decode(), r"^(usage|not checked: (?!.*certif)).*\n$")

    def test_malformed_file(self) -> None:
        self.expect(b"\xff", 1, "utf-8")
        self.expect(self.mutate("^end", "end\nend"), 1, "cannot parse")
        self.expect(self.mutate("^position .*", "position 1 1 x"), 1, "not possible")
        self.expect(self.mutate("^board .*", "board 99999x99999"), 1, "cells")
        self.expect(self.mutate(r"^win .*\n", r"\g<0>\g<0>", count=1), 1, "repeats")


if __name__ == "__main__":
    unittest.main()
