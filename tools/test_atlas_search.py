"""The atlas shows a searched game as settled only if the real checker confirms its certificate.

A stand-in takes the solver's place, so that each way in which a search can end is tested.
"""

import hashlib
import io
import json
import sys
import tempfile
import unittest
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any
from unittest.mock import patch

from atlas import search
from atlas.games import Game

# On a row of three cells X takes the middle one, and then either end that O leaves.
GAME = Game("3x1", line=2, keep=2)
SOUND = """\
arrange-line certificate 2
board 3x1
line 2
keep 2
vanish after-place
cap none
position - - x
value win 3
win - - x 3 2
end
"""
SLACK = SOUND.replace("win 3", "win 7").replace("x 3 2", "x 7 2")
REPORT = {
    **{"result": "win", "winner": "x", "plies": None, "at_least": 1, "at_most": 3, "safe_for": 5},
    "certificate": {"facts": 1, "bytes": 99},
}


class SearchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(redirect_stderr(io.StringIO()))
        for module in ("search", "grids", "store"):
            self.enterContext(patch(f"atlas.{module}.LARGE_GAMES", [GAME]))

    def search(self, *flags: str, status: int = 0, certificate: str = SOUND, **report: Any) -> None:
        solver = self.out / "solver"
        solver.write_text(
            f"#!{sys.executable}\nimport sys\n"
            f"open(sys.argv[sys.argv.index('--certificate') + 1], 'w').write({certificate!r})\n"
            f"print({json.dumps(REPORT | report)!r})\nsys.exit({status})\n"
        )
        solver.chmod(0o755)
        folders = ["--out", str(self.out), "--work", str(self.out / "work")]
        with patch("sys.argv", ["search", "--binary", str(solver), *folders, *flags]):
            search.main()

    def entry(self) -> Any:
        return json.loads((self.out / "atlas-search.jsonl").read_text())

    def assert_shown(self, cell: str) -> None:
        page = (self.out / "atlas.md").read_text(encoding="utf-8")
        self.assertIn(f"| 3×1 | {cell} |", page)
        for sign in "≤†":
            self.assertEqual(f"- With {sign}," in page, sign in cell, f"the key's line on {sign}")

    def assert_open(self, why: str) -> None:
        self.assert_shown("open")
        self.assertIn(
            f"`after-place` | {why} ", (self.out / "atlas-games.md").read_text(encoding="utf-8")
        )

    def test_a_checked_win_is_shown_as_a_bound_and_never_searched_again(self) -> None:
        self.search()
        self.search("--time-limit", "99", "--redo", status=3)
        self.assert_shown("X ≤3")
        digest = hashlib.sha256(SOUND.encode()).hexdigest()
        self.assertEqual(self.entry()["certificate"]["sha256"], digest)
        self.assertEqual(list((self.out / "work").iterdir()), [])

    def test_an_open_game_is_tried_again_only_with_more_time(self) -> None:
        self.search("--time-limit", "5", status=3)
        self.search("--time-limit", "5")
        self.assert_open("safe for 5")
        self.search("--time-limit", "6", status=2)
        self.assert_open("refused")
        self.search("--time-limit", "7")
        self.assert_shown("X ≤3")

    def test_a_certificate_with_too_many_facts_settles_nothing(self) -> None:
        self.search("--most-facts", "0")
        self.assert_open("no confirmed proof")
        self.assertNotIn("winner", self.entry())
        self.search("--most-facts", "1")
        self.assert_shown("X ≤3")

    def test_what_the_checker_does_not_confirm_is_an_error_and_stays_open(self) -> None:
        faults: list[dict[str, Any]] = [
            {"certificate": SOUND.replace("x 3 2", "x 3 1")},
            {"certificate": SOUND.replace("3x1", "4x1")},
            {"winner": "o"},
            {"status": 101},
        ]
        for fault in faults:
            self.assertRaisesRegex(SystemExit, "rejected|failed", self.search, **fault)
            self.assert_open("no confirmed proof")

    def test_the_bounds_of_a_win_close_in_and_an_exact_one_is_left_alone(self) -> None:
        self.search(certificate=SLACK)
        self.assert_shown("X ≤7")
        self.search("--shortest", "--time-limit", "1", status=3, result="unknown")
        self.assert_shown("X ≤7")
        self.search("--shortest", "--time-limit", "2")
        self.assert_shown("X 1–3")
        self.search("--shortest", "--time-limit", "2", plies=3)
        self.assert_shown("X 1–3")
        self.search("--shortest", "--time-limit", "3", plies=3)
        self.search("--shortest", "--redo", status=101)
        self.assert_shown("X 3")

    def test_a_bound_whose_certificate_was_not_checked_is_marked(self) -> None:
        self.search(certificate=SLACK)
        self.search("--shortest", "--most-facts", "0")
        self.assert_shown("X 1–3†")
        self.assertEqual(self.entry()["at_most"], 7)

    def test_a_lower_bound_above_a_certificate_is_an_error(self) -> None:
        self.search()
        with self.assertRaisesRegex(SystemExit, "contradicts"):
            self.search("--shortest", certificate=SLACK, at_least=5, at_most=7)
        self.assert_shown("X ≤3")

    def test_the_filters_pick_the_games(self) -> None:
        self.assertRaisesRegex(SystemExit, "filters", self.search, "--keep", "5", "6")
        self.search("--board", "3x1", "--keep", "2", "--vanish", "after-place")
        self.assert_shown("X ≤3")
