"""The atlas's page follows from its rows, and its command resumes."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
RESULTS = PROJECT / "results"
BINARY = os.environ.get("ARRANGE_LINE", str(PROJECT / "target/debug/arrange-line"))


class AtlasTest(unittest.TestCase):
    def setUp(self) -> None:
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def atlas(self, *flags: str) -> str:
        folders = ["--out", str(self.out), "--work", str(self.out / "work"), "--binary", BINARY]
        command = [sys.executable, "-m", "tools.atlas", *folders, *flags]
        return subprocess.run(command, cwd=PROJECT, check=True, capture_output=True).stderr.decode()

    def test_the_page_and_pictures_follow_from_the_rows(self) -> None:
        (self.out / "atlas.jsonl").write_bytes((RESULTS / "atlas.jsonl").read_bytes())
        self.atlas("--page-only")
        pictures = list((self.out / "atlas").iterdir())
        self.assertEqual(len(pictures), 37)
        for made in [self.out / "atlas.md", *pictures]:
            committed = RESULTS / made.relative_to(self.out)
            self.assertEqual(made.read_bytes(), committed.read_bytes(), committed)

    def test_a_second_run_does_only_what_is_left(self) -> None:
        self.assertEqual(self.atlas("--only", "3x3-*-keep3-*").count("solve took"), 3)
        self.assertEqual(self.atlas("--only", "3x3-*").count("solve took"), 3)
        made = (self.out / "atlas.jsonl").read_text().splitlines()
        self.assertEqual(len(made), 6)
        self.assertLessEqual(set(made), set((RESULTS / "atlas.jsonl").read_text().splitlines()))
        digest = hashlib.sha256((RESULTS / "3x3.table").read_bytes()).hexdigest()
        self.assertEqual(json.loads(made[0])["table"]["sha256"], digest)

    def test_a_sample_is_called_one(self) -> None:
        self.atlas("--only", "3x3-line3-keep3-after-place", "--sample-above", "1000")
        self.assertIn("only a sample", (self.out / "atlas.md").read_text(encoding="utf-8"))
