"""Figures, films, coordinates and a solid's own floors, against the program's."""

import json
import pickle
import tempfile
import unittest
from pathlib import Path

import numpy
import program
import rollatlas

LOOK = {"width": "84mm", "style": "print", "title": False}
FLAGS = ["--width", "84mm", "--style", "print", "--no-title"]


def drawn(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "figure.svg")
        program.output(*arguments, "-o", file)
        return program.written(file)


class Figures(unittest.TestCase):
    def test_they_are_the_programs_with_any_look_and_route(self):
        pair = rollatlas.inspect("j44", "2u05")
        route = ["j44", "2u05", "--to", "0,2,1"]
        for picture, arguments in [
            (rollatlas.Solid("j1").to_svg(**LOOK), ["j1", *FLAGS]),
            (rollatlas.Tiling("2u05").to_svg(**LOOK), ["2u05", *FLAGS]),
            (pair.to_svg(**LOOK), ["j44", "2u05", *FLAGS]),
            (pair.to_svg(to=(0, 2, 1)), route),
            (pair.film((0, 2, 1)), [*route, "--animate"]),
            (pair.film((0, 2, 1), **LOOK), [*route, "--animate", *FLAGS]),
        ]:
            self.assertTrue(picture._repr_svg_() == drawn("figure", *arguments), arguments)

    def test_a_settlement_has_the_figure_that_settle_writes(self):
        with tempfile.TemporaryDirectory() as folder:
            program.output("settle", "cube", "j4", "--out", folder, *FLAGS)
            for solid in "cube", "j4":
                answer = pickle.loads(pickle.dumps(rollatlas.settle(solid, **LOOK)))
                written = program.written(Path(folder, f"figures/{solid}.svg"))
                self.assertTrue(answer._repr_svg_() == written, solid)

    def test_what_cannot_be_drawn_is_refused(self):
        die = rollatlas.inspect("cube", "1u02")
        for cause, call in [
            ("with its unit", lambda: die.to_svg(width="84")),
            ("the styles are", lambda: die.to_svg(style="grey")),
            ("a route takes", lambda: die.to_svg("net", to=(0, 1, 0))),
            ("limit for a film", lambda: die.film((0, 201, 0))),
            ("rigid solid", lambda: rollatlas.inspect("d30", "rhombille", fit="sides").film((0, 1, 0))),
            ("periods must be", lambda: die.area().within(1000)),
            ("max_cells must be", lambda: rollatlas.floors("cube", max_cells=0)),
        ]:
            self.assertRaisesRegex(rollatlas.Error, cause, call)


class Coordinates(unittest.TestCase):
    def test_they_are_arrays_that_repeat_by_the_periods(self):
        tiling = rollatlas.Tiling("3.4.6.4")
        tiles = numpy.array(tiling.within(2))
        self.assertEqual(tiles.shape, (25 * tiling.cells, 3))
        first = numpy.array(tiling.centres((cell, 0, 0) for cell in tiles[:, 0]))
        centres = tiling.centres(tiles)
        numpy.testing.assert_allclose(centres, first + tiles[:, 1:] @ tiling.periods, atol=1e-9)
        means = [numpy.mean(corners, axis=0) for corners in tiling.polygons(tiles)]
        numpy.testing.assert_allclose(centres, means, atol=1e-9)

    def test_the_reached_tiles_are_those_that_a_route_leads_to(self):
        pair = rollatlas.inspect("j44", "2u05")
        tiles = pair.tiling.within(1)
        reached = [tile for tile in tiles if pair.route(tile) is not None]
        self.assertEqual(pair.area().within(1), reached)
        self.assertLess(len(reached), len(tiles))


class Floors(unittest.TestCase):
    def test_the_answer_is_the_programs(self):
        for solid in "box_1x2x3", "dodecahedron":
            survey = rollatlas.floors(solid, max_cells=4)
            told = json.loads(program.output("floors", solid, "--max-cells", 4, "--json"))
            self.assertEqual(
                (survey.class_, survey.floor and survey.floor.id), (told["class"], told["floor"])
            )
            for key in "stable", "cells", "searched_cells", "near_misses":
                self.assertEqual(getattr(survey, key), told[key])
            self.assertEqual(survey.verdicts, [tuple(count.values()) for count in told["verdicts"]])
            self.assertEqual(survey._repr_svg_() is None, survey.floor is None)
