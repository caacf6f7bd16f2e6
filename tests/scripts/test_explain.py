"""Every count that `rollatlas explain` gives is the one that the checker meets on its way."""

from __future__ import annotations

import json
import os
import subprocess
import unittest
from unittest import mock

from refutations import ROOT, checker


def explained(solid):
    command = [os.environ["ROLLATLAS"], "explain", solid, "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def counted(refutation):
    """Runs the checker, and returns for each step its stars and its trees."""
    steps = []
    close, flood = checker.Patch.close, checker.Patch.flood

    def counting_step(step):
        def run(case, *rest):
            steps.append({"stars": len(case.stars), "trees": []})
            return step(case, *rest)

        return run

    def counting_close(patch, node, where, depth=0):
        if depth == 0:
            steps[-1]["trees"].append({"choices": 0, "forced": 0, "cases": []})
        tree = steps[-1]["trees"][-1]
        if type(node) is list and node[2]:
            tree["forced" if len(node[2]) == 1 else "choices"] += 1
        else:
            ending = {list: "gap", dict: "cut", int: "trap"}[type(node)]
            tree["cases"].append({"ending": ending, "tiles": len(patch.tiles), "reached": 0})
        close(patch, node, where, depth)

    def counting_flood(patch, states, cut, where):
        flood(patch, states, cut, where)  # It adds the states that it reaches.
        steps[-1]["trees"][-1]["cases"][-1]["reached"] = len({tile for tile, _ in states})

    steps_counted = {name: counting_step(getattr(checker, name)) for name in ("star_step", "fork_step")}
    # The tori give no count, and `make verify` checks them.
    patches = mock.patch.multiple(checker.Patch, close=counting_close, flood=counting_flood)
    with patches, mock.patch.multiple(checker, GRIDS={}, **steps_counted):
        checker.check(refutation)
    return steps


class Counts(unittest.TestCase):
    def test_each_count_of_each_refutation_is_the_checkers(self):
        paths = sorted((ROOT / "results/settled/refutations").glob("*.json"))
        self.assertEqual(len(paths), 73)
        for path in paths:
            with self.subTest(path.stem):
                told = explained(path.stem)
                expected = counted(json.loads(path.read_text()))
                cases = {}
                for step in told["steps"]:
                    rule = step.pop("rule")
                    for tree in step["trees"]:
                        del tree["vertex"]
                        cases[rule] = cases.get(rule, 0) + len(tree["cases"])
                self.assertEqual(told["steps"], expected)
                self.assertEqual(told["cases"], sum(cases.values()))
                for count in cases.values():
                    self.assertRegex(" ".join(told["sentences"]), rf"\({count} cases?\b")
