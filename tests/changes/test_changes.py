"""The patches of docs/changing.md, each tried in a copy of the source as that page says."""

import csv
import json
import os
import shutil
import subprocess
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ["ROLLATLAS"]).parents[1]
# It is always in one place, so that each build reuses the last.
COPY = TARGET / "scratch/changes"
DRAFT = TARGET / "release/examples/draft"
METHODS = "plain", "detailed", "fast"


def call(*command):
    environment = os.environ | {"CARGO_TARGET_DIR": str(TARGET)}
    return subprocess.run(command, cwd=COPY, env=environment, capture_output=True, text=True, check=False)


def diff_after(patch):
    call("git", "checkout", ".").check_returncode()
    call("git", "apply", f"examples/changes/{patch}.patch").check_returncode()
    return call("make", "diff")


def table(name, *flags):
    call(DRAFT, "run", "--tables-only", "--out", "run", "--force", *flags).check_returncode()
    with (COPY / "run" / name).open() as file:
        return list(csv.DictReader(file))


class Changes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        shutil.rmtree(COPY, ignore_errors=True)
        subprocess.run(["git", "clone", "--quiet", ROOT, COPY], check=True)

    def test_every_method_follows_a_stricter_rule(self):
        report = diff_after("no-square-to-square")
        self.assertEqual(report.stdout.count("8,540 pairs compared: 719 changed"), 3, report)
        self.assertEqual(report.stdout.count("no differences"), 2, report)
        pairs = table("pairs.csv")
        self.assertIn({"solid": "cube", "tiling": "1u02", "k": "1", "class": "bounded", "stable": ""}, pairs)
        for flags in [["--method", method] for method in METHODS] + [["--components", "false"]]:
            self.assertEqual(table("pairs.csv", *flags), pairs, flags)
        self.assertEqual(call(DRAFT, "prove", "j1", "1u06", "-o", "proof.json").returncode, 0)

    def test_a_run_catches_the_class_that_the_fast_method_cannot_follow(self):
        report = diff_after("dense-hollow-is-quasi")
        self.assertIn("--method fast\n8,540 pairs compared: no differences", report.stdout)
        self.assertNotEqual(report.returncode, 0)
        refusal = call(DRAFT, "run", "--tables-only", "--out", "refused")
        self.assertEqual(refusal.returncode, 2)
        self.assertRegex(refusal.stderr, r"(?s)is hollow by fast, and \w+ quasi by plain.*--method")
        self.assertFalse((COPY / "refused").exists())
        plain, detailed = (table("pairs.csv", "--method", method) for method in METHODS[:2])
        self.assertEqual(plain, detailed)
        self.assertLess(Counter(row["class"] for row in plain)["hollow"], 199)

    def test_a_new_property_reaches_every_command(self):
        report = diff_after("shortest-turn")
        self.assertEqual(report.returncode, 0, report)
        self.assertIn("a side lacks the column: shortest_turn", report.stdout)
        turns = {(row["solid"], row["tiling"]): row["shortest_turn"] for row in table("rollers.csv")}
        # A die is turned by going round one vertex, and a tetrahedron always lands on a tile alike.
        self.assertEqual((turns["cube", "1u02"], turns["tetrahedron", "1u01"]), ("4", ""))
        self.assertEqual(
            json.loads(call(DRAFT, "inspect", "cube", "1u02", "--json").stdout)["shortest_turn"], 4
        )
        answer = call(DRAFT, "query", "run", "--where", "shortest_turn=4", "--count")
        self.assertEqual(int(answer.stdout), Counter(turns.values())["4"])
