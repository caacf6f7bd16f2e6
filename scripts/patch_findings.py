#!/usr/bin/env python3
"""Compute what is committed about floors that never repeat.

usage: patch_findings.py OUT [--force]

  stampfli.csv  each of the 129 solids on a large Stampfli patch and on its middle, beside its best
                class in results/census and its answer in results/settled

OUT is written by the rule of every folder: a file that was edited, or that this script did not
write, is replaced only with --force, and no other is touched.
"""

from __future__ import annotations

import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from census_findings import rollatlas, rows
from irregular_findings import Row, write_table

RESULTS = Path(__file__).resolve().parent.parent / "results"
RADIUS = 80
# The middle has a sixteenth of the tiles. An area that does not depend on the cut is as large there.
MIDDLE = RADIUS // 4


def explore(solid: str) -> Row:
    whole, middle = (
        json.loads(rollatlas("explore", solid, "stampfli", "--radius", radius, "--json"))
        for radius in (RADIUS, MIDDLE)
    )
    keys = ("solid", "tiles", "fitting", "reached", "trapped", "deepest_miss")
    return {**{key: whole[key] for key in keys}, "reached_in_middle": middle["reached"]}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--force"]):
        sys.exit(__doc__)
    census = {row["solid"]: row["best_class"] for row in rows(RESULTS / "census" / "first-plane.csv")}
    settled = {row["solid"]: row["rolls_plane"] for row in rows(RESULTS / "settled" / "settled.csv")}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        table = [
            {**row, "census_class": census[solid], "rolls_plane": settled[solid]}
            for solid, row in zip(census, pool.map(explore, census))
        ]
    with tempfile.TemporaryDirectory() as name:
        write_table(Path(name) / "stampfli.csv", table)
        rollatlas("publish", name, *sys.argv[1:])


if __name__ == "__main__":
    main()
