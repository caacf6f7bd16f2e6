"""Patches, against the program."""

import json
import tempfile
import unittest
from pathlib import Path

import numpy
import program
import rollatlas
from test_figures import FLAGS, LOOK, drawn


class Patches(unittest.TestCase):
    def test_counts_routes_and_pictures_are_the_programs(self):
        line = ["explore", "j1", "stampfli", "--radius", 5, "--seed", 3]
        exploration = rollatlas.explore("j1", "stampfli", radius=5, seed=3)
        told = json.loads(program.output(*line, "--json"))
        self.assertEqual(exploration.to_dict(), told)
        for key in "tiles", "fitting", "reached", "trapped":
            self.assertEqual(getattr(exploration, key), told[key])
        self.assertEqual(numpy.array(exploration.centres(exploration.area())).shape, (exploration.reached, 2))
        self.assertTrue(exploration._repr_svg_() == drawn(*line))

        goal = exploration.area()[-1]
        line += ["--to", goal]
        steps = exploration.route(numpy.int64(goal))
        positions = json.loads(program.output(*line, "--json"))["positions"]
        self.assertEqual([[step.tile, step.face, step.side] for step in steps], positions)
        self.assertEqual(len(exploration.route(positions[-1])), len(steps))
        self.assertTrue(exploration.to_svg(to=goal, **LOOK) == drawn(*line, *FLAGS))
        self.assertTrue(exploration.film(goal) == drawn(*line, "--animate"))

    def test_a_file_keeps_its_order_and_a_doubled_tile_is_named(self):
        row = [[(x, 0), (x + 1, 0), (x + 1, 1), (x, 1)] for x in (2, 0, 1, 1)]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "row.json")
            file.write_text(json.dumps({"polygons": row}))
            with self.assertWarnsRegex(UserWarning, "doubled"):
                die = rollatlas.explore("cube", file, (0, 0, 0))
        self.assertEqual(
            (die.tiles, die.area(), [step.tile for step in die.route(1)]), (3, [0, 1, 2], [2, 1])
        )
        centres = numpy.mean(die.polygons(), axis=1)
        numpy.testing.assert_allclose(centres - centres[1], [[2, 0], [0, 0], [1, 0]], atol=1e-9)
        self.assertRaisesRegex(rollatlas.Error, "from 0 to 2", die.centres, [3])
        self.assertRaises(TypeError, die.route, "1")

    def test_what_is_no_patch_is_refused(self):
        self.assertRaisesRegex(rollatlas.Error, "periodic", rollatlas.explore, "cube", "1u02")
        self.assertRaises(rollatlas.Error, rollatlas.explore, "cube", "penrose", radius=float("nan"))
