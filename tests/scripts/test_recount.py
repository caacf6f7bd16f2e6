"""The recount and the script of the census's findings, on a small run."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def output(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def recount(lines):
    command = [os.environ["RECOUNT"]]
    return subprocess.run(command, input="".join(lines), check=False, capture_output=True, text=True)


class Census(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.program = os.environ["ROLLATLAS"]
        output(cls.program, "run", "--max-k", 5, "--tables-only", "--out", cls.folder / "run")
        cls.lines = (cls.folder / "run/tilings.csv").read_text().splitlines(keepends=True)

    def test_the_recount_agrees_and_begins_as_committed(self):
        done = recount(self.lines)
        rows = list(csv.DictReader(done.stdout.splitlines()))
        self.assertEqual(
            (done.returncode, [row["tilings"] for row in rows]), (0, ["11", "20", "61", "151", "332"])
        )
        committed = csv.DictReader((ROOT / "results/census/recount.csv").read_text().splitlines())
        self.assertEqual([row["stacks"] for row in rows], [row["stacks"] for row in committed][:5])

    def test_the_recount_notices_a_lost_a_repeated_and_a_damaged_row(self):
        # A stack of rows, and the tiling that cutting the hexagons of 3.4.6.4 gives.
        for tiling in "1u05", "2u05":
            (line,) = (line for line in self.lines if line.startswith(f"{tiling},"))
            self.assertEqual(recount(kept for kept in self.lines if kept != line).returncode, 1, tiling)
            self.assertEqual(recount([*self.lines, line]).returncode, 1, tiling)
        self.assertEqual(recount([*self.lines, "1u99,1,3^6\n"]).returncode, 2)

    def test_a_record_is_what_inspect_finds_from_its_form(self):
        output(sys.executable, ROOT / "scripts/census_findings.py", self.folder / "run", self.folder / "out")
        for folder in self.folder / "out", ROOT / "results/census":
            records = list(csv.DictReader((folder / "records.csv").read_text().splitlines()))
            self.assertEqual({row["record"] for row in records}, {"densest", "largest hole"})
            for row in records:
                (self.folder / "record.ds").write_text(row["form"])
                pair = json.loads(
                    output(self.program, "inspect", row["solid"], self.folder / "record.ds", "--json")
                )
                value = pair["density_exact" if row["record"] == "densest" else "largest_hole"]
                self.assertEqual(
                    (pair["tiling"], pair["class"], str(value)), (row["tiling"], "hollow", row["value"])
                )
