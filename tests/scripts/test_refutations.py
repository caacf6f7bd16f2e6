"""scripts/check_refutation.py accepts real refutations, and rejects each corruption at its place."""

from __future__ import annotations

import json
import os
import subprocess
import unittest
from itertools import combinations, product
from unittest import mock

from certificates import changed
from refutations import (
    KINDS,
    Corruption,
    cases,
    checker,
    fresh,
    holds_fork,
    star_patch,
    texts,
)

CLAIM = "the solid with faces {} rolls the plane on no {}edge-to-edge tiling by regular polygons"


def faces_of(solid):
    off = subprocess.run(
        [os.environ["ROLLATLAS"], "export", solid], check=True, capture_output=True, text=True
    )
    rows = [line.split() for line in off.stdout.splitlines()[1:] if not line.startswith("#")]
    return [[int(v) for v in row[1:]] for row in rows[1 + int(rows[0][0]) :]]


def without_steps(faces):
    return {**fresh("stars"), "solid": {"id": "label", "vertices": [], "faces": faces}, "steps": []}


def first_cases(faces, stars=checker.STARS):
    solid = checker.Solid(faces)
    return checker.Case(solid, stars, set(solid.state)).split()


def written(heading):
    dart, d = heading
    return [*dart, d]


class Claims(Corruption):
    def test_valid(self):
        for kind in KINDS:
            r = fresh(kind)
            sizes = [len(face) for face in r["solid"]["faces"]]
            shape = "+".join(f"{sizes.count(n)}{{{n}}}" for n in sorted(set(sizes)))
            self.assertEqual(checker.check(r), CLAIM.format(shape, "periodic " * (r["tilings"] != "all")))

    def test_no_step_is_needed_without_a_mixed_star(self):
        r = without_steps(faces_of("truncated_cube"))
        self.assertEqual(checker.check(r | {"tilings": "all"}), CLAIM.format("8{3}+6{8}", ""))
        self.assertEqual(checker.check(r | {"tilings": "periodic"}), CLAIM.format("8{3}+6{8}", "periodic "))

    def test_stars(self):
        self.assertEqual((len(checker.STARS), len(checker.MIXED)), (171, 162))

    def test_rollers_of_the_four_tilings(self):
        """No convex solid rolls 6³ or 4.8², but each tiling, wrapped round a torus, rolls itself."""
        bricks = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)]
        square = [(1, 0), (0, 1), (-1, 0), (0, -1)]
        octagon = [(1, 0), (2, 0), (3, 1), (3, 2), (2, 3), (1, 3), (0, 2), (0, 1)]

        def wrapped(polygons, origins, m):
            return [[(x + a) % m * m + (y + b) % m for a, b in p] for x, y in origins for p in polygons]

        rollers = {
            "3^6": faces_of("tetrahedron"),
            "4^4": faces_of("cube"),
            "6^3": wrapped([bricks], [p for p in product(range(6), repeat=2) if sum(p) % 2], 6),
            "4.8^2": wrapped([square, octagon], product(range(0, 9, 3), repeat=2), 9),
        }
        with mock.patch.object(checker, "TORI", (6, 12)):
            for tiling, faces in rollers.items():
                self.reject(without_steps(faces), f"solid may roll the plane on {tiling}:")

    def test_faces_of_a_plane_roller(self):
        """Each step is aimed at each of the roller's cases, so that the rejection is not for its label."""
        for roller in ("j1", "j3", "j14", "j26", "cuboctahedron", "square_antiprism", "hexagonal_antiprism"):
            faces = faces_of(roller)
            opened = first_cases(faces)
            for kind in KINDS:
                r = fresh(kind)
                r["solid"]["faces"] = faces
                self.reject(r, "steps")
                for case in self.some(opened, 2):
                    for step in r["steps"]:
                        step["case"] = written(min(case.headings))
                    self.reject(r, "steps")

    def test_open_surface(self):
        r = fresh("stars")
        faces = r["solid"]["faces"]
        for f, face in enumerate(faces):
            for new in ([], [face, face], [face[::-1]], [[face[0], *face]]):
                with changed(r["solid"], "faces", faces[:f] + new + faces[f + 1 :]):
                    self.reject(r, "side ")


class Cases(unittest.TestCase):
    def setUp(self):
        self.solid = checker.Solid(faces_of("j1"))
        self.headings = frozenset(self.solid.state)

    def test_symmetries_keep_both_stars_and_headings(self):
        kagome = frozenset(checker.WRITTEN[0, 3, 6, 3, 6])
        for stars, headings, symmetries in (
            (checker.STARS, self.headings, list(range(12))),
            (checker.STARS - {kagome}, self.headings, [0, 6]),
            (checker.STARS, self.headings - {((0, 0), d) for d in (0, 4, 8)}, [0, 4, 8]),
        ):
            self.assertEqual(checker.Case(self.solid, stars, headings).symmetries, symmetries)

    def test_one_mixed_star_keeps_a_case_open(self):
        unmixed = checker.STARS - checker.MIXED
        self.assertEqual(checker.Case(self.solid, unmixed, self.headings).split(), [])
        for star in checker.ROW_STARS:
            opened = checker.Case(self.solid, unmixed | {star}, self.headings).split()
            self.assertEqual({frozenset(case.stars & checker.MIXED) for case in opened}, {frozenset([star])})


class Trees(Corruption):
    def test_dropped_or_extra_branch(self):
        for r, where, holder, key, _ in self.some_nodes(list, 5):
            branches = holder[key][2]
            for n in ("3", "4", "6", "12", "8", "03"):
                other = {m: branches[m] for m in branches if m != n} if n in branches else branches | {n: 0}
                with changed(holder[key], 2, other):
                    self.reject(r, f"{where} must have exactly the branches that fit")

    def test_branching_at_a_closed_side(self):
        for r, where, holder, key, patch in self.some_nodes(list, 6):
            if len(patch.tiles) > 1:
                sides = [(t, i) for t, tile in enumerate(patch.tiles) for i in range(len(tile))]
                (side,) = self.some((side for side in sides if patch.neighbour(*side)), 1)
                with changed(holder, key, [*side, {}]):
                    self.reject(r, f"{where} branches at a side that is not open")

    def test_false_dead_tile(self):
        for shape in (list, (int, dict)):
            false = 0
            for *node, patch in self.some_nodes(shape, 7):
                for tile in self.some(range(len(patch.tiles)), 3):
                    false += self.try_leaf(*node, patch, tile)
            self.assertGreater(false, 20)

    def test_tile_that_is_not_yet_laid(self):
        for r, where, holder, key, patch in self.some_nodes(object, 4):
            count = len(patch.tiles)
            for new, place in ((count, where), ([count, 0, {}], f"{where}[0]")):
                with changed(holder, key, new):
                    self.reject(r, f"{place} must be an integer from 0 to {count - 1}")

    def test_false_cut(self):
        false = 0
        for *node, patch in self.some_nodes(dict, 12, ["cuts"]):
            _, _, holder, key = node
            cut = holder[key]["cut"]
            for i, (t, side, dart) in enumerate(cut):
                n = len(patch.tiles[t])
                for new in ([], [[t, (side + 1) % n, dart]], [[t, side, [dart[0], (dart[1] + 1) % n]]]):
                    false += self.try_leaf(*node, patch, {"cut": cut[:i] + new + cut[i + 1 :]})
        self.assertGreater(false, 20)

    def test_branching_replaced_by_a_cut_below_it(self):
        false = 0
        for *node, patch in self.some_nodes(list, 20, ["cuts"]):
            _, _, holder, key = node
            for leaf in holder[key][2].values():
                if isinstance(leaf, dict):
                    cut = [roll for roll in leaf["cut"] if roll[0] < len(patch.tiles)]
                    false += self.try_leaf(*node, patch, {"cut": cut})
        self.assertGreater(false, 3)

    def test_cut_of_three_rolls(self):
        for r, where, holder, key, _ in self.some_nodes(dict, 12, ["cuts"]):
            with changed(holder, key, {"cut": [*holder[key]["cut"], *[[0, 0, [0, 0]]] * 3][:3]}):
                self.reject(r, f"{where}.cut must be a list of length 0 to 2")

    def test_cut_in_the_tree_of_a_star(self):
        for r, where, holder, key, patch in self.some_nodes(object, 8):
            if patch.fork is None:
                with changed(holder, key, {"cut": []}):
                    self.reject(r | {"tilings": "periodic"}, f"{where} is a cut outside a fork's tree")

    def test_depth(self):
        """A strip of squares grows to the limit, and one branching further."""
        solid = checker.Solid(fresh("stars")["solid"]["faces"])
        case = checker.Case(solid, frozenset([frozenset(checker.WRITTEN[0, 4, 4, 4, 4])]), frozenset())
        patch = checker.Patch(case, checker.units(None), [], None).plus(4, (0, 0))

        def strip(depth):
            return json.loads("".join(f'[{t},2,{{"4":' for t in range(depth)) + "0" + "}]" * depth)

        patch.close(strip(256), "tree")
        with self.assertRaisesRegex(checker.Rejected, "^tree(/4){256} is more than 256 branchings deep"):
            patch.close(strip(257), "tree")


class Steps(Corruption):
    def test_dropped_steps(self):
        for kind in KINDS:
            r = fresh(kind)
            steps = r["steps"]
            closed = cases(r)
            for i, case in enumerate(closed):
                self.reject(r | {"steps": steps[:i]}, "steps leave the case")
                if not any(later.headings <= case.headings for later in closed[i + 1 :]):
                    self.reject(r | {"steps": steps[:i] + steps[i + 1 :]}, "steps leave the case")

    def test_repeated_step(self):
        for kind in KINDS:
            r = fresh(kind)
            steps = r["steps"]
            for i, step in enumerate(steps):
                self.reject(r | {"steps": steps[: i + 1] + steps[i:]}, f"steps[{i + 1}].")
                self.reject(r | {"steps": [*steps, step]}, f"steps[{len(steps)}].case is in no open case")

    def test_lemma_dropped_or_used_before_it_is_proved(self):
        false = 0
        for kind in ("lemmas", "stars and rows"):
            r = fresh(kind)
            steps = r["steps"]
            closed = cases(r)
            for i, j in self.some(combinations(range(len(steps)), 2), 20):
                if "star" not in steps[j] or not closed[j].headings <= closed[i].headings:
                    continue
                if not star_patch(closed[i], steps[j]).closes(steps[j]["tree"]):
                    false += 1
                    self.reject(r | {"steps": steps[:i] + steps[j:]}, f"steps[{i}].")
                    self.reject(r | {"steps": [*steps[:i], steps[j], *steps[i:j]]}, f"steps[{i}].")
        self.assertGreater(false, 0)

    def test_star_that_is_none_of_the_case(self):
        r = fresh("lemmas")
        for i, (step, case) in enumerate(zip(r["steps"], cases(r))):
            if "star" in step:
                sizes = step["star"]["sizes"]
                absent = [key for key, star in checker.WRITTEN.items() if frozenset(star) not in case.stars]
                for d, *new in [*self.some(absent, 3), (0,), (step["star"]["direction"], *sizes, *sizes)]:
                    with changed(step, "star", {"direction": d, "sizes": new}):
                        self.reject(r, f"steps[{i}].star is not a star of the case")

    def test_rows_where_they_do_not_apply(self):
        """Each step's own star is tried on a cylinder, and so is each 3³.4² that has another mixed star by it."""
        tried = set()
        for kind in ("stars", "lemmas", "stars and rows"):
            r = fresh(kind)
            for i, (step, case) in enumerate(zip(r["steps"], cases(r))):
                if "star" not in step or all(
                    star in checker.ROW_STARS for star in case.stars & checker.MIXED
                ):
                    continue
                directions = sorted(d for star, d in checker.ROW_STARS.items() if star in case.stars)
                for star in [
                    step["star"],
                    *({"direction": d, "sizes": [3, 3, 3, 4, 4]} for d in directions[:2]),
                ]:
                    tried.add(tuple(star["sizes"]))
                    with changed(r["steps"], i, step | {"rows": True, "star": star}):
                        self.reject(r, f"steps[{i}].rows needs")
        self.assertIn((3, 3, 3, 4, 4), tried)

    def test_rows_from_a_star_that_is_not_mixed(self):
        r = fresh("rows")
        i, case = next((i, case) for i, case in enumerate(cases(r)) if r["steps"][i].get("rows"))
        for (d, *sizes), corners in checker.WRITTEN.items():
            if frozenset(corners) in case.stars - checker.MIXED:
                r["steps"][i]["star"] = {"direction": d, "sizes": sizes}
                self.reject(r, f"steps[{i}].rows needs")
        self.assertEqual(len(set(r["steps"][i]["star"]["sizes"])), 1)

    def test_dropped_fork(self):
        r = fresh("cuts")
        for i, step in enumerate(r["steps"]):
            for j in range(len(step.get("forks", []))):
                with changed(step, "forks", step["forks"][:j] + step["forks"][j + 1 :]):
                    self.reject(r, f"steps[{i}].forks misses the state")

    def test_fork_outside_its_case(self):
        r = fresh("cuts")
        for step, case in zip(r["steps"], cases(r)):
            for fork in step.get("forks", []):
                heading = case.solid.dart(fork["heading"], ""), fork["heading"][2]
                smaller = checker.Case(case.solid, case.stars, case.headings - {heading})
                with self.assertRaisesRegex(
                    checker.Rejected, r"forks\[0\].heading is not a heading of the case"
                ):
                    checker.fork_step(smaller, step | {"forks": [fork]}, "step")

    def test_fork_step_for_all_tilings(self):
        r = fresh("cuts")
        i = next(i for i, step in enumerate(r["steps"]) if "forks" in step)
        self.reject(r | {"tilings": "all"}, f"steps[{i}] is a fork step")


class Rectangles(Corruption):
    def claimed(self, solid):
        """A refutation that claims the rule for the solid's first case.

        The tori are left out for the rest of the test: they would reject a roller of 4⁴ before any step.
        """
        no_tori = mock.patch.object(checker, "GRIDS", {})
        no_tori.start()
        self.addCleanup(no_tori.stop)
        faces = faces_of(solid)
        step = {"case": written(min(first_cases(faces)[0].headings)), "rectangles": True, "forks": []}
        return without_steps(faces) | {"tilings": "periodic", "steps": [step]}

    def test_needed_where_it_is_used(self):
        self.assertTrue(texts("rectangles"))
        for r in map(json.loads, texts("rectangles")):
            checker.check(r)
            i = next(i for i, step in enumerate(r["steps"]) if step.get("rectangles"))
            with changed(r["steps"][i], "rectangles", False):
                self.reject(r, f"steps[{i}].forks misses the state")

    def test_forks_on_triangles_are_still_listed(self):
        r = fresh("rectangles")
        r["steps"][-1]["forks"] = []
        self.reject(r, f"steps[{len(r['steps']) - 1}].forks misses the state")

    def test_other_tiles(self):
        self.reject(self.claimed("j3"), "steps[0].rectangles needs the stars of the case to have only")

    def test_triangles_that_touch(self):
        for roller in ("j1", "j8", "j27", "j28", "square_antiprism"):
            self.reject(self.claimed(roller), "steps[0].rectangles needs that no live heading leads")

    def test_rectangles_that_hold_a_fork(self):
        for solid in ("j39", "j37"):
            self.reject(self.claimed(solid), "steps[0].rectangles: 1 by 2 squares of direction 0 hold a fork")
        for roller in ("j26", "j29", "cuboctahedron"):
            self.reject(
                self.claimed(roller), "steps[0].rectangles: 1 by 1 squares of direction 0 hold a fork"
            )

    def test_every_size_and_direction_is_tried(self):
        r = fresh("rectangles")
        with mock.patch.object(checker, "holds_fork", return_value=False) as spy:
            checker.check(r)
        tried = {call.args[1:] for call in spy.mock_calls}
        self.assertEqual(tried, set(product(range(1, 8), range(1, 8), range(3))))

    def test_small_rectangles_agree_with_the_twin(self):
        verdicts = set()
        for solid in ("j15", "j19", "j27", "j29", "j37", "j39"):
            case = first_cases(faces_of(solid))[0]
            for size in self.some(product(range(1, 6), range(1, 6), range(3)), 30):
                verdict = holds_fork(case, *size)
                verdicts.add(verdict)
                self.assertEqual(checker.holds_fork(case, *size), verdict, (solid, size))
        self.assertEqual(verdicts, {False, True})

    def test_folding_keeps_a_fork(self):
        held = 0
        for solid in ("j35", "j36", "j37"):
            case = first_cases(faces_of(solid))[0]
            for long, short in product(range(6, 12), range(1, 4)):
                if holds_fork(case, long, short, 0):
                    held += 1
                    self.assertTrue(checker.holds_fork(case, 6 + long % 2, short, 0))
                    self.assertTrue(checker.holds_fork(case, short, 6 + long % 2, 3))
        self.assertGreater(held, 10)

    def test_only_six_and_seven_are_folded(self):
        for count, step in product(range(1, 8), (-1, 0, 1)):
            extra = {(c, b) for c in range(count) for b in checker.beside(c, step, count) if b != c + step}
            self.assertEqual(extra, {-1: {(2, 3)}, 0: set(), 1: {(3, 2)}}[step] if count >= 6 else set())
