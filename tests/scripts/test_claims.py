"""The checker rejects wrong states, trees, loops, bases and verdicts."""

from __future__ import annotations

import itertools
import json
import random
from typing import Any

from certificates import (
    Case,
    changed,
    components,
    fresh,
    resized,
    small,
)
from table import Table

CLASSES = ["incompatible", "bounded", "band", "hollow", "quasi", "plane"]


def independent(basis: list[list[int]]) -> bool:
    return [0, 0] not in basis and (len(basis) < 2 or basis[0][0] * basis[1][1] != basis[0][1] * basis[1][0])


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
