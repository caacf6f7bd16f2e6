"""The checker accepts what it should."""

from __future__ import annotations

import json
import math
import random
import tempfile
from pathlib import Path

from certificates import (
    VERDICTS,
    Case,
    check,
    components,
    fresh,
    small,
)
from table import Table


class Valid(Case):
    def test_every_class(self) -> None:
        for pair in VERDICTS:
            self.expect(fresh(*pair), None)

    def test_rolls_are_physical(self) -> None:
        for c in (*small(), fresh("snub_cube_mirror", "1u04")):
            self.assertIsNone(Table(c).fault())

    def test_position_order_and_rounding_do_not_matter(self) -> None:
        rng = random.Random(1)
        for c in (c for _ in range(10) for c in small()):
            angle = rng.uniform(0, 7)
            turn, move = complex(math.cos(angle), math.sin(angle)), complex(rng.uniform(-99, 99), 50)
            points = c["solid"]["vertices"] + [p for cell in c["tiling"]["cells"] for p in cell]
            for p, offset in [(p, move) for p in points] + [(p, 0j) for p in c["tiling"]["periods"]]:
                z = complex(*p[:2]) * turn + offset
                p[:2] = round(z.real, 8), round(z.imag, 8)
            rng.shuffle(c["components"])
            self.expect(c, None)

    def test_any_basis_of_the_lattice(self) -> None:
        for c, _, part in components():
            if len(part["basis"]) == 2:
                (u, v), (s, t) = part["basis"], part["loops"]
                part.update(basis=[[a + b for a, b in zip(u, v)], u], loops=[s + t, s])
                self.expect(c, None)

    def test_labels_are_not_printed_as_fact(self) -> None:
        c = fresh("cube", "1u02")
        c["solid"]["id"], c["tiling"]["id"] = "j1", "my floor"
        self.assertEqual(check(c), "the solid with faces 6{4} on the tiling with cells 1{4} is stable plane")

    def test_a_long_period(self) -> None:
        """A row of triangles after every 3,000 rows of squares."""
        rows = 3000
        cells = [[[i - 1, 2, 0, 0], [i, 3, 1, 0], [i + 1, 0, 0, 0], [i, 1, -1, 0]] for i in range(rows)]
        cells[0][0] = [rows + 1, 0, 0, -1]
        cells.append([[rows - 1, 2, 0, 0], [rows + 1, 1, 0, 0], [rows + 1, 2, -1, 0]])
        cells.append([[0, 0, 0, 1], [rows, 1, 0, 0], [rows, 2, 1, 0]])
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "long.json")
            path.write_text(json.dumps({"cells": cells}))
            verdict = check(fresh("cube", str(path)))
        self.assertEqual(verdict, "the solid with faces 6{4} on the tiling with cells 2{3}+3000{4} is band")
