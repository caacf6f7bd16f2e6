"""Certificates of versions 2 and 3: the checker finds the sizes and the states itself, on polygons of any shape."""

from __future__ import annotations

import cmath
import itertools
import json
import math
import os
import random
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from certificates import Case, Rejected, changed, check, name, places, resized
from test_types import JUNK


def rectangle(x: float, y: float, width: float, height: float) -> list[list[float]]:
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]


def tartan(widths: list[float], heights: list[float]) -> Any:
    columns = list(zip(itertools.accumulate([0, *widths]), widths))
    rows = list(zip(itertools.accumulate([0, *heights]), heights))
    polygons = [rectangle(x, y, width, height) for x, width in columns for y, height in rows]
    return {"periods": [[sum(widths), 0], [0, sum(heights)]], "polygons": polygons}


def disphenoid(x: float, y: float, z: float) -> Any:
    faces = [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]]
    return {"vertices": [[x, y, z], [x, -y, -z], [-x, y, -z], [-x, -y, z]], "faces": faces}


def triangles(x: float, y: float) -> Any:
    return {"periods": [[1, 0], [x, y]], "polygons": [[[0, 0], [1, 0], [x, y]], [[1, 0], [1 + x, y], [x, y]]]}


ROOT = math.sqrt(2)
FILES = {
    "tartan": tartan([1, 2], [1, 2]),
    "left": disphenoid(3, 2, 4),  # 25 : 20 : 13 counter-clockwise from outside, so 25 : 13 : 20 from above.
    "right": disphenoid(2, 3, 4),
    "scalene": triangles(0.64, math.sqrt(0.8 - 0.64**2)),  # The squares of its sides are as 25 : 13 : 20.
    "wedge": {
        "vertices": [[x, y, z] for z in (0, 1) for x, y in ([0, 0], [1, 0], [0, 1])],
        "faces": [[0, 2, 1], [3, 4, 5], [0, 1, 4, 3], [1, 2, 5, 4], [2, 0, 3, 5]],
    },
    "wedges": {
        "periods": [[1, 1], [1 + ROOT / 2, -2 - ROOT / 2]],
        "polygons": [
            [[0, 0], [1, 0], [1, 1]],
            rectangle(1, 0, 1, 1),
            rectangle(1, -1, 1, 1),
            [[2, -1], [1, -1], [1, -2]],
            [[0, 0], [1, 1], [1 - ROOT / 2, 1 + ROOT / 2], [-ROOT / 2, ROOT / 2]],
        ],
    },
    "darts": {  # Not convex.
        "periods": [[4, 0], [0, 2]],
        "polygons": [[[0, 0], [2, 1], [4, 0], [2, 3]], [[2, 3], [4, 0], [6, 3], [4, 2]]],
    },
    "bricks": {  # Hexagons with two straight corners.
        "periods": [[2, 0], [1, 1]],
        "polygons": [[[0, 0], [1, 0], [2, 0], [2, 1], [1, 1], [0, 1]]],
    },
    "zigzags": {  # Of 14 sides, more than version 1 has digits for.
        "periods": [[6, 0], [0, 1]],
        "polygons": [[[x, x % 2 / 2] for x in range(7)] + [[x, 1 + x % 2 / 2] for x in range(6, -1, -1)]],
    },
}
VERDICTS = {
    ("box_1x1x2", "1u02", "shape"): "bounded",
    ("box_1x1x2", "1u02", "sides"): "stable plane",
    ("box_1x1x2", "tartan", "shape"): "stable quasi",
    ("left", "scalene", "shape"): "stable plane",
    ("right", "scalene", "shape"): "incompatible",
    ("wedge", "wedges", "shape"): "unstable plane",
    ("cube", "darts", "sides"): "stable plane",
    ("cube", "Cairo", "sides"): "incompatible",
    ("hexagonal_prism", "bricks", "sides"): "bounded",
    ("prism_14", "zigzags", "sides"): "bounded",
    ("d30", "rhombille", "sides"): "stable plane",
    ("triakis_icosahedron", "1u09_dual", "shape"): "incompatible",
    ("trapezohedron_100", "1u02", "shape"): "incompatible",
}
SMALL = list(VERDICTS)[:6]  # For the exhaustive sweeps.


@cache
def text(solid: str, tiling: str, fit: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for key in FILES.keys() & {solid, tiling}:
            Path(folder, f"{key}.json").write_text(json.dumps(FILES[key]))
        pair = [Path(folder, f"{key}.json") if key in FILES else key for key in (solid, tiling)]
        out = Path(folder, "certificate.json")
        command = [os.environ["ROLLATLAS"], "prove", *pair, "--fit", fit, "-o", out]
        subprocess.run(command, check=True, capture_output=True)
        return out.read_text()


def fresh(solid: str = "box_1x1x2", tiling: str = "tartan", fit: str = "shape") -> Any:
    return json.loads(text(solid, tiling, fit))


def cube_on(floor: Any, version: int = 2) -> Any:
    """The claim that no face of the unit cube fits a tile of this floor."""
    c = fresh("cube", "Cairo")
    c["tiling"].update(periods=floor["periods"], cells=floor["polygons"])
    return c | {"tolerance": 0.001, "version": version}


def alone(cell: int, face: int, side: int) -> Any:
    return {"class": "bounded", "basis": [], "loops": [], "states": [[cell, face, side, 0, 0]], "tree": []}


class Irregular(Case):
    def accept(self, certificate: Any, verdict: str) -> None:
        self.assertEqual(check(certificate).split(" is ")[1].split(" (")[0], verdict)

    def reject_like(self, certificate: Any, pattern: str) -> None:
        with self.assertRaisesRegex(Rejected, pattern):
            check(certificate)


class Accepts(Irregular):
    def test_known_verdicts(self) -> None:
        for pair, verdict in VERDICTS.items():
            with self.subTest(pair):
                self.accept(fresh(*pair), verdict)
                self.accept(fresh(*pair) | {"version": 2}, verdict)

    def test_the_line_names_rule_and_tolerance(self) -> None:
        start = "the solid with faces 6{4} on the tiling with cells 1{4} is"
        c = fresh("box_1x1x2", "1u02")
        self.assertEqual(check(c), f"{start} bounded (fit by shape, tolerance 1e-07 of each side)")
        self.assertEqual(check(c | {"version": 2}), f"{start} bounded (fit by shape, tolerance 1e-07)")
        c = fresh("box_1x1x2", "1u02", "sides") | {"tolerance": 0.05}
        self.assertEqual(check(c), f"{start} stable plane (fit by sides, tolerance 0.05 of each side)")

    def test_position_and_small_errors_do_not_matter(self) -> None:
        rng = random.Random(2)
        for pair in SMALL * 10:
            c = fresh(*pair) | {"tolerance": 0.001}
            turn, move = cmath.rect(1, rng.uniform(0, 7)), complex(rng.uniform(-99, 99), 50)
            points = c["solid"]["vertices"] + [p for cell in c["tiling"]["cells"] for p in cell]
            for p, offset in [(p, move) for p in points] + [(p, 0j) for p in c["tiling"]["periods"]]:
                z = complex(*p[:2]) * turn + offset
                p[:2] = round(z.real, 8), round(z.imag, 8)
            for vertex in c["solid"]["vertices"]:
                vertex[:] = [x + rng.uniform(-5e-5, 5e-5) for x in vertex]
            self.accept(c, VERDICTS[pair])

    def test_loops_are_in_base_36(self) -> None:
        """The prism's ends never meet, so the digit is read and the roll is what fails."""
        c = fresh("prism_14", "zigzags", "sides")
        part = c["sizes"][0]["components"][0]
        part.update(basis=[[1, 0]], loops=["z"])
        self.reject(c, "sizes[0].components[0].loops[0] does not roll to states[0] shifted by basis[0]")
        part.update(loops=["Z"])
        self.reject_like(c, r"loops\[0\] must be a string of the digits 0123456789abc.*xyz$")


class Form(Irregular):
    def test_junk_at_every_place(self) -> None:
        for c in (fresh("box_1x1x2", "1u02"), fresh("left", "scalene"), fresh("box_1x1x2", "1u02", "sides")):
            for path, holder in places(c):
                old = holder[path[-1]]
                for new in JUNK:
                    both_numbers = type(old) is float and type(new) is int and abs(new) < 2
                    if type(new) is not type(old) and not both_numbers:
                        with changed(holder, path[-1], new), self.assertRaises(Rejected, msg=name(path)):
                            check(c)

    def test_keys_and_version(self) -> None:
        keys = "format, version, class, stable, solid, tiling, fit, tolerance, sizes"
        message = f"the certificate must be an object with exactly the keys {keys}"
        for key in fresh():
            self.reject({k: value for k, value in fresh().items() if k != key}, message)
        self.reject(fresh() | {"components": []}, message)
        for version in (1, 4, 2.0):
            self.reject(fresh() | {"version": version}, "version must be 2 or 3")

    def test_absurd_tolerance(self) -> None:
        for tolerance in (0, -0.001, 9e-8, 0.051, 1, math.nan, math.inf, "0.001", True):
            self.reject(fresh() | {"tolerance": tolerance}, "tolerance must be a number from 1e-07 to 0.05")

    def test_wrong_rule(self) -> None:
        self.reject(fresh() | {"fit": "area"}, 'fit must be "shape" or "sides"')
        one_entry = 'sizes must have one entry, of size null, if fit is "sides"'
        c = fresh("box_1x1x2", "1u02") | {"fit": "sides"}
        self.reject(c, one_entry)
        c["sizes"][0]["size"] = None
        self.reject(c, "the state (0, 1, 0) is in no component of sizes[0]")
        c = fresh("box_1x1x2", "1u02", "sides")
        for sizes in resized(c["sizes"]):
            self.reject(c | {"sizes": sizes}, one_entry)
        c["fit"] = "shape"
        self.reject(c, "sizes[0].size must be a number from 0 to 1000000000")
        c["sizes"][0]["size"] = 2
        self.reject_like(c, r"^sizes\[0\].components\[0\].states\[\d+\] does not fit its cell$")


class Sizes(Irregular):
    def test_every_size_dropped_or_doubled(self) -> None:
        c = fresh()
        for sizes in (*resized(c["sizes"]), []):
            self.reject(c | {"sizes": sizes}, "sizes must be a list of length 2, for the sizes [1, 2]")
        c = fresh("right", "scalene") | {"sizes": [{"size": 1, "components": []}]}
        self.reject(c, "sizes must be a list of length 0, for the sizes []")

    def test_every_size_wrong(self) -> None:
        c = fresh() | {"tolerance": 0.001}
        for (i, entry), factor in itertools.product(enumerate(c["sizes"]), (0, 0.5, 0.9989, 1.0011, 2)):
            with changed(entry, "size", entry["size"] * factor):
                self.reject(c, f"sizes[{i}].size must be {i + 1}, within the tolerance")
        self.reject(c | {"sizes": c["sizes"][::-1]}, "sizes[0].size must be 1, within the tolerance")

    def test_the_best_size_decides(self) -> None:
        self.reject(fresh() | {"class": "bounded", "stable": None}, "class must be quasi")
        self.reject(fresh() | {"stable": False}, "stable must be true")
        self.reject(fresh("wedge", "wedges") | {"stable": True}, "stable must be false")

    def test_mirrored_solid(self) -> None:
        for hand, sizes in (("left", 0), ("right", 1)):
            c = fresh(hand, "scalene") | {"tolerance": 0.001}
            solid = c["solid"]
            solid["vertices"] = [[-x, y, z] for x, y, z in solid["vertices"]]
            self.reject_like(c, r"^solid.vertices\[\d\] is not strictly behind solid.faces\[0\]$")
            solid["faces"] = [face[::-1] for face in solid["faces"]]
            self.reject_like(c, f"^sizes must be a list of length {sizes}, ")

    def test_stretched_tile(self) -> None:
        """A square and a rectangle of 1 by 1 - e differ by about e / √8."""
        self.accept(cube_on(tartan([1], [0.997])), "incompatible")
        self.reject_like(cube_on(tartan([1], [0.9973])), "^sizes must be a list of length 1, ")
        self.reject(
            cube_on(tartan([1], [1 - 0.001 * math.sqrt(8)])),
            "the state (0, 0, 0) is in doubt: it misses its tile by about the tolerance",
        )
        c = fresh("box_1x1x2", "1u02")
        floor = tartan([1], [0.99999])
        c["tiling"].update(periods=floor["periods"], cells=floor["polygons"])
        self.reject(c, "sizes must be a list of length 0, for the sizes []")

    def test_a_near_miss_fits_at_a_wider_tolerance(self) -> None:
        c = fresh("triakis_icosahedron", "1u09_dual")
        for version, narrow, wide in ((2, 0.003, 0.004), (3, 0.008, 0.009)):
            self.accept(c | {"version": version, "tolerance": narrow}, "incompatible")
            self.reject_like(
                c | {"version": version, "tolerance": wide}, "^sizes must be a list of length 1, "
            )

    def test_in_version_3_a_short_side_counts_as_much_as_a_long_one(self) -> None:
        c = fresh("box_1x1x100", "Cairo") | {"tolerance": 0.001}
        floor = tartan([1], [0.0101])
        c["tiling"].update(periods=floor["periods"], cells=floor["polygons"])
        self.accept(c, "incompatible")
        self.reject_like(c | {"version": 2}, "^sizes must be a list of length 1, ")

    def test_in_version_3_sizes_whose_ranges_overlap_are_one(self) -> None:
        self.accept(cube_on(tartan([1], [0.9979]), 3), "incompatible")
        self.reject_like(cube_on(tartan([1], [0.9981]), 3), "^sizes must be a list of length 1, ")
        self.reject_like(cube_on(tartan([1, 0.997], [1, 0.997]), 3), "^sizes must be a list of length 2, ")
        widths = [1, 0.9985, 0.997]
        c = cube_on(tartan(widths, widths), 3) | {"sizes": [{"size": 0.9985, "components": []}]}
        self.reject_like(c, r"^sizes\[0\].size must be ")

    def test_sizes_that_the_tolerance_cannot_sort(self) -> None:
        for widths, pattern in (
            ([1, 0.9995], "^sizes must be a list of length 1, "),
            ([1, 0.99], "^sizes must be a list of length 2, "),
            ([1, 0.9993, 0.9986], r"^it is in doubt whether 0.9986 and 0.99965\d* are one size$"),
        ):
            self.reject_like(cube_on(tartan(widths, widths)), pattern)

    def test_the_number_for_a_size_cannot_choose_the_states(self) -> None:
        """Sizes 0.5 and 0.5006 are two. A cube of 0.5004 would stand for the first, and fit both tiles."""
        c = cube_on(tartan([1, 0.5, 0.5012], [0.5]))
        c["sizes"] = [{"size": size, "components": []} for size in (0.5004, 0.5006)]
        self.reject(c, "the state (2, 0, 0) is in doubt: it depends on sizes[0].size")


class States(Irregular):
    def test_every_component_dropped_or_doubled(self) -> None:
        for c in (fresh(*pair) for pair in SMALL):
            for i, entry in enumerate(c["sizes"]):
                parts = entry["components"]
                for k, part in enumerate(parts):
                    first, least = tuple(part["states"][0][:3]), tuple(min(part["states"])[:3])
                    with changed(entry, "components", parts[:k] + parts[k + 1 :]):
                        self.reject(c, f"the state {least} is in no component of sizes[{i}]")
                    with changed(entry, "components", [*parts, part]):
                        where = f"sizes[{i}].components[{len(parts)}]"
                        self.reject(c, f"{where}.states[0] repeats the state {first}")

    def test_every_other_state_added(self) -> None:
        for c in (fresh(), fresh("left", "scalene"), fresh("wedge", "wedges")):
            cells, faces = len(c["tiling"]["cells"]), len(c["solid"]["faces"])
            for i, entry in enumerate(c["sizes"]):
                parts = entry["components"]
                listed = {tuple(state[:3]) for part in parts for state in part["states"]}
                for state in set(itertools.product(range(cells), range(faces), range(5))) - listed:
                    with changed(entry, "components", [*parts, alone(*state)]):
                        self.reject(c, f"sizes[{i}].components[{len(parts)}].states[0] does not fit its cell")

    def test_every_number_of_a_proof(self) -> None:
        for c in (fresh(), fresh("left", "scalene"), fresh("wedge", "wedges")):
            for path, holder in places(c):
                old = holder[path[-1]]
                if path[0] == "sizes" and type(old) is int:
                    with changed(holder, path[-1], old + 1):
                        self.reject_like(c, rf"^sizes\[{path[1]}\].components\[")

    def test_every_class_of_a_component(self) -> None:
        for c in (fresh(*pair) for pair in SMALL):
            for path, holder in places(c):
                if path[0] == "sizes" and path[-1] == "class":
                    old = holder["class"]
                    for new in {"bounded", "band", "hollow", "quasi", "plane"} - {old}:
                        with changed(holder, "class", new):
                            self.reject(c, f"{name(path)} must be {old}")

    def test_a_component_cut_into_single_states(self) -> None:
        c = fresh("left", "scalene") | {"class": "bounded", "stable": None}
        (entry,) = c["sizes"]
        entry["components"] = [alone(*state[:3]) for part in entry["components"] for state in part["states"]]
        self.reject(c, "sizes[0].components[0].states[0] rolled over side 0 leaves the component")


class Polygons(Irregular):
    def test_every_corner_of_a_tile_moved(self) -> None:
        c = fresh("wedge", "wedges")
        for cell in c["tiling"]["cells"]:
            for corner, axis in itertools.product(cell, (0, 1)):
                with changed(corner, axis, corner[axis] + 1e-5):
                    self.reject_like(c, r"^side \d of tiling.cells\[\d\] has 0 opposite sides, not 1$")

    def test_every_tile_dropped_doubled_or_reversed(self) -> None:
        c = fresh()
        cells = c["tiling"]["cells"]
        for new in (*resized(cells), cells * 2):
            with changed(c["tiling"], "cells", new):
                self.reject(c, "tiling.periods do not span the area of tiling.cells")
        for i, cell in enumerate(cells):
            with changed(cells, i, cell[::-1]):
                self.reject(c, f"tiling.cells[{i}] runs clockwise")

    def test_tiles_that_are_not_simple(self) -> None:
        """Sides and areas agree here, yet the tiles overlap."""
        for bottom, cause in (
            ([[0, 0], [0.8, 0.2], [0.5, 0.4], [0.5, -0.2]], "touches or crosses its own side 0"),
            ([[0, 0], [0.8, 0], [0.4, 0]], "touches or crosses its own side 0"),
            ([[0, 0], [0, 0]], "has a side of no length"),
        ):
            cell = [*bottom, [1, 0], [1, 1], *([x, y + 1] for x, y in reversed(bottom))]
            self.reject(
                cube_on({"periods": [[1, 0], [0, 1]], "polygons": [cell]}), f"tiling.cells[0] {cause}"
            )

    def test_a_corner_in_the_middle_of_a_side(self) -> None:
        floor = {"periods": [[1, 0], [0.5, 0.5]], "polygons": [rectangle(0, 0, 1, 0.5)]}
        self.reject(cube_on(floor), "side 0 of tiling.cells[0] has 0 opposite sides, not 1")

    def test_too_many_sides(self) -> None:
        floor = {"periods": [[1, 0], [0, 1]], "polygons": [[[0, 0]] * 37]}
        self.reject(cube_on(floor), "tiling.cells[0] must be a list of length 3 to 36")

    def test_units(self) -> None:
        self.reject(cube_on(tartan([2], [1])), "the longest side of tiling.cells must have length 1")
        c = fresh()
        c["solid"]["vertices"] = [[x / 2 for x in vertex] for vertex in c["solid"]["vertices"]]
        self.reject(c, "the longest side of solid.faces must have length 1")

    def test_every_vertex_bends_a_face(self) -> None:
        c = fresh("box_1x1x2", "1u02", "sides") | {"tolerance": 0.001}
        for vertex, axis in itertools.product(c["solid"]["vertices"], range(3)):
            with changed(vertex, axis, vertex[axis] * 0.999):
                self.accept(c, "stable plane")
            with changed(vertex, axis, vertex[axis] * 0.95):
                self.reject_like(c, r"^solid.faces\[\d\] is not flat within the tolerance$")

    def test_every_face_dropped_doubled_reversed_or_twisted(self) -> None:
        c = fresh()
        faces = c["solid"]["faces"]
        unmatched = r"^side \d of solid.faces\[\d\] has [02] opposite sides, not 1$"
        for new in resized(faces):
            with changed(c["solid"], "faces", new):
                self.reject_like(c, unmatched)
        for f, face in enumerate(faces):
            with changed(faces, f, face[::-1]):
                self.reject_like(c, unmatched)
            for new in ([face[1], face[0], *face[2:]], face * 2, [*face, face[0]], [face[0]] * 3):
                with changed(faces, f, new):
                    self.reject(c, f"solid.faces[{f}] is not a strictly convex polygon")

    def test_a_dent_or_a_flat_edge(self) -> None:
        c = fresh("bipyramid_3", "1u01")
        ring = [[0, 0, 0], [1, 0, 0], [0.5, 0.5, 0]]
        c["solid"]["faces"] = [face for i in range(3) for face in ([i, (i + 1) % 3, 3], [(i + 1) % 3, i, 4])]
        c["solid"]["vertices"] = [*ring, [0.5, 0.2, 0.5], [0.5, 0.2, -0.1]]
        self.accept(c, "incompatible")
        for z in (0, 0.1):
            c["solid"]["vertices"][4][2] = z
            self.reject_like(c, r"^solid.vertices\[\d\] is not strictly behind solid.faces\[1\]$")
