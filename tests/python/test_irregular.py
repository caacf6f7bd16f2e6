"""Irregular solids and floors, and the two rules of fit."""

import csv
import json
import pickle
import tempfile
import unittest
from pathlib import Path

import program
import rollatlas

EXAMPLES = program.ROOT / "data/examples"


def stripes(widths: list[float]) -> dict[str, object]:
    """A floor of rectangles of height 1."""
    ends = [sum(widths[:count]) for count in range(len(widths) + 1)]
    polygons = [[[a, 0], [b, 0], [b, 1], [a, 1]] for a, b in zip(ends, ends[1:])]
    return {"periods": [[ends[-1], 0], [0, 1]], "polygons": polygons}


class Irregular(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def floor(self, widths: list[float]) -> Path:
        path = self.folder / "floor.json"
        path.write_text(json.dumps(stripes(widths)))
        return path

    def test_classify_agrees_with_a_run_under_both_rules(self) -> None:
        solids = [*rollatlas.solids("catalan"), "box_1x1x2", "cube"]
        tilings = [*rollatlas.tilings("laves"), "1u02"]
        for fit in "shape", "sides":
            run = self.folder / fit
            selection = "--solids", "catalan,box_1x1x2,cube", "--tilings", "laves,1u02"
            program.output("run", *selection, "--fit", fit, "--sheets", 0, "-o", run)
            rows = list(csv.DictReader((run / "pairs.csv").read_text().splitlines()))
            columns = rollatlas.classify(solids, tilings, fit=fit)
            for name in "solid", "tiling", "class":
                self.assertEqual(columns[name], [row[name] for row in rows])

    def test_a_pair_has_its_size_rule_and_near_miss(self) -> None:
        brick = rollatlas.inspect("box_1x1x2", "1u02")
        self.assertEqual((brick.size, brick.fit, brick.near_miss), (2, "shape", None))
        missed = rollatlas.inspect("triakis icosahedron", "1u09_dual")
        self.assertEqual((missed.class_, missed.size), ("incompatible", None))
        self.assertAlmostEqual(missed.near_miss.distance, 0.0084, places=4)
        rubber = rollatlas.inspect("d30", "rhombille", fit="sides")
        printed = program.output("inspect", "d30", "rhombille", "--fit", "sides", "--json")
        self.assertEqual(rubber.to_dict(), json.loads(printed))
        self.assertIn("Fit by sides", rubber.to_svg())
        self.assertNotEqual(rollatlas.inspect("cube", "1u02", fit="sides"), rollatlas.inspect("cube", "1u02"))

    def test_they_survive_pickling_without_their_files(self) -> None:
        solid = rollatlas.Solid(EXAMPLES / "disphenoid.json")
        floor = rollatlas.Tiling(EXAMPLES / "disphenoid-floor.json")
        self.assertFalse(solid.regular or floor.regular)
        self.assertEqual(rollatlas.Solid.from_form(solid.form), solid)
        self.assertEqual(rollatlas.Tiling.from_form(floor.form), floor)
        pairs = [rollatlas.inspect(solid, floor), rollatlas.inspect("d10", "rhombille", fit="sides")]
        self.assertEqual([pair.class_ for pair in pairs], ["plane", "plane"])
        for original in [solid, floor, *pairs, *rollatlas.solids("catalan"), *rollatlas.tilings("laves")]:
            copy = pickle.loads(pickle.dumps(original))
            self.assertEqual((copy, hash(copy), repr(copy)), (original, hash(original), repr(original)))

    def test_the_tolerance_decides_what_a_file_holds(self) -> None:
        path = self.floor([2, 2.04])
        self.assertEqual(rollatlas.Tiling(path).cells, 2)
        self.assertEqual(rollatlas.Tiling(path, tolerance=0.03).cells, 1)
        self.assertEqual(rollatlas.tilings(path, tolerance="3%")[0].cells, 1)
        self.assertEqual(rollatlas.inspect("cube", path, tolerance=0.03).tiling.cells, 1)

    def test_classify_refuses_a_chain_as_inspect_does(self) -> None:
        # The box's long face is within the tolerance of both tiles, which are not within it of each other.
        path = self.floor([0.49963, 0.50037])
        with self.assertRaisesRegex(rollatlas.Error, "form a chain") as alone:
            rollatlas.inspect("box_1x1x2", path)
        with self.assertRaises(rollatlas.Error) as among_many:
            rollatlas.classify(["cube", "box_1x1x2"], ["1u02", path])
        self.assertEqual(str(among_many.exception), str(alone.exception))

    def test_refusals_say_why(self) -> None:
        with self.assertRaisesRegex(rollatlas.Error, "for solids with regular faces"):
            rollatlas.settle("d10")
        with self.assertRaisesRegex(rollatlas.Error, "the fits are shape, sides"):
            rollatlas.classify(["cube"], ["1u02"], fit="rubber")
        with self.assertRaisesRegex(rollatlas.Error, "from 0 to 5%"):
            rollatlas.Solid("cube", tolerance=0.5)
        with self.assertRaises(TypeError):
            rollatlas.Solid("cube", tolerance=[])
