"""The checker rejects wrong solids and tilings."""

from __future__ import annotations

import itertools
import math

from certificates import (
    Case,
    changed,
    fresh,
    name,
    places,
    resized,
    small,
)
from table import Table, edges

AREA = "tiling.periods do not span the area of tiling.cells"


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
