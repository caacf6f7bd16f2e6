"""Test scripts/check_certificate.py on certificates from the binary that ROLLATLAS names.

    ROLLATLAS=target/release/rollatlas python3 -m unittest discover -s tests/scripts

Every corruption expects one exact message. Where that depends on how the solid rolls, `Table` predicts
it by moving the solid's vertices in space, which also tests the checker's hand.
"""

from __future__ import annotations

import itertools
import json
import math
import os
import random
import runpy
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check_certificate.py"
CHECKER = runpy.run_path(str(SCRIPT))
check, Rejected = CHECKER["check"], CHECKER["Rejected"]

VERDICTS = {
    ("cube", "1u01"): "incompatible",
    ("j1", "1u02"): "bounded",
    ("triangular_prism", "1u02"): "band",
    ("truncated_tetrahedron", "1u03"): "hollow",
    ("tetrahedron", "1u04"): "stable quasi",
    ("cube", "1u02"): "stable plane",
    ("j1", "1u06"): "unstable plane",
    ("triangular_prism", "1u07"): "unstable quasi",
    ("prism_500", "1u02"): "band",
    ("antiprism_500", "1u01"): "band",
    ("dodecagonal_prism", "1u10"): "unstable quasi",
    ("snub_cube", "1u04"): "bounded",
    ("snub_cube_mirror", "1u04"): "unstable quasi",
}
SMALL = list(VERDICTS)[:7]  # For the exhaustive sweeps.
CLASSES = ["incompatible", "bounded", "band", "hollow", "quasi", "plane"]
JUNK: list[Any] = [None, True, False, 0, 1, -1, 1.0, 0.5, 10**400, -(10**400), 1e300, math.nan, math.inf]
JUNK += ["", "1", "x\n", [], {}]
AREA = "tiling.periods do not span the area of tiling.cells"
TEXTS: dict[tuple[str, str], str] = {}


def setUpModule() -> None:
    if "ROLLATLAS" not in os.environ:
        raise RuntimeError("set ROLLATLAS to the path of the rollatlas binary")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "certificate.json")
        for pair in VERDICTS:
            subprocess.run(
                [os.environ["ROLLATLAS"], "prove", *pair, "-o", out], check=True, capture_output=True
            )
            TEXTS[pair] = out.read_text()


def fresh(solid: str = "j1", tiling: str = "1u06") -> Any:
    return json.loads(TEXTS[solid, tiling])


def small() -> Iterator[Any]:
    return (fresh(*pair) for pair in SMALL)


def components() -> Iterator[tuple[Any, str, Any]]:
    return ((c, f"components[{i}]", part) for c in small() for i, part in enumerate(c["components"]))


def places(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Every value below a node, as its path and the list or object that holds it."""
    if isinstance(node, (dict, list)):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield (*path, key), node
            yield from places(node[key], (*path, key))


def name(path: tuple[Any, ...]) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)[1:]


@contextmanager
def changed(holder: Any, key: Any, value: Any) -> Iterator[None]:
    old, holder[key] = holder[key], value
    yield
    holder[key] = old


def resized(row: list[Any]) -> Iterator[list[Any]]:
    """The list with each element in turn dropped, then doubled."""
    for i in range(len(row)):
        yield row[:i] + row[i + 1 :]
        yield row[: i + 1] + row[i:]


def edges(polygon: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(polygon, polygon[1:] + polygon[:1]))


def minus(a: Any, b: Any) -> list[float]:
    return [x - y for x, y in zip(a, b)]


def cross(a: Any, b: Any) -> list[float]:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def independent(basis: list[list[int]]) -> bool:
    return [0, 0] not in basis and (len(basis) < 2 or basis[0][0] * basis[1][1] != basis[0][1] * basis[1][0])


class Table:
    """Rolls by rigid motions and by searching coordinates, with no arithmetic on side numbers."""

    def __init__(self, certificate: Any) -> None:
        self.components = certificate["components"]
        self.vertices, self.faces = certificate["solid"]["vertices"], certificate["solid"]["faces"]
        self.periods = [complex(*p) for p in certificate["tiling"]["periods"]]
        self.cells = [[complex(*p) for p in cell] for cell in certificate["tiling"]["cells"]]
        self.known: dict[tuple[int, ...], Any] = {}

    def tile(self, cell: int, x: int, y: int) -> list[complex]:
        return [p + x * self.periods[0] + y * self.periods[1] for p in self.cells[cell]]

    def lay(self, face: int, a: int, b: int, at_a: complex, at_b: complex) -> dict[int, complex]:
        """Where a face's vertices land if a rotation puts the solid above it, with a and b as given."""
        origin = self.vertices[a]
        ex = minus(self.vertices[b], origin)
        up = cross(ex, minus(self.vertices[min(set(self.faces[face]) - {a, b})], origin))
        height = sum(u * x for vertex in self.vertices for u, x in zip(up, minus(vertex, origin)))
        ey = cross([u / math.copysign(math.hypot(*up), height) for u in up], ex)
        axes = [complex(x, y) * (at_b - at_a) for x, y in zip(ex, ey)]
        return {
            v: at_a + sum(e * x for e, x in zip(axes, minus(self.vertices[v], origin)))
            for v in self.faces[face]
        }

    def tip(self, cell: int, face: int, side: int, over: int) -> Any:
        def on(points: Any, laid: dict[int, complex]) -> list[int]:
            return [v for p in points for v in laid if abs(laid[v] - p) < 1e-4]

        tile = self.cells[cell]
        if over >= len(tile):
            return None
        ends = edges(self.faces[face])[side]
        both = (self.lay(face, a, b, tile[0], tile[1]) for a, b in (ends, ends[::-1]))
        (laid,) = (way for way in both if len(on(tile, way)) == len(tile))
        p, q = edges(tile)[over]
        a, b = on((p, q), laid)
        (face,) = (f for f, other in enumerate(self.faces) if f != face and a in other and b in other)
        laid = self.lay(face, a, b, p, q)
        for x, y, other in itertools.product((0, 1, -1, 2, -2), (0, 1, -1, 2, -2), range(len(self.cells))):
            tile = self.tile(other, x, y)
            if abs(sum(tile) / len(tile) - sum(laid.values()) / len(laid)) < 1e-4:  # Concentric, so equal.
                sets = [set(edge) for edge in edges(self.faces[face])]
                return other, face, sets.index(set(on(tile[:2], laid))), x, y
        return None

    def walk(self, state: Any, sides: list[int]) -> Any:
        for over in sides:
            key = (*state[:3], over)
            if key not in self.known:
                self.known[key] = self.tip(*key)
            if self.known[key] is None:
                return None
            *landed, dx, dy = self.known[key]
            state = [*landed, state[3] + dx, state[4] + dy]
        return state

    def fault(self, only: Any = None) -> str | None:
        """The message for the first wrong roll in all components, or in only one."""
        for n, part in enumerate(self.components):
            if only is not None and part is not only:
                continue
            states, basis, where = part["states"], part["basis"], f"components[{n}]"
            for i, (parent, over) in enumerate(part["tree"]):
                if self.walk(states[parent], [over]) != states[i + 1]:
                    return f"{where}.tree[{i}] does not roll to states[{i + 1}]"
            for i, loop in enumerate(part["loops"]):
                if self.walk(states[0], [int(digit, 12) for digit in loop]) != states[0][:3] + basis[i]:
                    return f"{where}.loops[{i}] does not roll to states[0] shifted by basis[{i}]"
            lattice = {(0, 0)}
            for a, b in basis:
                lattice = {(x + k * a, y + k * b) for x, y in lattice for k in range(-6, 7)}
            shifts = {tuple(state[:3]): state[3:] for state in states}
            for (i, state), over in itertools.product(enumerate(states), range(12)):
                end, start = self.walk(state, [over]), f"{where}.states[{i}] rolled over side {over}"
                if end and tuple(end[:3]) not in shifts:
                    return f"{start} leaves the component"
                if end and tuple(minus(end[3:], shifts[tuple(end[:3])])) not in lattice:
                    return f"{start} misses the listed shift modulo basis"
        return None


class Case(unittest.TestCase):
    def expect(self, certificate: Any, message: str | None) -> None:
        """Expect exactly this rejection, or with None the pair's known verdict."""
        if message is None:
            pair = certificate["solid"]["id"], certificate["tiling"]["id"]
            self.assertEqual(check(certificate), f"{pair[0]} on {pair[1]} is {VERDICTS[pair]}")
        else:
            with self.assertRaises(Rejected, msg=message) as caught:
                check(certificate)
            self.assertEqual(str(caught.exception), message)

    def reject(self, certificate: Any, message: str | None) -> None:
        self.assertIsNotNone(message)
        self.expect(certificate, message)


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


class Types(Case):
    def demand(self, c: Any, path: tuple[Any, ...], old: Any, new: Any) -> str | None:
        """What the value at a place must be, or None if the new one has that form."""
        kind = "/".join("*" if isinstance(key, int) else key for key in path)
        if isinstance(old, dict):
            return f"an object with exactly the keys {', '.join(old)}"
        if isinstance(old, list):
            sizes = {"solid/vertices": "4 or more", "solid/faces": "4 or more", "solid/faces/*": "3 or more"}
            sizes |= {"tiling/cells": "1 or more", "tiling/cells/*": "3 or more", "components": "0 or more"}
            sizes |= {"components/*/basis": "0 to 2", "components/*/states": "1 or more"}
            size = sizes.get(kind, str(len(old)))
            return None if new == [] and size.split()[0] == "0" else f"a list of length {size}"
        if path[-1] in ("format", "version", "class", "stable"):
            return None if repr(new) == repr(old) else old if path[-1] == "class" else json.dumps(old)
        if path[-1] == "id":
            return None if new == "1" else "a non-empty printable string"
        if "loops" in path:
            return None if new in ("", "1") else "a string of the digits 0123456789ab"
        if path[1] in ("vertices", "periods", "cells"):
            return None if repr(new) in ("0", "1", "-1", "1.0", "0.5") else "a number from -1000 to 1000"
        low, high = self.bounds(c, path)
        return None if type(new) is int and low <= new <= high else f"an integer from {low} to {high}"

    def bounds(self, c: Any, path: tuple[Any, ...]) -> tuple[int, int]:
        if path[0] == "solid":
            return 0, len(c["solid"]["vertices"]) - 1
        if path[2] == "tree":
            return 0, (path[3], 11)[path[4]]
        if path[2] == "states" and path[4] < 3:
            return 0, (len(c["tiling"]["cells"]) - 1, len(c["solid"]["faces"]) - 1, 11)[path[4]]
        return -(10**9), 10**9

    def test_junk_at_every_place(self) -> None:
        """Values of the right form are left to the sweeps of Geometry and Claims."""
        for c in (
            fresh("cube", "1u01"),
            fresh("j1", "1u02"),
            fresh("triangular_prism", "1u02"),
            fresh("cube", "1u02"),
        ):
            for path, holder in places(c):
                old, values = holder[path[-1]], JUNK
                if type(old) is int and path != ("version",):
                    low, high = self.bounds(c, path)
                    values = [*JUNK, float(old), low - 1, high + 1, old - high - 1]
                for new in values:
                    demand = self.demand(c, path, old, new)
                    if demand:
                        with changed(holder, path[-1], new):
                            self.reject(c, f"{name(path)} must be {demand}")

    def test_missing_and_unknown_keys(self) -> None:
        c = fresh()
        objects = [(name(path), holder[path[-1]]) for path, holder in places(c)]
        for where, value in [("the certificate", c), *objects]:
            if isinstance(value, dict):
                message = f"{where} must be an object with exactly the keys {', '.join(value)}"
                for key in list(value):
                    old = value.pop(key)
                    self.reject(c, message)
                    value[key] = old
                value["note"] = ""
                self.reject(c, message)
                del value["note"]
                if value is c:
                    for junk in JUNK:
                        self.reject(junk, message)

    def test_lists_of_fixed_length(self) -> None:
        c = fresh()
        for path, holder in places(c):
            old = holder[path[-1]]
            if isinstance(old, list) and self.demand(c, path, old, None) == f"a list of length {len(old)}":
                for new in (*resized(old), [*old, 0]):
                    with changed(holder, path[-1], new):
                        self.reject(c, f"{name(path)} must be a list of length {len(old)}")

    def test_other_format(self) -> None:
        self.reject({**fresh(), "format": "rollatlas"}, 'format must be "rollatlas certificate"')
        self.reject({**fresh(), "version": 2}, "version must be 1")


def irregular(where: str) -> str:
    return f"{where} is not a regular polygon with unit sides"


def unmatched(faces: list[list[int]]) -> str:
    everything = [edge for face in faces for edge in edges(face)]
    counts = (
        (f, s, everything.count(e[::-1])) for f, face in enumerate(faces) for s, e in enumerate(edges(face))
    )
    return next(f"side {s} of solid.faces[{f}] has {n} opposite sides, not 1" for f, s, n in counts if n != 1)


class Geometry(Case):
    def test_every_coordinate(self) -> None:
        for c in small():
            for path, holder in places(c):
                if path[1:2] == ("vertices",) and len(path) == 4:
                    f = next(f for f, face in enumerate(c["solid"]["faces"]) if path[2] in face)
                    # A triangle whose corner leaves its plane is only distorted to second order.
                    message, steps = irregular(f"solid.faces[{f}]"), (0.01, -0.01, 1)
                elif path[1:2] == ("cells",) and len(path) == 5:
                    message, steps = irregular(name(path[:3])), (1e-5, -1e-5, 1)
                else:
                    continue
                for step in steps:
                    with changed(holder, path[-1], holder[path[-1]] + step * 0.9):
                        self.reject(c, message)

    def test_every_period(self) -> None:
        c = fresh()
        for period, axis, step in itertools.product(c["tiling"]["periods"], (0, 1), (1e-4, -1e-4, 1)):
            with changed(period, axis, period[axis] + step):
                self.reject(c, AREA)
        p, q = c["tiling"]["periods"]
        for periods in ([p, p], [p, [0, 0]], [p, [2 * x for x in q]], [p, [x / 2 for x in q]]):
            with changed(c["tiling"], "periods", periods):
                self.reject(c, AREA)
        with changed(c["tiling"], "periods", [q, p]):  # The same tiling, but the shifts now mean other tiles.
            self.reject(c, Table(c).fault())

    def test_bricks_are_not_edge_to_edge(self) -> None:
        for slip in (0.5, 1e-5):
            c = fresh("cube", "1u02")
            c["tiling"].update(periods=[[1, 0], [slip, 1]], cells=[[[0, 0], [1, 0], [1, 1], [0, 1]]])
            self.reject(c, "side 0 of tiling.cells[0] has 0 opposite sides, not 1")

    def test_overlaps(self) -> None:
        c = fresh("cube", "1u02")
        square = [[0, 0], [1, 0], [1, 1], [0, 1]]
        c["tiling"].update(periods=[[1, 0], [0, 1]], cells=[square, [[x + 0.5, y + 0.5] for x, y in square]])
        self.reject(c, AREA)  # Two layers, each edge to edge.
        c["tiling"].update(periods=[[2, 0], [0, 1]], cells=[square, square])
        self.reject(c, "side 0 of tiling.cells[0] has 2 opposite sides, not 1")

    def test_every_vertex_number(self) -> None:
        for c in small():
            vertices, faces = c["solid"]["vertices"], c["solid"]["faces"]
            for f, face in enumerate(faces):
                for i, v in itertools.product(range(len(face)), range(len(vertices))):
                    if v != face[i]:
                        with changed(face, i, v):
                            unit = all(
                                abs(math.dist(vertices[a], vertices[b]) - 1) < 1e-6 for a, b in edges(face)
                            )
                            regular = unit and len(face) == 3
                            self.reject(c, unmatched(faces) if regular else irregular(f"solid.faces[{f}]"))

    def test_every_element_dropped_or_doubled(self) -> None:
        c = fresh()
        solid, tiling = c["solid"], c["tiling"]
        for where, polygons in (("solid.faces", solid["faces"]), ("tiling.cells", tiling["cells"])):
            for i, polygon in enumerate(polygons):
                for new in resized(polygon):
                    with changed(polygons, i, new):
                        short = f"{where}[{i}] must be a list of length 3 or more"
                        self.reject(c, short if len(new) < 3 else irregular(f"{where}[{i}]"))
        for new in resized(solid["faces"]):
            with changed(solid, "faces", new):
                self.reject(c, unmatched(new))
        for new in resized(tiling["cells"]):
            with changed(tiling, "cells", new):
                self.reject(c, AREA)
        last = next(name(path) for path, face in places(c) if path[1:2] == ("faces",) and face[path[-1]] == 4)
        for i, vertex in enumerate(solid["vertices"]):
            with changed(solid, "vertices", solid["vertices"][:i] + solid["vertices"][i + 1 :]):
                self.reject(c, f"{last} must be an integer from 0 to 3")
            with changed(solid, "vertices", [*solid["vertices"], vertex]):
                self.reject(c, "solid.vertices[5] is on no face")

    def test_every_polygon_reversed(self) -> None:
        for c in small():
            faces, cells = c["solid"]["faces"], c["tiling"]["cells"]
            for f, face in enumerate(faces):
                with changed(faces, f, face[::-1]):
                    self.reject(c, unmatched(faces))
            for i, cell in enumerate(cells):
                with changed(cells, i, cell[::-1]):
                    self.reject(c, f"tiling.cells[{i}] runs clockwise")

    def test_star_rhombus_and_wrong_size(self) -> None:
        c = fresh()
        radius = 0.5 / math.sin(2 * math.pi / 5)
        star = [
            [radius * math.cos(0.8 * math.pi * i), radius * math.sin(0.8 * math.pi * i)] for i in range(5)
        ]
        cell = c["tiling"]["cells"][0]
        rhombus = [[0, 0], [1, 0], [1.6, 0.8], [0.6, 0.8]]
        for new in (star, rhombus, cell * 2, [cell[0]] * 3, [[2 * x, 2 * y] for x, y in cell]):
            with changed(c["tiling"]["cells"], 0, new):
                self.reject(c, irregular("tiling.cells[0]"))

    def test_dented_and_flat_solids(self) -> None:
        """A cube with a pyramid pressed into its top, and two cubes end to end."""
        c = fresh()
        ring = [[0, 0], [1, 0], [1, 1], [0, 1]]
        walls = [[i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4] for i in range(4)]
        c["solid"]["vertices"] = [[*p, z] for z in (0, 1) for p in ring] + [[0.5, 0.5, 1 - math.sqrt(0.5)]]
        c["solid"]["faces"] = [[3, 2, 1, 0], *walls] + [[i + 4, (i + 1) % 4 + 4, 8] for i in range(4)]
        self.reject(c, "solid.vertices[2] is not strictly behind solid.faces[5]")
        c["solid"]["vertices"] = [[*p, z] for z in (0, 1, 2) for p in ring]
        c["solid"]["faces"] = [[3, 2, 1, 0], *walls, *([v + 4 for v in w] for w in walls), [8, 9, 10, 11]]
        self.reject(c, "solid.vertices[8] is not strictly behind solid.faces[1]")
        c["solid"].update(vertices=[[*p, 0] for p in ring], faces=[[0, 1, 2, 3], [3, 2, 1, 0]])
        self.reject(c, "solid.faces must be a list of length 4 or more")

    def test_mirror_images(self) -> None:
        """A mirror turns polygons inside out; rewinding them, each side 0 kept, spoils the rolls."""
        for pair in (("snub_cube", "1u04"), ("snub_cube_mirror", "1u04"), ("j1", "1u06")):
            c = fresh(*pair)
            solid = c["solid"]
            solid["vertices"] = [[-x, y, z] for x, y, z in solid["vertices"]]
            v = min(set(range(9)) - set(solid["faces"][0]))
            self.reject(c, f"solid.vertices[{v}] is not strictly behind solid.faces[0]")
            solid["faces"] = [face[1::-1] + face[:1:-1] for face in solid["faces"]]
            self.reject(c, Table(c).fault())

            c = fresh(*pair)
            tiling = c["tiling"]
            tiling["periods"] = [[-x, y] for x, y in tiling["periods"]]
            tiling["cells"] = [[[-x, y] for x, y in cell] for cell in tiling["cells"]]
            self.reject(c, "tiling.cells[0] runs clockwise")
            tiling["cells"] = [cell[1::-1] + cell[:1:-1] for cell in tiling["cells"]]
            self.reject(c, Table(c).fault())


def repeated(c: Any) -> str:
    listed = [
        (tuple(state[:3]), f"components[{n}].states[{i}]")
        for n, part in enumerate(c["components"])
        for i, state in enumerate(part["states"])
    ]
    first = dict(reversed(listed))
    return next(f"{where} repeats the state {state}" for state, where in listed if first[state] != where)


def missing(states: list[list[int]]) -> str:
    return f"the state {tuple(min(states)[:3])} is in no component"


class Claims(Case):
    def test_every_class_and_stability(self) -> None:
        for c in (*small(), fresh("triangular_prism", "1u07")):
            for where, holder in [("", c)] + [
                (f"components[{i}].", p) for i, p in enumerate(c["components"])
            ]:
                right = holder["class"]
                for wrong in set(CLASSES) - {right}:
                    with changed(holder, "class", wrong):
                        self.reject(c, f"{where}class must be {right}")
            for stable in {True, False, None} - {c["stable"]}:
                self.reject({**c, "stable": stable}, f"stable must be {json.dumps(c['stable'])}")

    def test_every_number_of_every_state(self) -> None:
        """All states are listed, so one that changes is no state, or is then listed twice."""
        for c, where, part in components():
            cells, faces = c["tiling"]["cells"], c["solid"]["faces"]
            for i, state in enumerate(part["states"]):
                for k, count in enumerate((len(cells), len(faces), 7)):
                    for new in set(range(count)) - {state[k]}:
                        with changed(state, k, new):
                            fits = state[2] < len(cells[state[0]]) == len(faces[state[1]])
                            self.reject(
                                c, repeated(c) if fits else f"{where}.states[{i}] does not fit its cell"
                            )
                # Even a step by a vector of L fails: the tree must arrive at exactly the listed shift.
                for x, y in [[1, 0], [-1, 0], [0, 1], [0, -1], *part["basis"]]:
                    with changed(part["states"], i, [*state[:3], state[3] + x, state[4] + y]):
                        first = f"{where}.states[0] must have the shift (0, 0)"
                        self.reject(c, f"{where}.tree[{i - 1}] does not roll to states[{i}]" if i else first)

    def test_every_state_dropped_or_doubled(self) -> None:
        for c, where, part in components():
            for new in resized(part["states"]):
                with changed(part, "states", new):
                    what = f"tree must be a list of length {len(new) - 1}"
                    self.reject(c, f"{where}.{what if new else 'states must be a list of length 1 or more'}")
            if part["tree"]:
                last, step = part["states"][-1], part["tree"][-1]
                with changed(part, "states", part["states"][:-1]), changed(part, "tree", part["tree"][:-1]):
                    self.reject(c, missing([last]))
                with (
                    changed(part, "states", [*part["states"], last]),
                    changed(part, "tree", [*part["tree"], step]),
                ):
                    self.reject(c, repeated(c))

    def test_every_number_of_every_tree(self) -> None:
        """A changed step stays valid exactly if it is another real roll to the same state."""
        for c in small():
            table = Table(c)
            for part in c["components"]:
                for i, step in enumerate(part["tree"]):
                    for k, count in enumerate((i + 1, 12)):
                        for new in set(range(count)) - {step[k]}:
                            with changed(step, k, new):
                                self.expect(c, table.fault(part))

    def test_every_digit_of_every_loop(self) -> None:
        """A changed loop stays valid exactly if it is another real path to the same place."""
        for c in small():
            table = Table(c)
            for part in c["components"]:
                for i, loop in enumerate(part["loops"]):
                    for k, new in itertools.product(range(len(loop)), ["", "00", *"0123456b"]):
                        with changed(part["loops"], i, loop[:k] + new + loop[k + 1 :]):
                            self.expect(c, table.fault(part))

    def test_loops_that_are_empty_or_no_digits(self) -> None:
        for c, where, part in components():
            for i, loop in enumerate(part["loops"]):
                with changed(part["loops"], i, ""):
                    self.reject(c, f"{where}.loops[{i}] does not roll to states[0] shifted by basis[{i}]")
                for extra in "cA -\N{ARABIC-INDIC DIGIT ONE}":
                    with changed(part["loops"], i, loop + extra):
                        self.reject(c, f"{where}.loops[{i}] must be a string of the digits 0123456789ab")

    def test_every_number_of_every_basis(self) -> None:
        for c, where, part in components():
            for i, vector in enumerate(part["basis"]):
                for dx, dy in (
                    (1, 0),
                    (-1, 0),
                    (0, 1),
                    (0, -1),
                    [-x for x in vector],
                    [-2 * x for x in vector],
                ):
                    with changed(part["basis"], i, [vector[0] + dx, vector[1] + dy]):
                        loop = f"loops[{i}] does not roll to states[0] shifted by basis[{i}]"
                        what = loop if independent(part["basis"]) else "basis is not independent"
                        self.reject(c, f"{where}.{what}")
            for new in resized(part["basis"]):
                with changed(part, "basis", new):
                    what = (
                        "basis is not independent"
                        if len(new) == 2
                        else "basis must be a list of length 0 to 2"
                    )
                    what = (
                        f"loops must be a list of length {len(new)}"
                        if len(new) < len(part["loops"])
                        else what
                    )
                    self.reject(c, f"{where}.{what}")

    def test_sublattices(self) -> None:
        """The loops are true here, so only closure can object."""
        for c, _, part in components():
            basis, loops = part["basis"], part["loops"]
            for i, factor in itertools.product(range(len(basis)), (0, 2, 3)):
                vector, loop = ([[factor * x for x in basis[i]]], [loops[i] * factor]) if factor else ([], [])
                part.update(
                    basis=basis[:i] + vector + basis[i + 1 :], loops=loops[:i] + loop + loops[i + 1 :]
                )
                message = Table(c).fault(part)
                self.assertRegex(str(message), "misses the listed shift modulo basis$")
                self.reject(c, message)
            part.update(basis=basis, loops=loops)

    def test_superlattices(self) -> None:
        """Closure holds modulo all of Z², so only the loops can object."""
        tried = set()
        for c, where, part in components():
            basis, loops = part["basis"], part["loops"]
            if len(basis) < 2 or abs(basis[0][0] * basis[1][1] - basis[0][1] * basis[1][0]) > 1:
                tried.add(len(basis))
                i = int(basis[:1] == [[1, 0]])
                with changed(part, "basis", [[1, 0], [0, 1]]), changed(part, "loops", [*loops, "0", "0"][:2]):
                    self.reject(c, f"{where}.loops[{i}] does not roll to states[0] shifted by basis[{i}]")
        self.assertEqual(tried, {0, 1, 2})

    def test_every_component_dropped_or_doubled(self) -> None:
        for c, _, part in components():
            with changed(c, "components", [other for other in c["components"] if other is not part]):
                self.reject(c, missing(part["states"]))
            with changed(c, "components", [*c["components"], part]):
                self.reject(c, repeated(c))

    def test_every_component_split(self) -> None:
        """The last state becomes a component of its own."""
        for c, _, part in components():
            if part["tree"]:
                states = [[*part["states"][-1][:3], 0, 0]]
                leaf = {"class": "bounded", "basis": [], "loops": [], "states": states, "tree": []}
                rest = {**part, "states": part["states"][:-1], "tree": part["tree"][:-1]}
                others = [other for other in c["components"] if other is not part]
                for halves in ([leaf, rest], [rest, leaf]):
                    with changed(c, "components", halves + others):
                        message = Table(c).fault()
                        self.assertRegex(str(message), "leaves the component$")
                        self.reject(c, message)

    def test_every_component_merged(self) -> None:
        rng = random.Random(2)
        for c in small():
            for a, b in itertools.permutations(c["components"], 2):
                n = len(a["states"])
                tree = [*a["tree"], [rng.randrange(n), rng.randrange(3)], *([p + n, s] for p, s in b["tree"])]
                merged = {**a, "states": a["states"] + b["states"], "tree": tree}
                with changed(c, "components", [merged] + [p for p in c["components"] if p not in (a, b)]):
                    self.reject(c, f"components[0].tree[{n - 1}] does not roll to states[{n}]")


class CommandLine(unittest.TestCase):
    VALID = "good.json: valid: j1 on 1u06 is unstable plane\n"

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "good.json").write_text(TEXTS["j1", "1u06"])

    def call(self, *arguments: str, **env: str) -> tuple[int, str, str]:
        command = [sys.executable, str(SCRIPT), *arguments]
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=os.environ | env,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )
        return done.returncode, done.stdout, done.stderr

    def test_valid(self) -> None:
        self.assertTrue(os.access(SCRIPT, os.X_OK))
        self.assertEqual(self.call("good.json", "good.json"), (0, self.VALID * 2, ""))

    def test_usage(self) -> None:
        usage = "usage: check_certificate.py F.json...\n"
        self.assertEqual(self.call(), (2, "", usage))
        self.assertEqual(self.call("--help"), (0, usage, ""))

    def test_bad_files_do_not_stop_the_rest(self) -> None:
        good = TEXTS["j1", "1u06"].encode()
        files = {
            "wrong": (json.dumps({**fresh(), "stable": True}).encode(), "stable must be false"),
            "nan": (json.dumps({**fresh(), "version": math.nan}).encode(), "version must be 1"),
            "twice": (b'{"class":"band",' + good[1:], 'the key "class" is repeated'),
            "empty": (b"", "not JSON: Expecting value: line 1 column 1 (char 0)"),
            "cut": (b'{"format":', "not JSON: Expecting value: line 1 column 11 (char 10)"),
            "binary": (
                b"\xff",
                "not JSON: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte",
            ),
            "deep": (b"[" * 10**6, "too large or too deeply nested"),
        }
        reasons = {"absent": "no such file", ".": "not a regular file", "pipe": "not a regular file"}
        os.mkfifo(self.folder / "pipe")
        for path, (content, reason) in files.items():
            (self.folder / path).write_bytes(content)
            reasons[path] = reason
        lines = "".join(f"{path}: rejected: {reason}\n" for path, reason in reasons.items())
        self.assertEqual(self.call(*reasons, "good.json"), (1, lines + self.VALID, ""))

    def test_id_that_the_terminal_cannot_show(self) -> None:
        c = fresh()
        c["solid"]["id"] = "tétra"
        (self.folder / "good.json").write_text(json.dumps(c))
        expected = self.VALID.replace("j1", r"t\xe9tra")
        self.assertEqual(self.call("good.json", PYTHONIOENCODING="ascii"), (0, expected, ""))


if __name__ == "__main__":
    unittest.main()
