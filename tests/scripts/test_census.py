"""The committed census against the published counts, and against the settled solids, which another search finds."""

import csv
import unittest
from collections import Counter
from pathlib import Path

RESULTS = Path(__file__).resolve().parents[2] / "results"
SOLIDS = 129
MAX_K = 18
# OEIS A068599 to k = 13, and TilingAtlas beyond.
TILINGS = [11, 20, 61, 151, 332, 673, 1472, 2850, 5960, 11866, 24459, 49794, 103082, 212631, 445289, 933637]


def rows(name):
    with (RESULTS / name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class Census(unittest.TestCase):
    def test_it_has_as_many_tilings_as_were_published(self):
        pairs = Counter()
        for row in rows("census/summary.csv"):
            pairs[int(row["k"])] += int(row["pairs"])
        recounted = [int(row["tilings"]) for row in rows("census/recount.csv")]
        self.assertEqual(recounted[: len(TILINGS)], TILINGS)
        self.assertEqual(dict(pairs), {k: SOLIDS * count for k, count in enumerate(recounted, 1)})

    def test_its_first_plane_tilings_have_the_k_of_the_settled_witnesses(self):
        first = {row["solid"]: row["first_plane_k"] for row in rows("census/first-plane.csv")}
        settled = {
            row["solid"]: row["k"] if row["k"] and int(row["k"]) <= MAX_K else ""
            for row in rows("settled/settled.csv")
        }
        self.assertEqual(first, settled)
