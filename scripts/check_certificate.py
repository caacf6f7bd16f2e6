#!/usr/bin/env python3
"""Check certificates written by `rollatlas prove`, trusting nothing but their coordinates.

This file shares no code with rollatlas. docs/proofs.md describes the format. Floating point serves
only to validate the solid and the tiling, and to find which sides meet and which faces fit which tiles;
the rest is integer arithmetic. Version 1 has regular polygons, and versions 2 and 3 have any.

In versions 2 and 3 under the rule "shape":
- To measure a state, take the face as it lies on the table, with the state's side on the tile's side 0.
- In version 3 the face is turned so that the greatest angle between a side and its partner is least. The
  distance is that angle in radians, or the greatest |log| of the ratio of their lengths if that is more.
  The size that suits the state is the one at which that greatest |log| is least.
- In version 2 the two get the same mean of corners, and the face is turned to match by least squares. The
  distance is the farthest that a corner is from its partner, over the longest side of the two. The size
  that suits the state gives both the same root-mean-square radius.
- At a size, a state exists if its distance is within the tolerance.
- A face is similar to a tile if the state exists at the size that suits it.
- In version 3 each such state exists over a range of sizes. Ranges that overlap count as one size, and all
  their states must exist at the size that is listed for it.
- In version 2 sizes that suit states are one if they differ by less than the tolerance, as a share of the
  larger. They must form groups narrower than 0.99 times it, with gaps wider than 1.01 times it. A state
  must exist at the listed size exactly if it does at the size of that group that suits it best.
- A certificate is in doubt, and rejected, if a distance is between 0.99 and 1.01 times the tolerance.
- Corners of neighbouring tiles must agree within SAME_POINT whatever the tolerance, and no corner of a
  tile may come within four times that of another of its sides.
"""

from __future__ import annotations

import cmath
import json
import math
import os
import sys
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

SAME_POINT = 1e-6  # Points closer than this are one point.
CLEARANCE = 1e-3  # A vertex lies at least this far behind every regular face that it is not on.
ROUNDING = 2e-9  # More than nine decimals move a point. It is the clearance of irregular solids.
TOLERANCES = (1e-7, 0.05)  # The least and the most that a certificate may name.
DOUBT = 0.01  # A distance that is the tolerance, give or take this share of it, decides nothing.
MAX_COORDINATE = 10**6  # Holds the longest period, and keeps rounding far below the tolerance.
MAX_INTEGER = 10**9
CLASSES = ("incompatible", "bounded", "band", "hollow", "quasi", "plane")  # Worst to best.
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"  # Version 1 has the first 12.

Point = tuple[float, ...]
Polygon = tuple[Point, ...]
Outline = tuple[complex, ...]  # A polygon in the plane, with the mean of its corners at 0.
Row = tuple[int, ...]
Gluing = list[list[Row]]  # [polygon][side] -> (neighbour, its side), then its shift (x, y) if a tile.
States = list[set[Row]]  # [cell] -> every (face, side) that may lie on it.


class Rejected(Exception):
    """The certificate does not prove its verdict. The message names the place."""


class Surface(NamedTuple):
    """A solid, whose faces are seen from outside, or a tiling, seen from above."""

    gluing: Gluing
    outlines: list[Outline]


class Pair(NamedTuple):
    """All that rolling needs to know, at one size of the solid."""

    solid: Gluing
    tiling: Gluing
    states: States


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


def number(value: Any, where: str, low: float, high: float) -> float:
    if type(value) not in (int, float) or not low <= value <= high:  # NaN fails the comparison.
        raise Rejected(f"{where} must be a number from {low} to {high}")
    return float(value)


def point(value: Any, where: str, dimension: int) -> Point:
    coordinates = items(value, where, dimension, dimension)
    return tuple(number(*x, -MAX_COORDINATE, MAX_COORDINATE) for x in coordinates)


def label(value: Any, where: str) -> None:
    """A label proves nothing, so it is never printed."""
    if type(value) is not str or not value or not value.isprintable():
        raise Rejected(f"{where} must be a non-empty printable string")


# Geometry: from coordinates to gluings. A tolerance of None demands regular polygons.


def cross(a: Point, b: Point) -> Point:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def sides(corners: tuple[Any, ...]) -> list[tuple[Any, Any]]:
    return list(zip(corners, corners[1:] + corners[:1]))


def longest(outline: Outline) -> float:
    return float(max(abs(b - a) for a, b in sides(outline)))


def seen_from(a: complex, b: complex, p: complex) -> complex:
    """How far p lies along the line from a to b, and as the imaginary part how far to its left."""
    return (p - a) * abs(b - a) / (b - a)


def span(corners: Polygon) -> tuple[Point, Polygon, Point, float]:
    """A polygon's centre, the spokes from there to its corners, its right-handed unit normal and area."""
    centre = tuple(sum(axis) / len(corners) for axis in zip(*corners))
    spokes = tuple(tuple(x - c for x, c in zip(corner, centre)) for corner in corners)
    vector_area = [sum(axis) / 2 for axis in zip(*(cross(a, b) for a, b in sides(spokes)))]
    area = math.hypot(*vector_area)
    return centre, spokes, tuple(x / (area or 1) for x in vector_area), area


def check_regular(corners: Polygon, where: str) -> None:
    n = len(corners)
    _, spokes, normal, area = span(corners)
    reach = math.hypot(*spokes[0])
    if min(area, reach) > SAME_POINT:
        u = tuple(x / reach / (2 * math.sin(math.pi / n)) for x in spokes[0])  # Of the true radius.
        v = cross(normal, u)
        angles = [2 * math.pi * i / n for i in range(n)]
        ideal = [[a * math.cos(t) + b * math.sin(t) for a, b in zip(u, v)] for t in angles]
        if max(map(math.dist, spokes, ideal)) < SAME_POINT:
            return
    raise Rejected(f"{where} is not a regular polygon with unit sides")


def flatten(corners: Polygon) -> Outline:
    """A face projected on its plane, as seen from outside."""
    _, spokes, normal, _ = span(corners)
    v = max((cross(normal, spoke) for spoke in spokes), key=lambda v: dot(v, v))
    u, length = cross(v, normal), math.hypot(*v) or 1
    return tuple(complex(dot(spoke, u), dot(spoke, v)) / length for spoke in spokes)


def check_convex(corners: Polygon, where: str, tolerance: float) -> None:
    """A face is flat, and each of its sides has all other corners on the left."""
    _, spokes, normal, _ = span(corners)
    if max(abs(dot(spoke, normal)) for spoke in spokes) > tolerance:
        raise Rejected(f"{where} is not flat within the tolerance")
    outline = flatten(corners)
    for s in range(len(outline)):
        a, b, *others = outline[s:] + outline[:s]
        if abs(b - a) < ROUNDING or any(seen_from(a, b, p).imag < ROUNDING for p in others):
            raise Rejected(f"{where} is not a strictly convex polygon")


def check_simple(outline: Outline, where: str) -> None:
    """A tile's sides meet only at their ends, so it winds once round the points inside it."""
    if any(abs(b - a) < 4 * SAME_POINT for a, b in sides(outline)):
        raise Rejected(f"{where} has a side of no length")
    for s in range(len(outline)):
        a, b, *rest = outline[s:] + outline[:s]
        length, others = abs(b - a), [seen_from(a, b, p) for p in rest]
        crossings = [
            p + (q - p) * p.imag / (p.imag - q.imag)
            for p, q in zip(others, others[1:])
            if (p.imag < 0) != (q.imag < 0)
        ]
        if any(abs(p - min(max(p.real, 0), length)) < 4 * SAME_POINT for p in others + crossings):
            raise Rejected(f"{where} touches or crosses its own side {s}")


def check_unit(polygons: tuple[Polygon, ...], where: str, tolerance: float) -> None:
    """The constants above are lengths, so they need a unit."""
    if abs(max(math.dist(a, b) for p in polygons for a, b in sides(p)) - 1) > tolerance + SAME_POINT:
        raise Rejected(f"the longest side of {where} must have length 1")


def check_sphere(gluing: Gluing, vertices: int) -> None:
    """Flat faces would imply this. Bent ones only nearly bound a convex body."""
    reached, todo = {0}, [0]
    while todo:
        new = {face for face, _ in gluing[todo.pop()]} - reached
        reached |= new
        todo += new
    if len(reached) < len(gluing) or vertices - sum(map(len, gluing)) // 2 + len(gluing) != 2:
        raise Rejected("solid.faces do not form one sphere")


@lru_cache(maxsize=256)
def glue_solid(vertices: tuple[Point, ...], faces: tuple[Row, ...], tolerance: float | None) -> Surface:
    """Each face is a facet of the vertices' hull. So are all its neighbours, hence none is missing."""
    polygons = tuple(tuple(vertices[v] for v in face) for face in faces)
    for f, polygon in enumerate(polygons):
        if tolerance is None:
            check_regular(polygon, f"solid.faces[{f}]")
        else:
            check_convex(polygon, f"solid.faces[{f}]", tolerance)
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
    clearance = CLEARANCE if tolerance is None else ROUNDING
    for f, ((cx, cy, cz), _, (nx, ny, nz), _) in enumerate(map(span, polygons)):
        on_face = set(faces[f])
        for v, (x, y, z) in enumerate(vertices):
            if v not in on_face and (x - cx) * nx + (y - cy) * ny + (z - cz) * nz > -clearance:
                raise Rejected(f"solid.vertices[{v}] is not strictly behind solid.faces[{f}]")
    gluing = [[owners[b, a][0] for a, b in sides(face)] for face in faces]
    if tolerance is not None:
        check_sphere(gluing, len(vertices))
        check_unit(polygons, "solid.faces", tolerance)
    return Surface(gluing, [flatten(polygon) for polygon in polygons])


@lru_cache(maxsize=256)
def glue_tiling(periods: tuple[Point, ...], cells: tuple[Polygon, ...], tolerance: float | None) -> Surface:
    """If every side has one opposite side, the tiles cover almost all points equally often.

    That number is the cells' area over the period's. If it is 1, they tile the plane edge to edge.
    """
    total, outlines = 0.0, []
    for c, cell in enumerate(cells):
        corners = tuple((x, y, 0.0) for x, y in cell)
        _, spokes, normal, area = span(corners)
        outlines.append(tuple(complex(x, y) for x, y, _ in spokes))
        if tolerance is None:
            check_regular(corners, f"tiling.cells[{c}]")
        else:
            check_simple(outlines[c], f"tiling.cells[{c}]")
        if normal[2] < 0:
            raise Rejected(f"tiling.cells[{c}] runs clockwise")
        total += area
    (px, py), (qx, qy) = periods
    det = px * qy - py * qx
    slack = SAME_POINT if tolerance is None else 1e-3  # Rounding changes a thin tile's area by more.
    if abs(abs(det) - total) > slack * total:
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
                if all(math.dist(p, (q[0] + dx, q[1] + dy)) < SAME_POINT for p, q in ((a, b2), (b, a2))):
                    found.append((c2, s2, x, y))
        if len(found) != 1:
            raise Rejected(f"side {s} of tiling.cells[{c}] has {len(found)} opposite sides, not 1")
        gluing[c].append(found[0])
    if tolerance is not None:
        check_unit(cells, "tiling.cells", tolerance)
    return Surface(gluing, outlines)


def read_solid(value: Any, tolerance: float | None) -> Surface:
    name, vertices, faces = fields(value, "solid", "id", "vertices", "faces")
    vertices = tuple(point(*vertex, 3) for vertex in items(vertices, "solid.vertices", 4))
    faces = tuple(
        tuple(integer(*v, 0, len(vertices) - 1) for v in items(*face, 3))
        for face in items(faces, "solid.faces", 4)  # Two faces could be one polygon, back to back.
    )
    label(name, "solid.id")
    return glue_solid(vertices, faces, tolerance)


def read_tiling(value: Any, tolerance: float | None) -> Surface:
    name, periods, cells = fields(value, "tiling", "id", "periods", "cells")
    periods = tuple(point(*period, 2) for period in items(periods, "tiling.periods", 2, 2))
    most = math.inf if tolerance is None else len(DIGITS)
    cells = tuple(
        tuple(point(*p, 2) for p in items(*cell, 3, most)) for cell in items(cells, "tiling.cells", 1)
    )
    label(name, "tiling.id")
    return glue_tiling(periods, cells, tolerance)


# Fit: from outlines to states.


def fit_by_sides(solid: Gluing, tiling: Gluing) -> States:
    with_sides: dict[int, set[Row]] = defaultdict(set)
    for face, edges in enumerate(solid):
        with_sides[len(edges)].update((face, side) for side in range(len(edges)))
    return [with_sides[len(edges)] for edges in tiling]


class Overlay:
    """A face laid on a tile with as many sides, and measured as the certificate's version says."""

    def __init__(self, state: Row, face: Outline, tile: Outline, version: int) -> None:
        # The face is seen from inside the solid: mirrored, and with its corners in reverse order.
        laid = tuple(face[(state[2] + 1 - i) % len(face)].conjugate() for i in range(len(face)))
        self.state, self.face, self.tile, self.version = state, laid, tile, version
        ratios = [(d - c) / (b - a) for (a, b), (c, d) in zip(sides(laid), sides(tile))]
        angles = [cmath.phase(ratio / ratios[0]) for ratio in ratios]
        least, most = min(map(abs, ratios)), max(map(abs, ratios))
        self.angle, self.spread = (max(angles) - min(angles)) / 2, math.sqrt(most / least)
        of_equal_radii = math.hypot(*map(abs, tile)) / math.hypot(*map(abs, laid))
        self.size = math.sqrt(least * most) if version == 3 else of_equal_radii

    def distance(self, size: float) -> float:
        if self.version == 3:
            return max(self.angle, math.log(self.spread) + abs(math.log(size / self.size)))
        turn = sum(b * a.conjugate() for a, b in zip(self.face, self.tile)) or 1
        farthest = max(abs(size * a * turn / abs(turn) - b) for a, b in zip(self.face, self.tile))
        return float(farthest / max(size * longest(self.face), longest(self.tile)))

    def fits(self, size: float, tolerance: float) -> bool:
        distance = self.distance(size)
        if abs(distance - tolerance) <= DOUBT * tolerance:
            raise Rejected(f"the state {self.state} is in doubt: it misses its tile by about the tolerance")
        return distance < tolerance


def apart(a: float, b: float) -> float:
    return abs(a - b) / max(a, b)


def size_ranges(overlays: list[Overlay], tolerance: float) -> list[tuple[float, float]]:
    """The sizes at which a face is similar to a tile, each as the least and the most that count as it."""
    ranges: list[tuple[float, float]] = []
    for size in sorted(o.size for o in overlays if o.fits(o.size, tolerance)):
        if not ranges or apart(ranges[-1][1], size) > tolerance * (1 + DOUBT):
            ranges.append((size, size))
        elif apart(ranges[-1][0], size) < tolerance * (1 - DOUBT):
            ranges[-1] = ranges[-1][0], size
        else:
            raise Rejected(f"it is in doubt whether {ranges[-1][0]:.9g} and {size:.9g} are one size")
    return ranges


def states_of_version_2(overlays: list[Overlay], sizes: list[Any], tolerance: float) -> list[list[Row]]:
    ranges = size_ranges(overlays, tolerance)
    check_count(sizes, [low for low, _ in ranges])
    result = []
    for i, (size, (low, high)) in enumerate(zip(sizes, ranges)):
        size = number(size, f"sizes[{i}].size", 0, MAX_INTEGER)
        if max(apart(size, low), apart(size, high)) > tolerance:
            raise Rejected(f"sizes[{i}].size must be {(low + high) / 2:.9g}, within the tolerance")
        for overlay in overlays:
            # The prover may choose the number that stands for a size, but not the states thereby.
            if overlay.fits(size, tolerance) != overlay.fits(min(max(overlay.size, low), high), tolerance):
                raise Rejected(f"the state {overlay.state} is in doubt: it depends on sizes[{i}].size")
        result.append([overlay.state for overlay in overlays if overlay.fits(size, tolerance)])
    return result


def states_of_version_3(overlays: list[Overlay], sizes: list[Any], tolerance: float) -> list[list[Row]]:
    groups: list[list[Overlay]] = []
    end = 0.0
    similar = [overlay for overlay in overlays if overlay.fits(overlay.size, tolerance)]
    for overlay in sorted(similar, key=lambda overlay: overlay.size * overlay.spread):
        if overlay.size * overlay.spread * math.exp(-tolerance) > end:
            groups.append([])
        groups[-1].append(overlay)
        end = max(end, overlay.size / overlay.spread * math.exp(tolerance))
    check_count(sizes, [group[0].size for group in groups])
    for i, (size, group) in enumerate(zip(sizes, groups)):
        size = number(size, f"sizes[{i}].size", 0, MAX_INTEGER)
        if size == 0 or not all(overlay.fits(size, tolerance) for overlay in group):
            raise Rejected(f"sizes[{i}].size must be {group[0].size:.9g}, within the tolerance")
    return [[overlay.state for overlay in group] for group in groups]


def check_count(listed: list[Any], sizes: list[float]) -> None:
    if len(listed) != len(sizes):
        found = ", ".join(f"{size:.9g}" for size in sizes)
        raise Rejected(f"sizes must be a list of length {len(sizes)}, for the sizes [{found}]")


def fit_by_shape(
    solid: Surface, tiling: Surface, sizes: list[Any], tolerance: float, version: int
) -> list[States]:
    """Demand that the listed sizes are all that there are. Return the states at each."""
    overlays = [
        Overlay((cell, face, side), solid.outlines[face], tiling.outlines[cell], version)
        for cell, candidates in enumerate(fit_by_sides(solid.gluing, tiling.gluing))
        for face, side in sorted(candidates)
    ]
    result: list[States] = []
    for states in (states_of_version_3 if version == 3 else states_of_version_2)(overlays, sizes, tolerance):
        result.append([set() for _ in tiling.gluing])
        for state in states:
            result[-1][state[0]].add(state[1:])
    return result


# Rolling: integers from here on.


def roll(pair: Pair, state: Row, over: int) -> Row | None:
    """Tip the solid over a side of its tile. None if there is no such side or the roll is invalid.

    The face on the table is seen from inside the solid, so it runs clockwise, against the tile: if its
    side k lies on the tile's side 0, then its side k - s lies on the tile's side s.
    """
    solid, tiling, states = pair
    cell, face, side, x, y = state
    n = len(tiling[cell])
    if over >= n:
        return None
    face, face_side = solid[face][(side - over) % n]
    cell, cell_side, dx, dy = tiling[cell][over]
    side = (face_side + cell_side) % len(tiling[cell])
    return (cell, face, side, x + dx, y + dy) if (face, side) in states[cell] else None


def coset(basis: list[Row], x: int, y: int) -> tuple[int, int]:
    """A value that two shifts share exactly if they differ by an integer combination of the basis."""
    if len(basis) == 2:
        (a, b), (c, d) = basis
        return (x * d - y * c) % (a * d - b * c), (a * y - b * x) % (a * d - b * c)  # Cramer's rule.
    if len(basis) == 1:
        ((a, b),) = basis
        return a * y - b * x, (a * x + b * y) % (a * a + b * b)
    return x, y


def read_component(value: Any, where: str, pair: Pair, digits: str) -> Component:
    claim, basis, loops, states, tree = fields(value, where, "class", "basis", "loops", "states", "tree")
    shift, side = (-MAX_INTEGER, MAX_INTEGER), (0, len(digits) - 1)
    basis = [integers(*vector, shift, shift) for vector in items(basis, f"{where}.basis", 0, 2)]
    if (0, 0) in basis or (len(basis) == 2 and basis[0][0] * basis[1][1] == basis[0][1] * basis[1][0]):
        raise Rejected(f"{where}.basis is not independent")
    for loop, at in items(loops, f"{where}.loops", len(basis), len(basis)):
        if type(loop) is not str or not set(loop) <= set(digits):
            raise Rejected(f"{at} must be a string of the digits {digits}")
    ranges = (0, len(pair.tiling) - 1), (0, len(pair.solid) - 1), side, shift, shift
    states = [integers(*state, *ranges) for state in items(states, f"{where}.states", 1)]
    steps = items(tree, f"{where}.tree", len(states) - 1, len(states) - 1)
    tree = [integers(*step, (0, i), side) for i, step in enumerate(steps)]
    return Component(where, claim, basis, loops, states, tree)


def check_partition(components: list[Component], pair: Pair, at_size: str) -> None:
    """The components list every state once, and nothing else."""
    listed = set()
    for component in components:
        for i, (cell, face, side, _, _) in enumerate(component.states):
            if (face, side) not in pair.states[cell]:
                raise Rejected(f"{component.where}.states[{i}] does not fit its cell")
            if (cell, face, side) in listed:
                raise Rejected(f"{component.where}.states[{i}] repeats the state {cell, face, side}")
            listed.add((cell, face, side))
    for cell, fitting in enumerate(pair.states):
        for face, side in sorted(fitting):
            if (cell, face, side) not in listed:
                raise Rejected(f"the state {cell, face, side} is in no component{at_size}")


def check_component(component: Component, pair: Pair, compatible: int) -> str:
    """From the first state the solid reaches exactly the listed states plus L. Return the class."""
    where, claim, basis, loops, states, tree = component
    # It reaches every listed state ...
    if states[0][3:] != (0, 0):
        raise Rejected(f"{where}.states[0] must have the shift (0, 0)")
    for i, (parent, over) in enumerate(tree):
        if roll(pair, states[parent], over) != states[i + 1]:
            raise Rejected(f"{where}.tree[{i}] does not roll to states[{i + 1}]")
    # ... moved by every vector of L ...
    for i, (vector, loop) in enumerate(zip(basis, loops)):
        end: Row | None = states[0]
        for digit in loop:
            end = end and roll(pair, end, DIGITS.index(digit))
        if end != states[0][:3] + vector:
            raise Rejected(f"{where}.loops[{i}] does not roll to states[0] shifted by basis[{i}]")
    # ... and nothing else.
    cosets = {state[:3]: coset(basis, state[3], state[4]) for state in states}
    for i, state in enumerate(states):
        for over in range(len(pair.tiling[state[0]])):
            end = roll(pair, state, over)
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
            found = "plane" if compatible == len(pair.tiling) else "quasi"
    if claim != found:
        raise Rejected(f"{where}.class must be {found}")
    return found


def check_components(value: Any, size: str, pair: Pair, digits: str) -> tuple[int, bool]:
    """The best class at one size, as a place in CLASSES, and whether all components have it."""
    where, at_size = (f"{size}.components", f" of {size}") if size else ("components", "")
    components = [read_component(*item, pair, digits) for item in items(value, where, 0)]
    check_partition(components, pair, at_size)
    compatible = sum(bool(fitting) for fitting in pair.states)
    classes = {CLASSES.index(check_component(component, pair, compatible)) for component in components}
    return max(classes, default=0), len(classes) == 1


def check_sizes(
    value: Any, solid: Surface, tiling: Surface, fit: Any, tolerance: float, version: int
) -> tuple[int, bool]:
    """The best verdict over all sizes: by class, and then stable before unstable."""
    if fit not in ("shape", "sides"):
        raise Rejected('fit must be "shape" or "sides"')
    entries = [fields(*entry, "size", "components") for entry in items(value, "sizes", 0)]
    sizes = [size for size, _ in entries]
    if fit == "shape":
        states = fit_by_shape(solid, tiling, sizes, tolerance, version)
    elif sizes == [None]:
        states = [fit_by_sides(solid.gluing, tiling.gluing)]
    else:
        raise Rejected('sizes must have one entry, of size null, if fit is "sides"')
    verdicts = [
        check_components(components, f"sizes[{i}]", Pair(solid.gluing, tiling.gluing, states[i]), DIGITS)
        for i, (_, components) in enumerate(entries)
    ]
    return max(verdicts, default=(0, False))


def shapes(polygons: Gluing) -> str:
    """Four triangles and a square are 4{3}+1{4}."""
    return "+".join(f"{count}{{{n}}}" for n, count in sorted(Counter(map(len, polygons)).items()))


def check(certificate: Any) -> str:
    """Return the verdict that a parsed certificate proves, or raise Rejected."""
    added = ("fit", "tolerance", "sizes")  # Versions 2 and 3 have these in the place of components.
    is_irregular = type(certificate) is dict and any(key in certificate for key in added)
    keys = "format", "version", "class", "stable", "solid", "tiling"
    values = fields(certificate, "the certificate", *keys, *(added if is_irregular else ["components"]))
    form, version, claim, stable, raw_solid, raw_tiling, *proof = values
    if form != "rollatlas certificate":
        raise Rejected('format must be "rollatlas certificate"')
    if type(version) is not int or version not in ((2, 3) if is_irregular else (1,)):
        raise Rejected(f"version must be {'2 or 3' if is_irregular else 1}")
    tolerance = number(proof[1], "tolerance", *TOLERANCES) if is_irregular else None
    solid = read_solid(raw_solid, tolerance)
    tiling = read_tiling(raw_tiling, tolerance)
    if tolerance is None:
        pair = Pair(solid.gluing, tiling.gluing, fit_by_sides(solid.gluing, tiling.gluing))
        place, all_alike = check_components(proof[0], "", pair, DIGITS[:12])
        rule = ""
    else:
        place, all_alike = check_sizes(proof[2], solid, tiling, proof[0], tolerance, version)
        measure = " of each side" if version == 3 else ""
        rule = f" (fit by {proof[0]}, tolerance {tolerance:g}{measure})"

    best = CLASSES[place]
    if claim != best:
        raise Rejected(f"class must be {best}")
    is_stable = all_alike if best in ("quasi", "plane") else None
    if stable is not is_stable:
        raise Rejected(f"stable must be {json.dumps(is_stable)}")
    prefix = {True: "stable ", False: "unstable ", None: ""}[is_stable]
    faces, cells = shapes(solid.gluing), shapes(tiling.gluing)
    return f"the solid with faces {faces} on the tiling with cells {cells} is {prefix}{best}{rule}"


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
