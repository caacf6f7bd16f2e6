"""A run's Parquet files, opened by pyarrow, which shares no code with their writer."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import pyarrow.parquet


def spelt(value):
    return "" if value is None else str(value).lower()


class Parquet(unittest.TestCase):
    def test_pyarrow_reads_what_the_csv_tables_say(self):
        with tempfile.TemporaryDirectory() as scratch:
            run = Path(scratch, "run")
            arguments = ["run", "--max-k", "6", "--solids", "cube,j1,j44", "--tables-only", "--out", run]
            subprocess.run([os.environ["ROLLATLAS"], *arguments], check=True, capture_output=True)
            self.assertEqual(len(list((run / "pairs").iterdir())), 2)
            pairs = pyarrow.parquet.read_table(run / "pairs").to_pylist()
            components = pyarrow.parquet.read_table(run / "components.parquet").to_pylist()
            listed, rollers = (
                list(csv.DictReader((run / name).read_text(encoding="utf-8").splitlines()))
                for name in ("pairs.csv", "rollers.csv")
            )
        self.assertEqual([{key: spelt(value) for key, value in row.items()} for row in pairs], listed)
        facts = "solid", "tiling", "class", "basis", "start"
        stored = {tuple(row[key] for key in facts) for row in components}
        self.assertGreater(len(rollers), 0)
        self.assertLessEqual({tuple(row[key] for key in facts) for row in rollers}, stored)
