#!/usr/bin/env python3
"""Check refutations written by `rollatlas settle`: proofs that a solid never rolls the plane.

This file shares no code with rollatlas, and computes with integers alone. It follows docs/refutations.md,
section by section and with its names; docs/proofs.md proves the rules. A rejection names a node by the
branches that lead to it: steps[2].tree/4/3 is the node after a square and then a triangle.
"""

from __future__ import annotations

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any, TypeVar

SIZES = (3, 4, 6, 12)
MAX_DEPTH = 256  # Branchings on the way to a leaf.
TORI = range(6, 61, 6)  # Multiples of 6, which is a period of all four grids below.

T = TypeVar("T")
Vector = tuple[int, int]
Dart = tuple[int, int]  # (face, side)
Heading = tuple[Dart, int]  # (dart, direction)
Corner = tuple[int, int]  # (size, direction)
Side = tuple[int, int]  # (point at which it starts, direction)
Tile = list[Side]
Roll = tuple[int, int, Dart]  # (tile's number, side's number, dart on that side)
Tooth = tuple[Vector, int]  # (square, its side on a rectangle's border)


class Rejected(Exception):
    """The refutation does not prove its claim. The message names the place."""


def require(condition: bool, message: str) -> None:
    if not condition:
        raise Rejected(message)


def components(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> Iterator[set[T]]:
    """For each start that is not yet reached, all that it newly reaches, itself included."""
    seen: set[T] = set()
    for start in starts:
        found = set()
        pending = [start]
        while pending:
            node = pending.pop()
            if node not in seen:
                seen.add(node)
                found.add(node)
                pending += neighbours(node)
        if found:
            yield found


# The file. In a shape, a range is an integer, a set is a choice, a dict is an object with exactly its keys,
# a tuple is a list of exactly its length, and [shape] is a list of any length. Any is not looked at.

INDEX = range(10**9)
HEADING = (INDEX, INDEX, range(12))
SOLID = {"id": Any, "vertices": Any, "faces": [[INDEX]]}
HEADER = {"format": {"rollatlas refutation"}, "version": {1, 2}, "tilings": {"all", "periodic"}}
STAR = {"direction": range(12), "sizes": [set(SIZES)]}
STAR_STEP = {"case": HEADING, "star": STAR, "rows": {False, True}, "tree": Any}
FORK_STEP = {"case": HEADING, "rectangles": {False, True}, "forks": [{"heading": HEADING, "tree": Any}]}
TALLY_STEP = {"case": HEADING, "tally": {True}}


def expect(value: Any, shape: Any, where: str) -> None:
    """Demand a shape. Types are compared exactly, because Python takes true and 1.0 for 1."""
    if type(shape) is range:
        require(type(value) is int and value in shape, f"{where} must be an integer from 0 to {shape[-1]}")
    elif type(shape) is set:
        chosen = any(type(value) is type(choice) and value == choice for choice in shape)
        require(chosen, f"{where} must be {' or '.join(map(json.dumps, sorted(shape)))}")
    elif type(shape) is dict:
        exact = type(value) is dict and set(value) == set(shape)
        require(exact, f"{where or 'the refutation'} must be an object with exactly the keys {list(shape)}")
        for key in shape:
            expect(value[key], shape[key], f"{where}.{key}" if where else key)
    elif shape is not Any:
        require(type(value) is list, f"{where} must be a list")
        shapes = shape * len(value) if type(shape) is list else shape
        require(len(value) == len(shapes), f"{where} must be a list of length {len(shapes)}")
        for i, item in enumerate(value):
            expect(item, shapes[i], f"{where}[{i}]")


# Darts and headings.


class Solid:
    """The darts of the faces. A class of merged darts is named by its least member."""

    def __init__(self, faces: list[list[int]]) -> None:
        require(len(faces) >= 4 and min(map(len, faces)) >= 3, "solid.faces needs 4 faces of 3 sides or more")
        self.size = {(f, s): len(face) for f, face in enumerate(faces) for s in range(len(face))}
        self.back = {(f, s): (f, (s - 1) % n) for (f, s), n in self.size.items()}
        ends = {(f, s): (faces[f][s], faces[f][(s + 1) % n]) for (f, s), n in self.size.items()}
        count = Counter(ends.values())
        for (f, s), (a, b) in ends.items():
            require(a != b and count[b, a] == 1, f"side {s} of solid.faces[{f}] needs exactly one twin")
        between = {ends[x]: x for x in ends}
        self.twin = {x: between[b, a] for x, (a, b) in ends.items()}

        darts = [x for x in self.size if self.size[x] in SIZES]  # In increasing order.
        merged = {x: darts[0] for x in darts}
        while True:  # Divide the classes until none divides.
            looks = {x: (self.size[x], merged[self.back[x]], merged.get(self.twin[x])) for x in darts}
            least = {looks[x]: x for x in reversed(darts)}
            self.merged = {x: least[looks[x]] for x in darts}
            if self.merged == merged:
                break
            merged = self.merged

        # From a heading, those on all sides of its tile, counter-clockwise from its own. `landing` has
        # the same for the tile across, from the edge rolled over, and is empty at a wall.
        self.state: dict[Heading, list[Heading]] = {}
        for (f, s), d in product(set(merged.values()), range(12)):
            n = len(faces[f])
            self.state[(f, s), d] = [(merged[f, (s - i) % n], (d + 12 // n * i) % 12) for i in range(n)]
        self.landing = {
            (x, d): self.state[merged[self.twin[x]], (d + 6) % 12] if self.twin[x] in merged else []
            for x, d in self.state
        }

    def dart(self, written: list[int], where: str) -> Dart:
        """The class of the dart with which a list begins."""
        dart = written[0], written[1]
        require(dart in self.merged, f"{where} must name a side of a face that is not a wall")
        return self.merged[dart]


# The four tilings that are ruled out first. A tile is a point of Z², and its sides are the steps to
# its neighbours, counter-clockwise. The point (1, 0) is a tile in all four.

FOUR = [(0, -1), (1, 0), (0, 1), (-1, 0)]
SIX = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
EIGHT = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
GRIDS: dict[str, Callable[[int, int], list[Vector]]] = {
    "3^6": lambda x, y: [[], SIX[0::2], SIX[1::2]][(x - y) % 3],
    "4^4": lambda x, y: FOUR,
    "6^3": lambda x, y: SIX,
    "4.8^2": lambda x, y: EIGHT if (x + y) % 2 else FOUR,
}


def covers_torus(solid: Solid, tiling: str, m: int) -> bool:
    """Whether a component on the m by m torus has a state on every tile. Darts are not merged here."""
    tiles = {point: sides for point in product(range(m), range(m)) if (sides := GRIDS[tiling](*point))}

    def rolls(state: tuple[Vector, Dart]) -> Iterator[tuple[Vector, Dart]]:
        (x, y), dart = state  # The dart lies on side 0.
        for dx, dy in tiles[x, y]:
            tile = (x + dx) % m, (y + dy) % m
            face, side = solid.twin[dart]
            if solid.size[face, side] == len(tiles[tile]):
                yield tile, (face, (side + tiles[tile].index((-dx, -dy))) % len(tiles[tile]))
            dart = solid.back[dart]

    starts = [((1, 0), dart) for dart, n in solid.size.items() if n == len(tiles[1, 0])]
    return any(len({tile for tile, _ in states}) == len(tiles) for states in components(starts, rolls))


# Stars and cases.


def after(n: int, d: int) -> int:
    """The direction of the corner that comes after (n, d)."""
    return (d + 6 - 12 // n) % 12


def fillings(d: int, angle: int) -> list[list[Corner]]:
    """All ways to fill an angle, in twelfths of a turn, with corners from the direction d on."""
    if angle <= 0:
        return [[]] if angle == 0 else []
    return [[(n, d), *rest] for n in SIZES for rest in fillings(after(n, d), angle - (6 - 12 // n))]


def turned(pairs: Iterable[tuple[T, int]], r: int) -> frozenset[tuple[T, int]]:
    """Corners or headings, rotated by r times 30°."""
    return frozenset((x, (d + r) % 12) for x, d in pairs)


WRITTEN = {(d, *(n for n, _ in corners)): corners for d in range(12) for corners in fillings(d, 12)}
STARS = {frozenset(corners) for corners in WRITTEN.values()}
MIXED = {star for star in STARS if len({n for n, _ in star}) > 1}
ROW_STARS = {frozenset(WRITTEN[d, 3, 3, 3, 4, 4]): d for d in range(12)}  # 3³.4², and its rows' direction.


class Case:
    """A set S of stars and a set P of headings."""

    def __init__(self, solid: Solid, stars: set[frozenset[Corner]], headings: set[Heading]) -> None:
        self.solid = solid
        self.stars = stars
        self.headings = headings
        self.symmetries = [
            r for r in range(12) if turned(headings, r) == headings and {turned(s, r) for s in stars} == stars
        ]
        edges = {(n, m, d) for star in stars for n, d in star for m, e in star if after(m, e) == d}
        self.crossable = set()
        for x, d in headings:
            n = solid.size[x]
            m = len(solid.landing[x, d])
            if (n, m, d) in edges and (m, n, (d + 6) % 12) in edges:
                self.crossable.add((x, d))
        self.live = set(self.crossable)
        while stuck := {h for h in self.live if self.live.isdisjoint(solid.landing[h][1:])}:
            self.live -= stuck

    def links(self, heading: Heading) -> list[Heading]:
        return self.solid.state[heading] + (self.solid.landing[heading] if heading in self.crossable else [])

    def split(self) -> list[Case]:
        cases = []
        for piece in components(sorted(self.headings), self.links):
            corners = {(self.solid.size[x], d) for x, d in piece}
            stars = {star for star in self.stars if star <= corners}
            if stars & MIXED and all(min(piece) <= min(turned(piece, r)) for r in self.symmetries):
                case = Case(self.solid, stars, piece)
                cases += [case] if stars == self.stars else case.split()
        return cases


# Patches and trees.


def units(axis: int | None) -> dict[int, int]:
    """For each direction, its step as a point: in the plane, or on the cylinder that forgets ω^axis.

    The point (a + bω + cω² + eω³)·ω^axis is the number with the digits e, c, b, a in base 10^5. No digit
    of a patch within MAX_DEPTH comes near half that base, so equal numbers are equal points.
    """
    half = [1 if axis is None else 0, 10**5, 10**10, 10**15]
    half += [half[2] - half[0], half[3] - half[1]]  # ω⁴ = ω² - 1
    return {(d + (axis or 0)) % 12: point for d, point in enumerate(half + [-point for point in half])}


class Patch:
    """Tiles, and the owner of each side. In a fork's tree, `fork` is the heading on side 0 of tile 0."""

    def __init__(self, case: Case, unit: dict[int, int], tiles: list[Tile], fork: Heading | None) -> None:
        self.case = case
        self.unit = unit
        self.tiles = tiles
        self.fork = fork
        self.owner = {side: (t, i) for t, tile in enumerate(tiles) for i, side in enumerate(tile)}

    def plus(self, n: int, side: Side) -> Patch:
        return Patch(self.case, self.unit, [*self.tiles, self.tile(n, side)], self.fork)

    def tile(self, n: int, side: Side) -> Tile:
        """The tile of size n with this side 0."""
        sides = [side]
        while len(sides) < n:
            point, d = sides[-1]
            sides.append((point + self.unit[d], (d + 12 // n) % 12))
        return sides

    def opposite(self, t: int, i: int) -> Side:
        point, d = self.tiles[t][i]
        return point + self.unit[d], (d + 6) % 12

    def fits(self, n: int, side: Side) -> bool:
        for point, d in self.tile(n, side):
            laid = {(len(tile), e) for tile in self.tiles for start, e in tile if start == point}
            if not any((n, d) in star and laid <= star for star in self.case.stars):
                return False
        return True

    def flood(self, states: list[tuple[int, Heading]], cut: list[Roll], where: str) -> None:
        """Demand that there is no exit. A state is a tile's number and the heading on its side 0."""
        for t, first in states:  # The list grows.
            for i, (x, d) in enumerate(self.case.solid.state[first]):
                if (x, d) not in self.case.live or (t, i, x) in cut:
                    continue
                landing = self.case.solid.landing[x, d]
                across = self.opposite(t, i)
                if across in self.owner:
                    u, j = self.owner[across]  # Side 0 comes j sides before the one that it enters by.
                    if len(self.tiles[u]) == len(landing) and (u, landing[-j]) not in states:
                        states.append((u, landing[-j]))
                elif self.fits(len(landing), across):
                    raise Rejected(f"{where} has an exit over side {i} of tile {t}")

    def expect_side(self, value: Any, third: Any, where: str) -> None:
        """Demand a list of a tile, one of its sides, and a third item of the given shape."""
        expect(value, (range(len(self.tiles)), Any, third), where)
        expect(value[1], range(len(self.tiles[value[0]])), f"{where}[1]")

    def close(self, node: Any, where: str, depth: int = 0) -> None:
        """Demand that a tree closes the patch."""
        solid = self.case.solid
        if type(node) is list:
            require(depth < MAX_DEPTH, f"{where} is more than {MAX_DEPTH} branchings deep")
            self.expect_side(node, Any, where)
            t, i, branches = node
            across = self.opposite(t, i)
            require(across not in self.owner, f"{where} branches at a side that is not open")
            fitting = [n for n in SIZES if self.fits(n, across)]
            complete = type(branches) is dict and set(branches) == set(map(str, fitting))
            require(complete, f"{where} must have exactly the branches that fit: {fitting}")
            for n in fitting:
                self.plus(n, across).close(branches[str(n)], f"{where}/{n}", depth + 1)
        elif type(node) is dict:
            if self.fork is None:
                raise Rejected(f"{where} is a cut outside a fork's tree")
            expect(node, {"cut": [Any]}, where)
            require(len(node["cut"]) <= 2, f"{where}.cut must be a list of length 0 to 2")
            cut = []
            for k, roll in enumerate(node["cut"]):
                self.expect_side(roll, (INDEX, INDEX), f"{where}.cut[{k}]")
                t, i, written = roll
                x = solid.dart(written, f"{where}.cut[{k}][2]")
                require(solid.size[x] == len(self.tiles[t]), f"{where}.cut[{k}] has a face of another size")
                cut.append((t, i, x))
            self.flood([(0, self.fork)], cut, where)
        else:
            expect(node, range(len(self.tiles)), where)
            corner = len(self.tiles[node]), self.tiles[node][0][1]
            states = [(node, (x, d)) for x, d in self.case.headings if (solid.size[x], d) == corner]
            self.flood(sorted(states), [], where)


# Rectangles. A square is its (column, row), and its sides are those of FOUR.


def beside(column: int, step: int, count: int) -> list[int]:
    """The columns that lie a step of -1, 0 or 1 to the right of one, among so many. Rows are alike."""
    folded = count in (6, 7) and (column, step) in ((3, 1), (2, -1))
    return [column + step, column - step] if folded else [column + step]


def teeth(w: int, h: int) -> set[Tooth]:
    sides = product(range(w), range(h), enumerate(FOUR))
    return {((x, y), i) for x, y, (i, (dx, dy)) in sides if not (0 <= x + dx < w and 0 <= y + dy < h)}


def rectangle(
    case: Case, w: int, h: int, d: int
) -> list[tuple[set[Vector], list[tuple[Tooth, list[Heading]]]]]:
    """For each component its squares and its ways out, each with the state in which it lands."""
    solid = case.solid
    squares = set(product(range(w), range(h)))
    firsts = [(x, e) for x, e in case.headings if (solid.size[x], e) == (4, d)]
    border = teeth(w, h)

    def rolls(state: tuple[Vector, Heading]) -> Iterator[tuple[Vector, Heading]]:
        (x, y), first = state
        for i, (dx, dy) in enumerate(FOUR):
            landing = solid.landing[solid.state[first][i]]
            for square in product(beside(x, dx, w), beside(y, dy, h)):
                if square in squares and len(landing) == 4 and landing[0] in case.headings:
                    yield square, landing[2 - i]  # It enters by side i + 2.

    found = []
    for component in components(product(squares, firsts), rolls):
        ways_out = [
            ((square, i), solid.landing[heading])
            for square, first in component
            for i, heading in enumerate(solid.state[first])
            if (square, i) in border and len(solid.landing[heading]) == 3
        ]
        found.append(({square for square, _ in component}, ways_out))
    return found


def holds_fork(case: Case, w: int, h: int, d: int) -> bool:
    # For each tooth, its other sides that touch a corner. These are side 1 if the square's side before
    # is on the border too, and side 2 if the one after is.
    border = teeth(w, h)
    touching = {(q, i): [k for k, j in ((1, i - 1), (2, i + 1)) if (q, j % 4) in border] for q, i in border}

    dead_squares = set(product(range(w), range(h)))
    dead_teeth = {tooth for tooth in border if not touching[tooth]}
    forked = False
    for squares, ways_out in rectangle(case, w, h, d):
        gates = sum(any(landing[k] in case.live for k in touching[tooth]) for tooth, landing in ways_out)
        if gates > 0:
            dead_squares -= squares
            dead_teeth -= {tooth for tooth, _ in ways_out}
        forked |= gates >= 3
    return forked and not dead_squares and not dead_teeth


def can_pay(credit: int, missed: set[Tooth], scored: list[tuple[int, set[Tooth]]]) -> bool:
    """Whether more components can reach the missed teeth, and leave some of the credit."""
    if credit <= 0 or not missed:
        return credit > 0
    tooth = min(missed)
    return any(
        can_pay(credit + score, missed - its_teeth, scored)
        for score, its_teeth in scored
        if tooth in its_teeth
    )


def has_surplus(case: Case, w: int, h: int, d: int) -> bool:
    """Scores are in sixths. All components with a positive one are taken, since that can only help."""
    border = teeth(w, h)
    corners = [[(q, i), (q, (i + 1) % 4)] for q, i in border if (q, (i + 1) % 4) in border]
    reached = [[tooth for tooth, _ in ways_out] for _, ways_out in rectangle(case, w, h, d)]
    for bridges in product(*corners):
        scored = [
            (sum((0, 3, 4)[bridges.count(tooth)] for tooth in its_teeth) - 6, set(its_teeth))
            for its_teeth in reached
        ]
        gains = [(score, its_teeth) for score, its_teeth in scored if score > 0]
        missed = border.difference(bridges, *(its_teeth for _, its_teeth in gains))
        if can_pay(sum(score for score, _ in gains), missed, scored):
            return True
    return False


def rectangles(case: Case, fails: Callable[[Case, int, int, int], bool], fault: str, where: str) -> None:
    """Demand that the solid passes between rectangles only at their corners, and that none of them fails."""
    sizes = {n for star in case.stars for n, _ in star}
    require(sizes <= {3, 4}, f"{where} needs the stars of the case to have only triangles and squares")
    joined = any(case.solid.size[x] == len(case.solid.landing[x, d]) == 3 for x, d in case.live)
    require(not joined, f"{where} needs that no live heading leads from a triangle to a triangle")
    for w, h, d in product(range(1, 8), range(1, 8), range(3)):
        require(not fails(case, w, h, d), f"{where}: {w} by {h} squares of direction {d} {fault}")


# Steps. Each closes a case, and returns the cases that it opens.


def star_step(case: Case, step: Any, where: str) -> list[Case]:
    corners = WRITTEN.get((step["star"]["direction"], *step["star"]["sizes"]), [])
    star = frozenset(corners)
    require(star in case.stars, f"{where}.star is not a star of the case")
    if step["rows"] and not all(s in ROW_STARS for s in (case.stars & MIXED) | {star}):
        raise Rejected(f"{where}.rows needs the star and all mixed stars of the case to be 3^3.4^2")
    patch = Patch(case, units(ROW_STARS[star] if step["rows"] else None), [], None)
    for n, d in corners:
        if (0, d) not in patch.owner:  # Only on a cylinder can two of them be one tile.
            patch = patch.plus(n, (0, d))
    patch.close(step["tree"], f"{where}.tree")
    return Case(case.solid, case.stars - {turned(star, r) for r in case.symmetries}, case.headings).split()


def fork_step(case: Case, step: Any, where: str) -> list[Case]:
    solid = case.solid
    unlisted = {h for h in case.headings if len(case.live.intersection(solid.state[h])) >= 3}
    if step["rectangles"]:
        rectangles(case, holds_fork, "hold a fork", f"{where}.rectangles")
        unlisted = {(x, d) for x, d in unlisted if solid.size[x] != 4}
    for k, fork in enumerate(step["forks"]):
        at = f"{where}.forks[{k}]"
        x = solid.dart(fork["heading"], f"{at}.heading")
        d = fork["heading"][2]
        require((x, d) in case.headings, f"{at}.heading is not a heading of the case")
        Patch(case, units(None), [], (x, d)).plus(solid.size[x], (0, d)).close(fork["tree"], f"{at}.tree")
        for r in case.symmetries:
            unlisted -= turned(solid.state[x, d], r)
    if unlisted:
        x, d = min(unlisted)
        raise Rejected(f"{where}.forks misses the state of the heading {[*x, d]}")
    return []


def tally_step(case: Case, step: Any, where: str) -> list[Case]:
    rectangles(case, has_surplus, "have a surplus", f"{where}.tally")
    return []


def check(refutation: Any) -> str:
    """Return the claim that a parsed refutation proves, or raise Rejected."""
    expect(refutation, {**HEADER, "solid": SOLID, "steps": [Any]}, "")
    periodic = refutation["tilings"] == "periodic"
    faces = refutation["solid"]["faces"]
    solid = Solid(faces)
    for tiling in GRIDS:
        covered = all(covers_torus(solid, tiling, m) for m in TORI)
        require(not covered, f"solid may roll the plane on {tiling}: it covers every torus that was tried")

    cases = Case(solid, STARS, set(solid.state)).split()
    for k, step in enumerate(refutation["steps"]):
        where = f"steps[{k}]"
        keys = step if type(step) is dict else {}
        kind = "fork" if "forks" in keys else "tally" if "tally" in keys else "star"
        expect(step, {"star": STAR_STEP, "fork": FORK_STEP, "tally": TALLY_STEP}[kind], where)
        require(periodic or kind == "star", f'{where} is a {kind} step, which needs tilings to be "periodic"')
        require(
            refutation["version"] == 2 or kind != "tally", f"{where} is a tally step, which needs version 2"
        )
        heading = solid.dart(step["case"], f"{where}.case"), step["case"][2]
        named = [case for case in cases if heading in case.headings]
        require(bool(named), f"{where}.case is in no open case")
        cases.remove(named[0])
        cases += {"star": star_step, "fork": fork_step, "tally": tally_step}[kind](named[0], step, where)
    if cases:
        x, d = min(cases[0].headings)
        raise Rejected(f"steps leave the case of the heading {[*x, d]} open")

    shape = "+".join(f"{count}{{{n}}}" for n, count in sorted(Counter(map(len, faces)).items()))
    kind = "periodic edge-to-edge" if periodic else "edge-to-edge"
    return f"the solid with faces {shape} rolls the plane on no {kind} tiling by regular polygons"


# The command line.


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers disagree on which value a repeated key has."""
    for key, count in Counter(key for key, _ in pairs).items():
        require(count == 1, f"the key {json.dumps(key)} is repeated")
    return dict(pairs)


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
