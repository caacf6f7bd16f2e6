#!/usr/bin/env python3
"""Check certificates written by `rollatlas prove`, trusting nothing but their coordinates.

This file shares no code with rollatlas. docs/proofs.md describes the format. Floating point serves
only to validate the solid and the tiling and to find which sides meet; the rest is integer arithmetic.
"""

from __future__ import annotations

import json
import math
import os
import sys
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

TOLERANCE = 1e-6  # Points closer than this are one point.
CLEARANCE = 1e-3  # A vertex lies at least this far behind every face that it is not on.
MAX_COORDINATE = 10**6  # Holds the longest period, and keeps rounding far below the tolerance.
MAX_INTEGER = 10**9
CLASSES = ("incompatible", "bounded", "band", "hollow", "quasi", "plane")  # Worst to best.
DIGITS = "0123456789ab"

Point = tuple[float, ...]
Polygon = tuple[Point, ...]
Row = tuple[int, ...]
Gluing = list[list[Row]]  # [polygon][side] -> (neighbour, its side), then its shift (x, y) if a tile.


class Rejected(Exception):
    """The certificate does not prove its verdict. The message names the place."""


class Component(NamedTuple):
    where: str
    claim: object
    basis: list[Row]
    loops: list[str]
    states: list[Row]  # (cell, face, side, x, y)
    tree: list[Row]  # (parent, side)


# Reading JSON. Types are compared exactly, because Python takes true and 1.0 for 1.


def fields(value: Any, where: str, *keys: str) -> list[Any]:
    if type(value) is not dict or set(value) != set(keys):
        raise Rejected(f"{where} must be an object with exactly the keys {', '.join(keys)}")
    return [value[key] for key in keys]


def items(value: Any, where: str, least: int, most: float = math.inf) -> list[tuple[Any, str]]:
    """The elements of a list, each with the name of its place."""
    if type(value) is not list or not least <= len(value) <= most:
        size = least if least == most else f"{least} or more" if most == math.inf else f"{least} to {most}"
        raise Rejected(f"{where} must be a list of length {size}")
    return [(item, f"{where}[{i}]") for i, item in enumerate(value)]


def integer(value: Any, where: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Rejected(f"{where} must be an integer from {low} to {high}")
    return value


def integers(value: Any, where: str, *ranges: tuple[int, int]) -> Row:
    if type(value) is not list or len(value) != len(ranges):
        raise Rejected(f"{where} must be a list of length {len(ranges)}")
    for i, (low, high) in enumerate(ranges):
        if type(value[i]) is not int or not low <= value[i] <= high:
            raise Rejected(f"{where}[{i}] must be an integer from {low} to {high}")
    return tuple(value)


def point(value: Any, where: str, dimension: int) -> Point:
    for x, at in items(value, where, dimension, dimension):
        if type(x) not in (int, float) or not abs(x) <= MAX_COORDINATE:  # NaN fails the comparison.
            raise Rejected(f"{at} must be a number from {-MAX_COORDINATE} to {MAX_COORDINATE}")
    return tuple(map(float, value))


def label(value: Any, where: str) -> None:
    """A label proves nothing, so it is never printed."""
    if type(value) is not str or not value or not value.isprintable():
        raise Rejected(f"{where} must be a non-empty printable string")


# Geometry: from coordinates to gluings.


def cross(a: Point, b: Point) -> Point:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def sides(corners: tuple[Any, ...]) -> list[tuple[Any, Any]]:
    return list(zip(corners, corners[1:] + corners[:1]))


def regular(corners: Polygon, where: str) -> tuple[Point, Point, float]:
    """Demand a regular unit polygon in space. Return its centre, right-handed unit normal and area."""
    n = len(corners)
    centre = tuple(sum(axis) / n for axis in zip(*corners))
    spokes = tuple(tuple(x - c for x, c in zip(corner, centre)) for corner in corners)
    vector_area = [sum(axis) / 2 for axis in zip(*(cross(a, b) for a, b in sides(spokes)))]
    area, reach = math.hypot(*vector_area), math.hypot(*spokes[0])
    if min(area, reach) > TOLERANCE:
        normal = tuple(x / area for x in vector_area)
        u = tuple(x / reach / (2 * math.sin(math.pi / n)) for x in spokes[0])  # Of the true radius.
        v = cross(normal, u)
        angles = [2 * math.pi * i / n for i in range(n)]
        ideal = [[a * math.cos(t) + b * math.sin(t) for a, b in zip(u, v)] for t in angles]
        if max(map(math.dist, spokes, ideal)) < TOLERANCE:
            return centre, normal, area
    raise Rejected(f"{where} is not a regular polygon with unit sides")


@lru_cache(maxsize=256)
def glue_solid(vertices: tuple[Point, ...], faces: tuple[Row, ...]) -> Gluing:
    """Each face is a facet of the vertices' hull. So are all its neighbours, hence none is missing."""
    planes = [regular(tuple(vertices[v] for v in face), f"solid.faces[{f}]") for f, face in enumerate(faces)]
    owners: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for f, face in enumerate(faces):
        for s, edge in enumerate(sides(face)):
            owners[edge].append((f, s))
    for f, face in enumerate(faces):
        for s, (a, b) in enumerate(sides(face)):
            if len(owners[b, a]) != 1:
                raise Rejected(f"side {s} of solid.faces[{f}] has {len(owners[b, a])} opposite sides, not 1")
    unused = set(range(len(vertices))).difference(*faces)
    if unused:
        raise Rejected(f"solid.vertices[{min(unused)}] is on no face")
    for f, ((cx, cy, cz), (nx, ny, nz), _) in enumerate(planes):
        own = set(faces[f])
        for v, (x, y, z) in enumerate(vertices):
            if v not in own and (x - cx) * nx + (y - cy) * ny + (z - cz) * nz > -CLEARANCE:
                raise Rejected(f"solid.vertices[{v}] is not strictly behind solid.faces[{f}]")
    return [[owners[b, a][0] for a, b in sides(face)] for face in faces]


@lru_cache(maxsize=256)
def glue_tiling(periods: tuple[Point, ...], cells: tuple[Polygon, ...]) -> Gluing:
    """If every side has one opposite side, the tiles cover almost all points equally often.

    That number is the cells' area over the period's. If it is 1, they tile the plane edge to edge.
    """
    total = 0.0
    for c, cell in enumerate(cells):
        _, normal, area = regular(tuple((x, y, 0.0) for x, y in cell), f"tiling.cells[{c}]")
        if normal[2] < 0:
            raise Rejected(f"tiling.cells[{c}] runs clockwise")
        total += area
    (px, py), (qx, qy) = periods
    det = px * qy - py * qx
    if abs(abs(det) - total) > TOLERANCE * total:
        raise Rejected("tiling.periods do not span the area of tiling.cells")

    # File each side by its midpoint in a wrapped grid over one period, of mesh at least 1/4.
    nu, nv = (max(1, int(4 * abs(det) / math.hypot(*other))) for other in reversed(periods))
    darts = []
    grid = defaultdict(list)
    for c, cell in enumerate(cells):
        for s, (a, b) in enumerate(sides(cell)):
            mx, my = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            u, v = (mx * qy - my * qx) / det, (px * my - py * mx) / det
            darts.append((c, s, a, b, u, v))
            grid[math.floor(u * nu) % nu, math.floor(v * nv) % nv].append(darts[-1])
    gluing: Gluing = [[] for _ in cells]
    for c, s, a, b, u, v in darts:
        i, j = math.floor(u * nu), math.floor(v * nv)
        found = []
        for box in {((i + di) % nu, (j + dj) % nv) for di, dj in product((-1, 0, 1), repeat=2)}:
            for c2, s2, a2, b2, u2, v2 in grid[box]:
                x, y = round(u - u2), round(v - v2)
                dx, dy = x * px + y * qx, x * py + y * qy
                if all(math.dist(p, (q[0] + dx, q[1] + dy)) < TOLERANCE for p, q in ((a, b2), (b, a2))):
                    found.append((c2, s2, x, y))
        if len(found) != 1:
            raise Rejected(f"side {s} of tiling.cells[{c}] has {len(found)} opposite sides, not 1")
        gluing[c].append(found[0])
    return gluing


def read_solid(value: Any) -> Gluing:
    name, vertices, faces = fields(value, "solid", "id", "vertices", "faces")
    vertices = tuple(point(*vertex, 3) for vertex in items(vertices, "solid.vertices", 4))
    faces = tuple(
        tuple(integer(*v, 0, len(vertices) - 1) for v in items(*face, 3))
        for face in items(faces, "solid.faces", 4)  # Two faces could be one polygon, back to back.
    )
    label(name, "solid.id")
    return glue_solid(vertices, faces)


def read_tiling(value: Any) -> Gluing:
    name, periods, cells = fields(value, "tiling", "id", "periods", "cells")
    periods = tuple(point(*period, 2) for period in items(periods, "tiling.periods", 2, 2))
    cells = tuple(tuple(point(*p, 2) for p in items(*cell, 3)) for cell in items(cells, "tiling.cells", 1))
    label(name, "tiling.id")
    return glue_tiling(periods, cells)


# Rolling: integers from here on.


def roll(solid: Gluing, tiling: Gluing, state: Row, over: int) -> Row | None:
    """Tip the solid over a side of its tile. None if there is no such side or the roll is invalid.

    The face on the table is seen from inside the solid, so it runs clockwise, against the tile: if its
    side k lies on the tile's side 0, then its side k - s lies on the tile's side s.
    """
    cell, face, side, x, y = state
    n = len(tiling[cell])
    if over >= n:
        return None
    face, face_side = solid[face][(side - over) % n]
    cell, cell_side, dx, dy = tiling[cell][over]
    n = len(tiling[cell])
    return (cell, face, (face_side + cell_side) % n, x + dx, y + dy) if len(solid[face]) == n else None


def coset(basis: list[Row], x: int, y: int) -> tuple[int, int]:
    """A value that two shifts share exactly if they differ by an integer combination of the basis."""
    if len(basis) == 2:
        (a, b), (c, d) = basis
        return (x * d - y * c) % (a * d - b * c), (a * y - b * x) % (a * d - b * c)  # Cramer's rule.
    if len(basis) == 1:
        ((a, b),) = basis
        return a * y - b * x, (a * x + b * y) % (a * a + b * b)
    return x, y


def read_component(value: Any, where: str, solid: Gluing, tiling: Gluing) -> Component:
    claim, basis, loops, states, tree = fields(value, where, "class", "basis", "loops", "states", "tree")
    shift, side = (-MAX_INTEGER, MAX_INTEGER), (0, len(DIGITS) - 1)
    basis = [integers(*vector, shift, shift) for vector in items(basis, f"{where}.basis", 0, 2)]
    if (0, 0) in basis or (len(basis) == 2 and basis[0][0] * basis[1][1] == basis[0][1] * basis[1][0]):
        raise Rejected(f"{where}.basis is not independent")
    for loop, at in items(loops, f"{where}.loops", len(basis), len(basis)):
        if type(loop) is not str or not set(loop) <= set(DIGITS):
            raise Rejected(f"{at} must be a string of the digits {DIGITS}")
    ranges = (0, len(tiling) - 1), (0, len(solid) - 1), side, shift, shift
    states = [integers(*state, *ranges) for state in items(states, f"{where}.states", 1)]
    steps = items(tree, f"{where}.tree", len(states) - 1, len(states) - 1)
    tree = [integers(*step, (0, i), side) for i, step in enumerate(steps)]
    return Component(where, claim, basis, loops, states, tree)


def check_partition(components: list[Component], solid: Gluing, tiling: Gluing) -> None:
    """The components list every state once, and nothing else."""
    listed = set()
    for component in components:
        for i, (cell, face, side, _, _) in enumerate(component.states):
            if not side < len(solid[face]) == len(tiling[cell]):
                raise Rejected(f"{component.where}.states[{i}] does not fit its cell")
            if (cell, face, side) in listed:
                raise Rejected(f"{component.where}.states[{i}] repeats the state {cell, face, side}")
            listed.add((cell, face, side))
    faces_of_size = defaultdict(list)
    for face, edges in enumerate(solid):
        faces_of_size[len(edges)].append(face)
    for cell, edges in enumerate(tiling):
        for face, side in product(faces_of_size[len(edges)], range(len(edges))):
            if (cell, face, side) not in listed:
                raise Rejected(f"the state {cell, face, side} is in no component")


def check_component(component: Component, solid: Gluing, tiling: Gluing, compatible: int) -> str:
    """From the first state the solid reaches exactly the listed states plus L. Return the class."""
    where, claim, basis, loops, states, tree = component
    # It reaches every listed state ...
    if states[0][3:] != (0, 0):
        raise Rejected(f"{where}.states[0] must have the shift (0, 0)")
    for i, (parent, over) in enumerate(tree):
        if roll(solid, tiling, states[parent], over) != states[i + 1]:
            raise Rejected(f"{where}.tree[{i}] does not roll to states[{i + 1}]")
    # ... moved by every vector of L ...
    for i, (vector, loop) in enumerate(zip(basis, loops)):
        end: Row | None = states[0]
        for digit in loop:
            end = end and roll(solid, tiling, end, DIGITS.index(digit))
        if end != states[0][:3] + vector:
            raise Rejected(f"{where}.loops[{i}] does not roll to states[0] shifted by basis[{i}]")
    # ... and nothing else.
    cosets = {state[:3]: coset(basis, state[3], state[4]) for state in states}
    for i, state in enumerate(states):
        for over in range(len(tiling[state[0]])):
            end = roll(solid, tiling, state, over)
            if end and cosets.get(end[:3]) != coset(basis, end[3], end[4]):
                how = "misses the listed shift modulo basis" if end[:3] in cosets else "leaves the component"
                raise Rejected(f"{where}.states[{i}] rolled over side {over} {how}")

    if len(basis) < 2:
        found = "band" if basis else "bounded"
    else:
        (a, b), (c, d) = basis
        reached = {(state[0], shift) for state, shift in cosets.items()}
        if len(reached) < compatible * abs(a * d - b * c):
            found = "hollow"
        else:
            found = "plane" if compatible == len(tiling) else "quasi"
    if claim != found:
        raise Rejected(f"{where}.class must be {found}")
    return found


def shapes(polygons: Gluing) -> str:
    """Four triangles and a square are 4{3}+1{4}."""
    return "+".join(f"{count}{{{n}}}" for n, count in sorted(Counter(map(len, polygons)).items()))


def check(certificate: Any) -> str:
    """Return the verdict that a parsed certificate proves, or raise Rejected."""
    keys = "format", "version", "class", "stable", "solid", "tiling", "components"
    form, version, claim, stable, raw_solid, raw_tiling, raw = fields(certificate, "the certificate", *keys)
    if form != "rollatlas certificate":
        raise Rejected('format must be "rollatlas certificate"')
    if type(version) is not int or version != 1:
        raise Rejected("version must be 1")
    solid = read_solid(raw_solid)
    tiling = read_tiling(raw_tiling)
    components = [read_component(*item, solid, tiling) for item in items(raw, "components", 0)]
    check_partition(components, solid, tiling)
    sizes = {len(face) for face in solid}
    compatible = sum(len(cell) in sizes for cell in tiling)
    classes = {check_component(component, solid, tiling, compatible) for component in components}

    best = max(classes, key=CLASSES.index, default="incompatible")
    if claim != best:
        raise Rejected(f"class must be {best}")
    is_stable = classes == {best} if best in ("quasi", "plane") else None
    if stable is not is_stable:
        raise Rejected(f"stable must be {json.dumps(is_stable)}")
    prefix = {True: "stable ", False: "unstable ", None: ""}[is_stable]
    return f"the solid with faces {shapes(solid)} on the tiling with cells {shapes(tiling)} is {prefix}{best}"


# The command line.


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers disagree on which value a repeated key has."""
    result = {}
    for key, value in pairs:
        if key in result:
            raise Rejected(f"the key {json.dumps(key)} is repeated")
        result[key] = value
    return result


def load(path: str) -> Any:
    if not os.path.isfile(path):  # A pipe or a device might never end.
        raise Rejected("not a regular file" if os.path.exists(path) else "no such file")
    try:
        with open(path, encoding="utf-8") as file:
            return json.load(file, object_pairs_hook=unique_keys)
    except OSError as error:
        raise Rejected(f"cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise Rejected(f"not JSON: {error}") from None
    except (RecursionError, MemoryError):
        raise Rejected("too large or too deeply nested") from None


def main(paths: list[str]) -> int:
    usage = "usage: check_certificate.py F.json..."
    if not paths or paths[0] in ("-h", "--help"):
        print(usage, file=sys.stdout if paths else sys.stderr)
        return 0 if paths else 2
    status = 0
    for path in paths:
        try:
            line = f"{path}: valid: {check(load(path))}"
        except Rejected as reason:
            line, status = f"{path}: rejected: {reason}", 1
        line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
        print(line.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding), flush=True)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BrokenPipeError:  # The reader left, as `head` does, so some files went unchecked.
        os._exit(1)
