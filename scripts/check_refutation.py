#!/usr/bin/env python3
"""Check refutations written by `rollatlas settle`: proofs that a solid never rolls the plane.

This file shares no code with rollatlas, and computes with integers alone. It follows docs/refutations.md,
section by section and with its names; docs/proofs.md proves the rules. A rejection names a node by the
branches that lead to it: steps[2].tree/4/3 is the node after a square and then a triangle.
"""

from __future__ import annotations

import json
import math
import os
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

SIZES = (3, 4, 6, 12)
MAX_DEPTH = 256  # Branchings on the way to a leaf.
TORI = range(6, 61, 6)  # Multiples of 6, which is a period of all four grids below.

T = TypeVar("T")
Dart = tuple[int, int]  # (face, side)
Twins = dict[Dart, Dart]
Faces = list[list[int]]
Vector = tuple[int, int]
Heading = tuple[int, int]  # (class of darts, direction)
Corner = tuple[int, int]  # (size, direction)
Star = frozenset[Corner]
Side = tuple[int, int]  # (point at which it starts, direction)
Tile = list[Side]
State = tuple[int, Heading]  # (tile's number, heading on its side 0)
Roll = tuple[int, int, int]  # (tile's number, side's number, class of darts)


class Rejected(Exception):
    """The refutation does not prove its claim. The message names the place."""


def reach(start: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> set[T]:
    """All that can be reached from the start, in no steps or more."""
    found = set(start)
    pending = list(found)
    while pending:
        for neighbour in neighbours(pending.pop()):
            if neighbour not in found:
                found.add(neighbour)
                pending.append(neighbour)
    return found


# The file. Types are compared exactly, because Python takes true and 1.0 for 1.


def fields(value: Any, where: str, *keys: str) -> list[Any]:
    if type(value) is not dict or set(value) != set(keys):
        raise Rejected(f"{where} must be an object with exactly the keys {', '.join(keys)}")
    return [value[key] for key in keys]


def items(value: Any, where: str, least: int = 0, most: float = math.inf) -> list[tuple[Any, str]]:
    """The elements of a list, each with the name of its place."""
    if type(value) is not list or not least <= len(value) <= most:
        size = least if least == most else f"{least} or more" if most == math.inf else f"{least} to {most}"
        raise Rejected(f"{where} must be a list of length {size}")
    return [(item, f"{where}[{i}]") for i, item in enumerate(value)]


def index(value: Any, where: str, count: int) -> int:
    if type(value) is not int or not 0 <= value < count:
        raise Rejected(f"{where} must be an integer from 0 to {count - 1}")
    return value


def one_of(value: Any, where: str, *choices: T) -> T:
    for choice in choices:
        if type(value) is type(choice) and value == choice:
            return choice
    raise Rejected(f"{where} must be {' or '.join(map(json.dumps, choices))}")


def read_solid(value: Any) -> tuple[Faces, Twins]:
    _, _, rows = fields(value, "solid", "id", "vertices", "faces")
    faces = [[index(*v, 10**9) for v in items(*row, 3)] for row in items(rows, "solid.faces", 4)]
    darts: dict[tuple[int, int], list[Dart]] = {}
    for f, face in enumerate(faces):
        for s, vertex in enumerate(face):
            darts.setdefault((vertex, face[(s + 1) % len(face)]), []).append((f, s))
    for (a, b), ((f, s), *_) in darts.items():
        if a == b or len(darts.get((b, a), [])) != 1:
            raise Rejected(f"side {s} of solid.faces[{f}] must have exactly one opposite side")
    return faces, {dart: darts[b, a][0] for (a, b), (dart,) in darts.items()}


# The four tilings that are ruled out first. A tile is a point of Z², and its sides are the steps to
# its neighbours, counter-clockwise. The point (1, 0) is a tile in all four.

KING = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
SIX = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
Grid = Callable[[int, int], list[Vector]]
GRIDS: dict[str, Grid] = {
    "3^6": lambda x, y: [[], SIX[0::2], SIX[1::2]][(x - y) % 3],
    "4^4": lambda x, y: KING[0::2],
    "6^3": lambda x, y: SIX,
    "4.8^2": lambda x, y: KING if (x + y) % 2 else KING[0::2],
}


def covers_torus(faces: Faces, twin: Twins, grid: Grid, m: int) -> bool:
    """Whether a component on the m by m torus has a state on every tile. Darts are not merged here."""
    tiles = {(x, y): grid(x, y) for x in range(m) for y in range(m) if grid(x, y)}

    def rolls(state: tuple[Vector, Dart]) -> Iterator[tuple[Vector, Dart]]:
        # The face runs against the tile: with its side k on the tile's side 0, it has k - i on side i.
        (x, y), (face, k) = state
        for i, (dx, dy) in enumerate(tiles[x, y]):
            next_face, side = twin[face, (k - i) % len(faces[face])]
            tile = (x + dx) % m, (y + dy) % m
            if len(faces[next_face]) == len(tiles[tile]):
                yield tile, (next_face, (side + tiles[tile].index((-dx, -dy))) % len(tiles[tile]))

    states = {((1, 0), dart) for dart in twin if len(faces[dart[0]]) == len(tiles[1, 0])}
    while states:
        component = reach([states.pop()], rolls)
        if len({tile for tile, _ in component}) == len(tiles):
            return True
        states -= component
    return False


# Darts and headings.


class Solid:
    """The merged darts. Their classes are numbered in the order of their least members."""

    def __init__(self, faces: Faces, twin: Twins) -> None:
        self.faces = faces
        darts = sorted((f, s) for f, s in twin if len(faces[f]) in SIZES)
        back = {(f, s): (f, (s - 1) % len(faces[f])) for f, s in darts}
        merged = {(f, s): len(faces[f]) for f, s in darts}
        count = 0
        while count < len(set(merged.values())):  # Divide the classes until none divides.
            count = len(set(merged.values()))
            numbers: dict[tuple[int, int, int | None], int] = {}
            looks = {x: (merged[x], merged[back[x]], merged.get(twin[x])) for x in darts}
            merged = {x: numbers.setdefault(looks[x], len(numbers)) for x in darts}
        self.merged = merged
        self.size = {merged[x]: len(faces[x[0]]) for x in darts}
        self.back = {merged[x]: merged[back[x]] for x in darts}
        self.twin = {merged[x]: merged[twin[x]] for x in darts if twin[x] in merged}  # Not onto walls.
        # For each heading, those on all sides of its tile, counter-clockwise from its own.
        self.state = {(x, d): [(x, d)] for x in self.size for d in range(12)}
        for (x, d), headings in self.state.items():
            for _ in range(self.size[x] - 1):
                x = self.back[x]
                d = (d + 12 // self.size[x]) % 12
                headings.append((x, d))
        self.rolled = {(x, d): (self.twin[x], (d + 6) % 12) for x in self.twin for d in range(12)}

    def read_dart(self, value: Any, where: str) -> int:
        face, side = items(value, where, 2, 2)
        f = index(*face, len(self.faces))
        s = index(*side, len(self.faces[f]))
        if (f, s) not in self.merged:
            raise Rejected(f"{where} is on a wall")
        return self.merged[f, s]

    def read_heading(self, value: Any, where: str) -> Heading:
        direction = items(value, where, 3, 3)[2]
        return self.read_dart(value[:2], where), index(*direction, 12)

    def write_heading(self, heading: Heading) -> list[int]:
        x, d = heading
        return [*min(dart for dart in self.merged if self.merged[dart] == x), d]


def powers(on_cylinder: bool, axis: int = 0) -> list[int]:
    """For each direction d, the point ω^(d - axis). The cylinder forgets whole multiples of ω^0.

    The point a + bω + cω² + eω³ is the number with the digits e, c, b, a in base 10^5. No digit of a
    patch within MAX_DEPTH comes near half that base, so equal numbers are equal points.
    """
    points = [0] * 12
    a, b, c, e = 1, 0, 0, 0
    for d in range(12):
        points[(axis + d) % 12] = (0 if on_cylinder else a) + b * 10**5 + c * 10**10 + e * 10**15
        a, b, c, e = -e, a, b + e, c  # Times ω, with ω⁴ = ω² - 1.
    return points


# Stars and cases.


def after(n: int, d: int) -> int:
    """The direction of the corner that comes after (n, d)."""
    return (d + 6 - 12 // n) % 12


def fillings(d: int, angle: int) -> list[list[Corner]]:
    """All ways to fill an angle, in twelfths of a turn, with corners from the direction d on."""
    if angle <= 0:
        return [[]] if angle == 0 else []
    return [[(n, d), *rest] for n in SIZES for rest in fillings(after(n, d), angle - (6 - 12 // n))]


def turned(pairs: Iterable[tuple[int, int]], r: int) -> frozenset[tuple[int, int]]:
    """Corners or headings, rotated by r times 30°."""
    return frozenset((x, (d + r) % 12) for x, d in pairs)


WRITTEN = {(d, *(n for n, _ in corners)): corners for d in range(12) for corners in fillings(d, 12)}
STARS = frozenset(map(frozenset, WRITTEN.values()))
MIXED = frozenset(star for star in STARS if len({n for n, _ in star}) > 1)
ROW_STARS = {frozenset(WRITTEN[d, 3, 3, 3, 4, 4]): d for d in range(12)}  # 3³.4², and its rows' direction.
CONTAINING = {(n, d): frozenset(s for s in STARS if (n, d) in s) for n in SIZES for d in range(12)}
EDGES = {star: {(n, m, d) for n, d in star for m, e in star if after(m, e) == d} for star in STARS}


class Case:
    """A set S of stars and a set P of headings."""

    def __init__(self, solid: Solid, stars: frozenset[Star], headings: frozenset[Heading]) -> None:
        self.solid = solid
        self.stars = stars
        self.headings = headings

    @cached_property
    def crossable(self) -> set[Heading]:
        edges = {edge for star in self.stars for edge in EDGES[star]}
        size = self.solid.size
        return {
            (x, d)
            for (x, d), (y, e) in self.solid.rolled.items()
            if (x, d) in self.headings and (size[x], size[y], d) in edges and (size[y], size[x], e) in edges
        }

    @cached_property
    def symmetries(self) -> list[int]:
        return [
            r
            for r in range(12)
            if all(turned(star, r) in self.stars for star in self.stars)
            and all((x, (d + r) % 12) in self.headings for x, d in self.headings)
        ]

    def links(self, heading: Heading) -> Iterator[Heading]:
        """Each link can be walked back, by going on round the tile or by rolling again."""
        yield self.solid.state[heading][1]
        if heading in self.crossable:
            yield self.solid.rolled[heading]

    def split(self) -> list[Case]:
        cases = []
        seen: set[Heading] = set()
        for least in sorted(self.headings):
            if least in seen:
                continue
            piece = frozenset(reach([least], self.links))
            for r in self.symmetries:
                seen |= turned(piece, r)
            corners = {(self.solid.size[x], d) for x, d in piece}
            stars = frozenset(star for star in self.stars if star <= corners)
            if stars & MIXED:
                case = Case(self.solid, stars, piece)
                cases += [case] if stars == self.stars else case.split()
        return cases

    @cached_property
    def live(self) -> set[Heading]:
        live = self.crossable
        while True:
            kept = {h for h in live if not live.isdisjoint(self.solid.state[self.solid.rolled[h]][1:])}
            if kept == live:
                return live
            live = kept


# Patches and trees.


class Patch(NamedTuple):
    case: Case
    powers: list[int]
    tiles: list[Tile]
    owner: dict[Side, tuple[int, int]]  # The tile that has a side, and the side's number in it.
    stars: dict[int, frozenset[Star]]  # At a point, the stars of S that contain all corners there.

    def tile(self, n: int, side: Side) -> Tile:
        """The tile of size n with this side 0."""
        point, d = side
        sides = []
        for _ in range(n):
            sides.append((point, d))
            point += self.powers[d]
            d = (d + 12 // n) % 12
        return sides

    def opposite(self, side: Side) -> Side:
        point, d = side
        return point + self.powers[d], (d + 6) % 12

    def fits(self, tile: Tile) -> bool:
        for point, d in tile:
            if CONTAINING[len(tile), d].isdisjoint(self.stars.get(point, self.case.stars)):
                return False
        return True

    def plus(self, tile: Tile) -> Patch:
        owner = self.owner.copy()
        stars = self.stars.copy()
        for i, (point, d) in enumerate(tile):
            owner[point, d] = len(self.tiles), i
            stars[point] = stars.get(point, self.case.stars) & CONTAINING[len(tile), d]
        return Patch(self.case, self.powers, [*self.tiles, tile], owner, stars)

    def flood(self, states: list[State], cut: Collection[Roll], where: str) -> None:
        """Demand that the flood from these states has no exit."""
        solid = self.case.solid
        live = self.case.live

        def rolls(state: State) -> Iterator[State]:
            t, first = state
            for i, heading in enumerate(solid.state[first]):
                if heading not in live or (t, i, heading[0]) in cut:
                    continue
                landing = solid.state[solid.rolled[heading]]
                across = self.opposite(self.tiles[t][i])
                if across in self.owner:
                    u, j = self.owner[across]
                    if len(self.tiles[u]) == len(landing):
                        yield u, landing[-j]  # Side 0 comes j sides before the one that it enters by.
                elif self.fits(self.tile(len(landing), across)):
                    raise Rejected(f"{where} has an exit over side {i} of tile {t}")

        reach(states, rolls)

    def read_side(self, tile: tuple[Any, str], side: tuple[Any, str]) -> tuple[int, int]:
        t = index(*tile, len(self.tiles))
        return t, index(*side, len(self.tiles[t]))

    def read_roll(self, value: Any, where: str) -> Roll:
        tile, side, dart = items(value, where, 3, 3)
        t, i = self.read_side(tile, side)
        x = self.case.solid.read_dart(*dart)
        if self.case.solid.size[x] != len(self.tiles[t]):
            raise Rejected(f"{where} has a face and a tile of different sizes")
        return t, i, x


def close(patch: Patch, node: Any, where: str, fork: Heading | None, depth: int = 0) -> None:
    """Demand that a tree closes the patch. In a fork's tree, `fork` is the heading on side 0 of tile 0."""
    if type(node) is list:
        if depth == MAX_DEPTH:
            raise Rejected(f"{where} is more than {MAX_DEPTH} branchings deep")
        tile, side, (branches, _) = items(node, where, 3, 3)
        t, i = patch.read_side(tile, side)
        across = patch.opposite(patch.tiles[t][i])
        if across in patch.owner:
            raise Rejected(f"{where} branches at a side that is not open")
        tiles = {str(n): patch.tile(n, across) for n in SIZES}
        fitting = [key for key in tiles if patch.fits(tiles[key])]
        if type(branches) is not dict or set(branches) != set(fitting):
            raise Rejected(f"{where} must have exactly the branches that fit: {', '.join(fitting) or 'none'}")
        for key in fitting:
            close(patch.plus(tiles[key]), branches[key], f"{where}/{key}", fork, depth + 1)
    elif type(node) is dict:
        (rolls,) = fields(node, where, "cut")
        if fork is None:
            raise Rejected(f"{where} is a cut outside a fork's tree")
        cut = [patch.read_roll(*roll) for roll in items(rolls, f"{where}.cut", 0, 2)]
        patch.flood([(0, fork)], cut, where)
    else:
        t = index(node, where, len(patch.tiles))
        _, d = patch.tiles[t][0]
        headings = [(x, d) for x, n in patch.case.solid.size.items() if n == len(patch.tiles[t])]
        patch.flood([(t, h) for h in headings if h in patch.case.headings], (), where)


# Steps. Each closes a case, and returns the cases that it opens.


def star_step(case: Case, step: Any, where: str) -> list[Case]:
    _, written, rows, tree = fields(step, where, "case", "star", "rows", "tree")
    direction, sizes = fields(written, f"{where}.star", "direction", "sizes")
    d = index(direction, f"{where}.star.direction", 12)
    corners = WRITTEN.get((d, *(one_of(*n, *SIZES) for n in items(sizes, f"{where}.star.sizes"))), [])
    star = frozenset(corners)
    if star not in case.stars:
        raise Rejected(f"{where}.star is not a star of the case")
    on_cylinder = one_of(rows, f"{where}.rows", False, True)
    if on_cylinder and not all(s in ROW_STARS for s in (case.stars & MIXED) | {star}):
        raise Rejected(f"{where}.rows needs the star and all mixed stars of the case to be 3^3.4^2")
    patch = Patch(case, powers(on_cylinder, ROW_STARS[star] if on_cylinder else 0), [], {}, {})
    for n, d in corners:
        if (0, d) not in patch.owner:  # Only on a cylinder can two of them be one tile.
            patch = patch.plus(patch.tile(n, (0, d)))
    close(patch, tree, f"{where}.tree", None)
    images = {turned(star, r) for r in case.symmetries}
    return Case(case.solid, case.stars - images, case.headings).split()


def fork_step(case: Case, step: Any, where: str) -> list[Case]:
    _, forks = fields(step, where, "case", "forks")
    solid = case.solid
    listed: set[Heading] = set()
    for fork, at in items(forks, f"{where}.forks"):
        written, tree = fields(fork, at, "heading", "tree")
        x, d = solid.read_heading(written, f"{at}.heading")
        if (x, d) not in case.headings:
            raise Rejected(f"{at}.heading is not a heading of the case")
        empty = Patch(case, powers(on_cylinder=False), [], {}, {})
        close(empty.plus(empty.tile(solid.size[x], (0, d))), tree, f"{at}.tree", (x, d))
        for r in case.symmetries:
            listed |= turned(solid.state[x, d], r)
    for heading in sorted(case.headings - listed):
        if len(case.live.intersection(solid.state[heading])) >= 3:
            raise Rejected(f"{where}.forks misses the state of the heading {solid.write_heading(heading)}")
    return []


def check(refutation: Any) -> str:
    """Return the claim that a parsed refutation proves, or raise Rejected."""
    keys = "format", "version", "solid", "tilings", "steps"
    form, version, written, tilings, steps = fields(refutation, "the refutation", *keys)
    one_of(form, "format", "rollatlas refutation")
    one_of(version, "version", 1)
    periodic = one_of(tilings, "tilings", "all", "periodic") == "periodic"
    faces, twin = read_solid(written)
    for name, grid in GRIDS.items():
        if all(covers_torus(faces, twin, grid, m) for m in TORI):
            raise Rejected(f"solid may roll the plane on {name}: it covers every torus that was tried")

    solid = Solid(faces, twin)
    cases = Case(solid, STARS, frozenset(solid.state)).split()
    for step, where in items(steps, "steps"):
        if type(step) is not dict or "case" not in step:
            raise Rejected(f"{where} must be an object with the key case")
        heading = solid.read_heading(step["case"], f"{where}.case")
        case = next((case for case in cases if heading in case.headings), None)
        if case is None:
            raise Rejected(f"{where}.case is in no open case")
        if "forks" in step and not periodic:
            raise Rejected(f'{where} is a fork step, which needs tilings to be "periodic"')
        cases.remove(case)
        cases += fork_step(case, step, where) if "forks" in step else star_step(case, step, where)
    if cases:
        raise Rejected(
            f"steps leave the case of the heading {solid.write_heading(min(cases[0].headings))} open"
        )

    shape = "+".join(f"{count}{{{n}}}" for n, count in sorted(Counter(map(len, faces)).items()))
    kind = "periodic edge-to-edge" if periodic else "edge-to-edge"
    return f"the solid with faces {shape} rolls the plane on no {kind} tiling by regular polygons"


# The command line.


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers disagree on which value a repeated key has."""
    result = dict(pairs)
    if len(result) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Rejected(f"the key {json.dumps(key)} is repeated")
    return result


def load(path: str) -> Any:
    if not os.path.isfile(path):  # A pipe or a device might never end.
        raise Rejected("not a regular file" if os.path.exists(path) else "no such file")
    try:
        with open(path, encoding="utf-8-sig") as file:
            return json.load(file, object_pairs_hook=unique_keys)
    except OSError as error:
        raise Rejected(f"cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise Rejected(f"not JSON: {error}") from None


def main(paths: list[str]) -> int:
    if not paths or paths[0] in ("-h", "--help"):
        print("usage: check_refutation.py FILE...", file=sys.stdout if paths else sys.stderr)
        return 0 if paths else 2
    status = 0
    for path in paths:
        try:
            line = f"{path}: valid: {check(load(path))}"
        except (Rejected, RecursionError, MemoryError) as error:
            reason = error if isinstance(error, Rejected) else "too large or too deeply nested"
            line = f"{path}: rejected: {reason}"
            status = 1
        line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
        print(line.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding), flush=True)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BrokenPipeError:  # The reader left, as `head` does, so some files went unchecked.
        os._exit(1)
