"""The atlas's pages follow from its rows, and its commands resume."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from atlas import words
from atlas.store import Atlas

PROJECT = Path(__file__).resolve().parents[1]
RESULTS = PROJECT / "results"
BINARY = os.environ.get("ARRANGE_LINE", str(PROJECT / "target/debug/arrange-line"))
FIRST = "3x3-line3-keep3-after-place"


class AtlasTest(unittest.TestCase):
    def setUp(self) -> None:
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def atlas(self, *flags: str, module: str = "tools.atlas") -> str:
        folders = ["--out", str(self.out), "--work", str(self.out / "work"), "--binary", BINARY]
        command = [sys.executable, "-m", module, *folders, *flags]
        return subprocess.run(command, cwd=PROJECT, check=True, capture_output=True).stderr.decode()

    def rows(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in (self.out / "atlas.jsonl").read_text().splitlines()]

    def games_page(self) -> str:
        return (self.out / "atlas-games.md").read_text(encoding="utf-8")

    def test_the_pages_and_pictures_follow_from_the_rows(self) -> None:
        for data in RESULTS.glob("atlas*.jsonl"):
            shutil.copy(data, self.out)
        self.atlas("--page-only")
        pictures = list((self.out / "atlas").iterdir())
        self.assertEqual(len(pictures), len(list((RESULTS / "atlas").iterdir())))
        for made in [self.out / "atlas.md", self.out / "atlas-games.md", *pictures]:
            committed = RESULTS / made.relative_to(self.out)
            self.assertEqual(made.read_bytes(), committed.read_bytes(), committed)

    def test_a_second_run_does_only_what_is_left(self) -> None:
        self.assertEqual(self.atlas("--only", "3x3-*-keep3-*").count("solve took"), 3)
        self.assertEqual(self.atlas("--only", "3x3-*-keep*").count("solve took"), 3)
        made = (self.out / "atlas.jsonl").read_text().splitlines()
        self.assertEqual(len(made), 6)
        self.assertLessEqual(set(made), set((RESULTS / "atlas.jsonl").read_text().splitlines()))
        audit = subprocess.check_output([BINARY, "audit", "--json", RESULTS / "3x3.table"])
        self.assertEqual(self.rows()[0]["table"]["content_hash"], json.loads(audit)["content_hash"])
        self.assertEqual(self.atlas("--only", FIRST, "--redo").count("solve took"), 1)

    def test_a_sample_is_called_one(self) -> None:
        self.atlas("--only", FIRST, "--sample-above", "1000")
        self.assertIn("only a sample", self.games_page())
        self.assertIn("only sampled", (self.out / "atlas.md").read_text(encoding="utf-8"))

    def test_an_added_game_stays_with_its_sample(self) -> None:
        self.atlas("--add", "5x2-line3-total5-after-check", "--sample-above=0", "--sample=50")
        self.atlas("--only", FIRST)
        first, added = self.rows()
        self.assertEqual(first["audit"]["method"], "full")
        self.assertEqual(added["rules"]["keep_total"], 5)
        self.assertEqual(added["audit"]["method"], "sample")
        self.assertIn(added["audit"]["checked"], range(50, 100))
        self.assertEqual(len(added["table"]["content_hash"]), 32)

    def test_the_search_confirms_each_kind_of_position(self) -> None:
        self.atlas("--only", FIRST, "--compare", "5")
        [row] = self.rows()
        for kind in ("win", "loss", "draw", "long"):
            self.assertEqual(row["search"][kind], {"sampled": 5, "settled": 5})
        self.assertIn("5 of 5 draws", self.games_page())

    def test_a_table_that_the_search_contradicts_gets_no_row(self) -> None:
        # The table of other rules is sound in itself, so only the search can tell.
        work = self.out / "work"
        work.mkdir()
        report = subprocess.check_output([BINARY, "solve", "--json"])
        (work / f"{FIRST}.report.json").write_bytes(report)
        table = str(work / f"{FIRST}.table")
        other = [BINARY, "solve", "--vanish", "after-check", "--out", table]
        subprocess.run(other, check=True, capture_output=True)
        with self.assertRaises(subprocess.CalledProcessError) as raised:
            self.atlas("--only", FIRST, "--compare", "20")
        self.assertIn("the search did not confirm the table", raised.exception.stderr.decode())
        self.assertFalse((self.out / "atlas.jsonl").exists())

    def test_a_diagram_has_the_values_of_the_sweep_and_stays_a_diagram(self) -> None:
        self.atlas("--only", FIRST)
        [swept] = self.rows()
        self.atlas("--only", FIRST, "--redo", "--engine", "diagram")
        self.atlas("--only", FIRST, "--redo")
        [row] = self.rows()
        self.assertEqual(row["full_positions_by_plies"], swept["full_positions_by_plies"])
        self.assertIn(f"the audit checked all {row['table']['nodes']:,} nodes", self.games_page())

    def test_the_records_of_play_are_what_compare_gives(self) -> None:
        self.atlas("--only", "3x3-*", module="tools.atlas.play")
        made = (self.out / "atlas-play.jsonl").read_text().splitlines()
        self.assertEqual(len(made), 12)
        self.assertLessEqual(
            set(made), set((RESULTS / "atlas-play.jsonl").read_text().splitlines())
        )

    def test_an_attempt_that_is_done_in_time_settles_its_game(self) -> None:
        self.atlas("--only", "5x5-line5-keep4-after-check", module="tools.atlas.attempts")
        [row] = self.rows()
        self.assertEqual((row["result"], row["audit"]["method"]), ("draw", "full"))
        self.assertFalse((self.out / "atlas-attempts.jsonl").exists())

    def test_an_attempt_that_fails_says_so_and_is_not_repeated(self) -> None:
        flags = ["--only", "7x7-line5-keep6-after-check", "--time-limit", "0.3"]
        self.assertIn("out-of-time", self.atlas(*flags, module="tools.atlas.attempts"))
        self.assertEqual(self.atlas(*flags, module="tools.atlas.attempts"), "")
        seconds = json.loads((self.out / "atlas-attempts.jsonl").read_text())["diagram"]["seconds"]
        diagram = f".*done in {seconds:.0f} s"
        row = rf"7×7, line 5, keep 6, `after-check` \| not tried \| {diagram} \| refused \| \d"
        self.assertRegex(self.games_page(), row)
        self.assertEqual(list((self.out / "work/attempts").iterdir()), [])

    def test_a_table_that_is_too_large_to_audit_settles_nothing(self) -> None:
        flags = ["--only", "5x5-line5-keep5-after-place", "--engine=diagram", "--memory=50MB"]
        self.atlas(*flags, module="tools.atlas.attempts")
        self.assertRegex(self.games_page(), r"a draw after \d+ s, but too large to audit")
        self.assertFalse((self.out / "atlas.jsonl").exists())


class WordsTest(unittest.TestCase):
    def test_the_largest_forecast_has_a_unit(self) -> None:
        self.assertEqual([words.size(2.37e17), words.size(9.35e18)], ["237 PB", "9.35 EB"])


class CommittedAtlasTest(unittest.TestCase):
    def test_each_certificate_agrees_with_its_games_table(self) -> None:
        atlas = Atlas.read(RESULTS)
        both = atlas.tables.keys() & atlas.searches.keys()
        self.assertTrue(both)
        for game in both:
            table, search = atlas.tables[game], atlas.searches[game]
            self.assertEqual(table["winner"], search["winner"], game)
            self.assertLessEqual(table["plies"] or 0, search["at_most"] or 0, game)
