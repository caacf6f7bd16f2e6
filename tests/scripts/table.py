"""Predicts a wrong roll's message by moving the solid's vertices in space, which tests the checker's hand."""

from __future__ import annotations

import itertools
import math
from typing import Any


def edges(polygon: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(polygon, polygon[1:] + polygon[:1]))


def minus(a: Any, b: Any) -> list[float]:
    return [x - y for x, y in zip(a, b)]


def cross(a: Any, b: Any) -> list[float]:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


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
