"""The checker accepts what it should."""

from __future__ import annotations

import math
import random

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

    def test_ids_are_only_labels(self) -> None:
        c = fresh()
        c["solid"]["id"], c["tiling"]["id"] = "cube", "my floor"
        self.assertEqual(check(c), "cube on my floor is unstable plane")
