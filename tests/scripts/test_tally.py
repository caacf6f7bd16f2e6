"""The checker's tally step: its corruptions, a plain twin, and every solid that does roll the plane."""

from __future__ import annotations

import cmath
import csv
import json
from fractions import Fraction
from itertools import product
from unittest import mock

from certificates import changed
from refutations import ROOT, Corruption, Plain, checker, fresh, polygon, unit

SETTLED = ROOT / "results/settled"


def read(name):
    return json.loads((SETTLED / name).read_text())


def first_case(name):
    solid = checker.Solid(read(name)["solid"]["faces"])
    return checker.Case(solid, checker.STARS, set(solid.state)).split()[0]


def case_of_witness(certificate):
    """The least case that its plane component belongs to, but for stars that are made of the same corners."""
    solid = checker.Solid(certificate["solid"]["faces"])
    sides = [complex(*cell[1]) - complex(*cell[0]) for cell in certificate["tiling"]["cells"]]
    directions = [round(cmath.phase(side / sides[0]) * 6 / cmath.pi) % 12 for side in sides]
    states = next(
        component["states"] for component in certificate["components"] if component["class"] == "plane"
    )
    headings = {
        h for cell, *dart, _, _ in states for h in solid.state[solid.dart(dart, ""), directions[cell]]
    }
    corners = {(solid.size[x], d) for x, d in headings}
    return checker.Case(solid, {star for star in checker.STARS if star <= corners}, headings)


def best_sum(case, w, h):
    """The greatest sum over all bridges and all sets of components, for squares that are laid out in the plane."""
    solid = case.solid
    squares = [polygon(4, complex(a, b), 0) for a in range(w) for b in range(h)]
    patch = Plain(case, squares)
    across = {(t, i): patch.neighbour(t, i) for t in range(len(squares)) for i in range(4)}
    teeth = {(t, i): squares[t][i] for t, i in across if not across[t, i]}
    at_corners = [
        [tooth for tooth, (p, d) in teeth.items() if patch.same(p, corner) or patch.same(p + unit(d), corner)]
        for corner in (0, w, 1j * h, w + 1j * h)
    ]
    darts = {(t, i, x) for t, i in across for x, d in case.headings if (solid.size[x], d) == (4, 3 * i)}
    components = []
    while darts:
        component = [darts.pop()]
        for t, i, x in component:  # The list grows.
            onward = {(t, (i + 1) % 4, solid.merged[solid.back[x]])}
            if across[t, i]:
                onward.add((*across[t, i], solid.merged.get(solid.twin[x])))
            component += onward & darts
            darts -= onward
        components.append(
            [(t, i) for t, i, x in component if (t, i) in teeth and solid.size[solid.twin[x]] == 3]
        )

    sums = []
    for bridges in product(*at_corners):
        best = {frozenset(bridges): Fraction(0)}  # By the teeth that need nothing more.
        for ways_out in components:
            score = sum(1 - Fraction(1, 1 + bridges.count(tooth)) for tooth in ways_out) - 1
            for done, total in list(best.items()):
                more = done.union(ways_out)
                best[more] = max(total + score, best.get(more, total + score))
        sums += [total for done, total in best.items() if len(done) == len(teeth)]
    return max(sums, default=-1)


class Tally(Corruption):
    def setUp(self):
        super().setUp()
        self.r = read("refutations/j39.json")

    def test_valid(self):
        claim = "the solid with faces 10{3}+20{4}+2{5} rolls the plane on no periodic edge-to-edge tiling"
        self.assertEqual(checker.check(self.r), f"{claim} by regular polygons")

    def test_version_2_keeps_the_other_steps(self):
        self.assertEqual(checker.check(fresh("rows") | {"version": 2}), checker.check(fresh("rows")))

    @mock.patch.object(checker, "GRIDS", {})
    def test_corruptions(self):
        r = self.r
        (step,) = r["steps"]
        self.reject(r | {"version": 1}, "steps[0] is a tally step, which needs version 2")
        self.reject(r | {"tilings": "all"}, 'steps[0] is a tally step, which needs tilings to be "periodic"')
        self.reject(r | {"steps": []}, "steps leave the case")
        self.reject(r | {"steps": [step, step]}, "steps[1].case is in no open case")
        self.reject(
            r | {"steps": [step | {"rows": False}]}, "steps[0] must be an object with exactly the keys"
        )
        for value in (False, 1, None, "true"):
            with changed(step, "tally", value):
                self.reject(r, "steps[0].tally must be true")
        for solid, start in (
            ("j3", " needs the stars of the case to have only"),
            ("j1", " needs that no live heading leads"),
            ("j35", ": 1 by 1 squares of direction 0 have a surplus"),
            ("j37", ": 2 by 6 squares of direction 0 have a surplus"),
        ):
            name = f"certificates/{solid}.json"
            (face, side), d = min(first_case(name).headings)
            steps = [step | {"case": [face, side, d]}]
            self.reject(r | {"solid": read(name)["solid"], "steps": steps}, f"steps[0].tally{start}")

    @mock.patch.object(checker, "TORI", (6,))
    def test_no_witness_is_refuted(self):
        """A tally that fails on a case fails on every larger one, so no steps before it could help."""
        with open(SETTLED / "settled.csv", encoding="utf-8") as table:
            rollers = [row for row in csv.DictReader(table) if row["rolls_plane"] == "yes"]
        self.assertEqual(len(rollers), 53)
        counted = set()
        for row in rollers:
            certificate = read(row["certificate"])
            with self.subTest(row["solid"]), self.assertRaises(checker.Rejected) as caught:
                if len(set(map(len, certificate["tiling"]["cells"]))) == 1:
                    checker.check(self.r | {"solid": certificate["solid"]})
                else:
                    checker.tally_step(case_of_witness(certificate), {}, "step")
            message = str(caught.exception)
            self.assertRegex(message, "^(step.tally|solid may roll the plane)")
            if "surplus" in message:
                counted.add(row["solid"])
        self.assertLessEqual({"cuboctahedron", "j26", "j29", "j31", "j35", "j36"}, counted)

    def test_every_size_and_direction_is_tried(self):
        with mock.patch.object(checker, "has_surplus", return_value=False) as spy:
            checker.tally_step(first_case("refutations/j39.json"), {}, "step")
        self.assertEqual(
            {call.args[1:] for call in spy.mock_calls}, set(product(range(1, 8), range(1, 8), range(3)))
        )

    def test_small_rectangles_agree_with_the_twin(self):
        signs = set()
        for name in ("refutations/j39", "refutations/j41", "certificates/j35", "certificates/j36"):
            case = first_case(f"{name}.json")
            for w, h in ((1, 1), (2, 1), (1, 3), (2, 2), (3, 2)):
                total = best_sum(case, w, h)
                signs.add((total > 0) - (total < 0))
                self.assertEqual(checker.has_surplus(case, w, h, 0), total > 0, (name, w, h))
        self.assertEqual(signs, {-1, 0, 1})

    def test_folding_keeps_a_surplus(self):
        kept = 0
        for solid in ("j29", "j35", "j36", "j37"):
            case = first_case(f"certificates/{solid}.json")
            for long, short in product(range(6, 12), range(1, 4)):
                with mock.patch.object(checker, "beside", lambda column, step, _: [column + step]):
                    unfolded = checker.has_surplus(case, long, short, 0)
                if unfolded:
                    kept += 1
                    self.assertTrue(checker.has_surplus(case, 6 + long % 2, short, 0))
        self.assertGreater(kept, 5)
