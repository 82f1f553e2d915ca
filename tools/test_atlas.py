"""The atlas's page follows from its rows, and its command resumes."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
RESULTS = PROJECT / "results"
BINARY = os.environ.get("ARRANGE_LINE", str(PROJECT / "target/debug/arrange-line"))
FIRST = "3x3-line3-keep3-after-place"


class AtlasTest(unittest.TestCase):
    def setUp(self) -> None:
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def atlas(self, *flags: str) -> str:
        folders = ["--out", str(self.out), "--work", str(self.out / "work"), "--binary", BINARY]
        command = [sys.executable, "-m", "tools.atlas", *folders, *flags]
        return subprocess.run(command, cwd=PROJECT, check=True, capture_output=True).stderr.decode()

    def rows(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in (self.out / "atlas.jsonl").read_text().splitlines()]

    def test_the_page_and_pictures_follow_from_the_rows(self) -> None:
        for data in RESULTS.glob("atlas*.jsonl"):
            shutil.copy(data, self.out)
        self.atlas("--page-only")
        pictures = list((self.out / "atlas").iterdir())
        self.assertEqual(len(pictures), len(list((RESULTS / "atlas").iterdir())))
        for made in [self.out / "atlas.md", *pictures]:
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
        self.assertIn("only a sample", (self.out / "atlas.md").read_text(encoding="utf-8"))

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
        self.assertIn("5 of 5 draws", (self.out / "atlas.md").read_text(encoding="utf-8"))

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

    def test_no_rule_is_said_never_to_draw(self) -> None:
        self.atlas("--only", "4x3-line4-keep4-after-check")
        page = (self.out / "atlas.md").read_text(encoding="utf-8")
        self.assertIn("`after-check`: a draw on 4×3\n", page)
