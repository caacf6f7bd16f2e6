"""Small committed refutations, chosen by their content, and a plain twin of the checker's patches.

A corruption can happen to leave a proof. The twin, which works in floating point, says when it does.
"""

from __future__ import annotations

import cmath
import importlib.util
import json
import random
import re
import unittest
from functools import cache
from pathlib import Path
from unittest import mock

from certificates import changed

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "scripts" / "check_refutation.py"
SPEC = importlib.util.spec_from_file_location("check_refutation", SCRIPT)
checker = importlib.util.module_from_spec(SPEC)
SPEC.loader.exec_module(checker)

KINDS = {
    "stars": lambda text: '"star"' in text and "true" not in text,
    "lemmas": lambda text: text.count('"star"') >= 3 and "true" not in text,
    "rows": lambda text: has(text, "rows", "true") and text.count('"4"') >= 3,
    "stars and rows": lambda text: has(text, "rows", "true") and has(text, "rows", "false") and '"4"' in text,
    "cuts": lambda text: '"cut"' in text and text.count('"heading"') >= 2,
    "rectangles": lambda text: has(text, "rectangles", "true"),
}


def has(text, key, value):
    return re.search(rf'"{key}":\s*{value}', text) is not None


@cache
def texts(kind):
    """The files of a kind, shortest first."""
    paths = sorted((ROOT / "results/settled/refutations").glob("*.json"))
    return sorted(filter(KINDS[kind], map(Path.read_text, paths)), key=len)


def text(kind):
    return texts(kind)[0]


def fresh(kind):
    return json.loads(text(kind))


def cases(refutation):
    """For each step of a valid refutation, the case that it closes."""
    spy = mock.Mock()
    spy.star_step.side_effect = checker.star_step
    spy.fork_step.side_effect = checker.fork_step
    with mock.patch.multiple(checker, star_step=spy.star_step, fork_step=spy.fork_step):
        checker.check(refutation)
    return [call.args[0] for call in spy.mock_calls]


def unit(d):
    return cmath.exp(1j * cmath.pi * d / 6)


class Plain:
    """A patch as a list of tiles, each a list of (point, direction). `axis` is that of its cylinder."""

    def __init__(self, case, tiles, axis=None, fork=None):
        self.case = case
        self.tiles = tiles
        self.axis = axis
        self.fork = fork

    def same(self, p, q):
        if self.axis is None:
            return abs(p - q) < 1e-6
        along = (p - q) / unit(self.axis)
        return abs(along - round(along.real)) < 1e-6

    def sides_at(self, point):
        for t, tile in enumerate(self.tiles):
            yield from ((t, i, d) for i, (p, d) in enumerate(tile) if self.same(p, point))

    def neighbour(self, t, i):
        point, d = self.tiles[t][i]
        return next(((u, j) for u, j, e in self.sides_at(point + unit(d)) if e == (d + 6) % 12), None)

    def across(self, t, i, n):
        point, d = self.tiles[t][i]
        return polygon(n, point + unit(d), d + 6)

    def fits(self, tile):
        for point, d in tile:
            corners = {(len(tile), d)} | {(len(self.tiles[t]), e) for t, _, e in self.sides_at(point)}
            if not any(corners <= star for star in self.case.stars):
                return False
        return True

    def plus(self, tile):
        return Plain(self.case, [*self.tiles, tile], self.axis, self.fork)

    def has_exit(self, leaf):
        solid = self.case.solid
        if isinstance(leaf, dict):
            cut = {(t, i, solid.merged[tuple(dart)]) for t, i, dart in leaf["cut"]}
            darts = [(0, 0, self.fork)]
        else:
            cut = set()
            corner = len(self.tiles[leaf]), self.tiles[leaf][0][1]
            darts = [(leaf, 0, x) for x, d in self.case.headings if (solid.size[x], d) == corner]
        for t, i, x in darts:  # The list grows.
            reached = [(t, (i + 1) % len(self.tiles[t]), solid.merged[solid.back[x]])]
            if (x, self.tiles[t][i][1]) in self.case.live and (t, i, x) not in cut:
                n = solid.size[solid.twin[x]]
                neighbour = self.neighbour(t, i)
                if neighbour is None and self.fits(self.across(t, i, n)):
                    return True
                if neighbour is not None and len(self.tiles[neighbour[0]]) == n:
                    reached.append((*neighbour, solid.merged[solid.twin[x]]))
            darts += [dart for dart in reached if dart not in darts]
        return False

    def closes(self, tree):
        if not isinstance(tree, list):
            return not self.has_exit(tree)
        t, i, branches = tree
        tiles = {str(n): self.across(t, i, n) for n in (3, 4, 6, 12)}
        if set(branches) != {key for key in tiles if self.fits(tiles[key])}:
            return False
        return all(self.plus(tiles[key]).closes(branches[key]) for key in branches)


def polygon(n, point, d):
    directions = [(d + 12 // n * i) % 12 for i in range(n)]
    return [(point + sum(map(unit, directions[:i])), directions[i]) for i in range(n)]


def star_patch(case, step):
    sizes = step["star"]["sizes"]
    directions = [step["star"]["direction"] + sum(6 - 12 // n for n in sizes[:i]) for i in range(len(sizes))]
    axis = next(d for i, d in enumerate(directions) if sizes[i] != sizes[i - 1]) if step["rows"] else None
    patch = Plain(case, [], axis)
    for n, d in zip(sizes, directions):
        if d % 12 not in [e for _, _, e in patch.sides_at(0)]:
            patch = patch.plus(polygon(n, 0, d))
    return patch


def nodes(refutation):
    """Every node, as its place, the object that holds it, its key there, and its patch."""

    def below(where, holder, key, patch):
        yield where, holder, key, patch
        if isinstance(holder[key], list):
            t, i, branches = holder[key]
            for n in branches:
                yield from below(f"{where}/{n}", branches, n, patch.plus(patch.across(t, i, int(n))))

    found = []
    for i, (step, case) in enumerate(zip(refutation["steps"], cases(refutation))):
        if "star" in step:
            found += below(f"steps[{i}].tree", step, "tree", star_patch(case, step))
        for j, fork in enumerate(step.get("forks", [])):
            face, side, d = fork["heading"]
            x = case.solid.merged[face, side]
            patch = Plain(case, [polygon(case.solid.size[x], 0, d)], fork=x)
            found += below(f"steps[{i}].forks[{j}].tree", fork, "tree", patch)
    return found


def holds_fork(case, w, h, d):
    """Whether a rectangle that is laid out in the plane, and never folded, holds a fork."""
    solid = case.solid
    squares = [polygon(4, a * unit(d) + b * unit(d + 3), d) for a in range(w) for b in range(h)]
    patch = Plain(case, squares)
    corners = [a * unit(d) + b * unit(d + 3) for a in (0, w) for b in (0, h)]
    across = {(t, i): patch.neighbour(t, i) for t in range(len(squares)) for i in range(4)}

    def touches(point, e):
        return any(patch.same(end, corner) for end in (point, point + unit(e)) for corner in corners)

    dead = set(range(len(squares))) | {
        (t, i) for t, i in across if not across[t, i] and not touches(*squares[t][i])
    }
    darts = {
        (t, i, x) for t, i in across for x, e in case.headings if (solid.size[x], e) == (4, squares[t][i][1])
    }
    most = 0
    while darts:
        component = [darts.pop()]
        reached = set()
        gates = 0
        for t, i, x in component:  # The list grows.
            reached.add(t)
            onward = {(t, (i + 1) % 4, solid.merged[solid.back[x]])}
            y = solid.twin[x]
            if across[t, i]:
                onward.add((*across[t, i], solid.merged.get(y)))
            elif solid.size[y] == 3:
                reached.add((t, i))
                others = zip((solid.back[y], solid.back[solid.back[y]]), patch.across(t, i, 3)[1:])
                gates += any((solid.merged[z], e) in case.live and touches(p, e) for z, (p, e) in others)
            component += onward & darts
            darts -= onward
        if gates:
            dead -= reached
        most = max(most, gates)
    return most >= 3 and not dead


class Corruption(unittest.TestCase):
    def setUp(self):
        self.random = random.Random(1)

    def some(self, choices, count):
        choices = list(choices)
        self.assertTrue(choices)
        return self.random.sample(choices, min(count, len(choices)))

    def some_nodes(self, shape, count, kinds=KINDS):
        for kind in kinds:
            r = fresh(kind)
            for node in self.some((n for n in nodes(r) if isinstance(n[1][n[2]], shape)), count):
                yield r, *node

    def reject(self, refutation, start):
        """Expect a rejection whose message starts like this."""
        with self.assertRaisesRegex(checker.Rejected, f"^{re.escape(start)}"):
            checker.check(refutation)

    def try_leaf(self, r, where, holder, key, patch, leaf):
        """Expect of a leaf what the twin says. Return whether it is false."""
        false = patch.has_exit(leaf)
        with changed(holder, key, leaf):
            if false:
                self.reject(r, f"{where} has an exit")
            else:
                checker.check(r)
        return false
