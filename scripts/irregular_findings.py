#!/usr/bin/env python3
"""Compute what is committed about irregular solids.

usage: irregular_findings.py OUT [--force]

  catalan-on-laves.csv  each Catalan solid on each Laves tiling, under both rules of fit
  summary.csv           the number of those pairs, by rule and verdict
  own-floors.csv        each solid's best verdict on the floors of its own faces, with the bound searched
  floors/               the floor that gives it, and a sheet if the solid goes on in all directions

OUT is written by the rule of every folder: a file that was edited, or that this script did not
write, is replaced only with --force, and no other is touched.
"""

from __future__ import annotations

import csv
import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from math import gcd
from pathlib import Path

from census_findings import rollatlas, rows

RULES = ("shape", "sides")
BOXES = [box for box in combinations_with_replacement(range(1, 5), 3) if gcd(*box) == 1 and box != (1, 1, 1)]

# The most tiles in a period, for each solid. `rollatlas floors SOLID --max-cells N` tries a bound alone.
# The cube and the octahedron are left out: they are box_1x1x1, trapezohedron_3 and bipyramid_4.
MAX_CELLS = {
    # Isosceles triangles. Four more tiles take three or four times as long.
    **dict.fromkeys(("triakis_tetrahedron", "triakis_octahedron", "tetrakis_hexahedron"), 42),
    **dict.fromkeys(("triakis_icosahedron", "pentakis_dodecahedron"), 42),
    **{f"bipyramid_{order}": 42 for order in (3, 5, 6, 7, 8)},
    # Scalene triangles, likewise.
    **dict.fromkeys(("disdyakis_dodecahedron", "disdyakis_triacontahedron"), 40),
    # Rhombs and rectangles. Two more tiles take three or four times as long.
    **dict.fromkeys(("rhombic_dodecahedron", "rhombic_triacontahedron"), 22),
    **{f"box_{a}x{b}x{c}": 20 for a, b, c in BOXES},
    # Kites make one floor, and these pentagons none. 64 is the program's limit.
    **dict.fromkeys(("deltoidal_icositetrahedron", "deltoidal_hexecontahedron"), 64),
    **{f"trapezohedron_{order}": 64 for order in range(4, 9)},
    **dict.fromkeys(("pentagonal_icositetrahedron", "pentagonal_icositetrahedron_mirror"), 64),
    **dict.fromkeys(("pentagonal_hexecontahedron", "pentagonal_hexecontahedron_mirror"), 64),
}

Row = Mapping[str, object]


def write_table(path: Path, table: Iterable[Row]) -> None:
    """Booleans are spelt as in the program's tables, and None is an empty cell."""
    spelt = [{key: json.dumps(v) if isinstance(v, bool) else v for key, v in row.items()} for row in table]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(spelt[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(spelt)


def catalan_on_laves(out: Path, scratch: Path) -> None:
    pairs = []
    for rule in RULES:
        run = scratch / rule
        rollatlas("run", "--solids=catalan", "--tilings=laves", "--fit", rule, "--tables-only", "--out", run)
        for row in rows(run / "pairs.csv"):
            pairs.append({"fit": rule, **{key: row[key] for key in ("solid", "tiling", "class", "stable")}})
    write_table(out / "catalan-on-laves.csv", pairs)

    keys = ("fit", "class", "stable")
    counts = Counter(tuple(pair[key] for key in keys) for pair in pairs)
    summary = [{**dict(zip(keys, verdict)), "pairs": count} for verdict, count in sorted(counts.items())]
    write_table(out / "summary.csv", summary)


def own_floors(solid: str, out: Path, scratch: Path) -> Row:
    def search(cells: int, *more: object) -> str:
        return rollatlas("floors", solid, "--max-cells", cells, *more)

    found = json.loads(search(MAX_CELLS[solid], "--json"))
    file = f"floors/{found['floor']}.json" if found["floor"] else ""
    if file:
        # A solid without a floor has none to write, so this waits for the answer, and stops at its period.
        search(found["cells"], "--floor", scratch / "floor.json")
        shutil.copy(scratch / "floor.json", out / file)
    if found["class"] in ("hollow", "quasi", "plane"):
        rollatlas("figure", solid, out / file, "-o", out / "floors" / f"{found['solid']}.svg")
    print(f"{solid}: {found['class'] or 'no floor'}, up to {found['searched_cells']} tiles", file=sys.stderr)
    keys = ("solid", "searched_cells", "floors", "class", "stable", "cells", "floor")
    return {**{key: found[key] for key in keys}, "file": file}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--force"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        staged = scratch / "findings"
        (staged / "floors").mkdir(parents=True)
        catalan_on_laves(staged, scratch)
        write_table(staged / "own-floors.csv", [own_floors(solid, staged, scratch) for solid in MAX_CELLS])
        rollatlas("publish", staged, *sys.argv[1:])


if __name__ == "__main__":
    main()
