"""The module's answers against the program's."""

import csv
import io
import json
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

import pandas
import polars
import program
import rollatlas

SETTLED = program.ROOT / "results/settled"


class Classify(unittest.TestCase):
    def test_it_gives_pairs_csv_whatever_the_order_and_repeats(self):
        solids = [solid.id for solid in reversed(rollatlas.solids("thesis"))] + [rollatlas.Solid("cube")]
        tilings = [tiling.id for tiling in reversed(rollatlas.tilings("thesis"))] + ["4.4.4.4"]
        table = polars.DataFrame(rollatlas.classify(solids, iter(tilings)))
        self.assertEqual(table.write_csv(), (program.ROOT / "results/thesis/pairs.csv").read_text())

    def test_both_libraries_accept_a_long_start_without_stability(self):
        prisms = [f"prism_{sides}" for sides in range(13, 130)]
        columns = rollatlas.classify(["cube", *prisms], ["3^6", "4^4"])
        self.assertEqual(columns["stable"][:119], [None] * 118 + [True])
        self.assertEqual(polars.DataFrame(columns)["stable"].dtype, polars.Boolean)
        self.assertEqual(pandas.DataFrame(columns).shape, (2 * 118, 5))

    def test_an_empty_list_gives_empty_columns(self):
        empty = {"solid": [], "tiling": [], "k": [], "class": [], "stable": []}
        self.assertEqual(rollatlas.classify([], ["1u01"]), empty)
        self.assertEqual(rollatlas.classify(["cube"], []), empty)


class Inspect(unittest.TestCase):
    def test_to_dict_equals_the_programs_json_for_every_class(self):
        with open(program.ROOT / "results/thesis/pairs.csv", encoding="utf-8") as file:
            rows = {(row["class"], row["stable"]): row for row in csv.DictReader(file)}
        self.assertEqual(len(rows), 8)
        for row in rows.values():
            expected = json.loads(program.output("inspect", row["solid"], row["tiling"], "--json"))
            pair = rollatlas.inspect(row["solid"], row["tiling"])
            self.assertEqual(list(pair.to_dict().items()), list(expected.items()))
            self.assertEqual((pair.class_, pair.stable), (expected["class"], expected["stable"]))
            self.assertEqual(len(pair.components()), expected["components"])

    def test_each_component_can_be_a_start(self):
        components = rollatlas.inspect("j1", "3.3.4.3.4").components()
        for component in {component.class_: component for component in components}.values():
            start = ",".join(map(str, component.start))
            expected = json.loads(program.output("inspect", "j1", "3.3.4.3.4", "--json", "--start", start))
            pair = rollatlas.inspect("j1", "3.3.4.3.4", component.start)
            self.assertEqual(pair.to_dict(), expected)
            self.assertEqual((pair.start, pair.basis), (component.start, component.basis))
            self.assertEqual(component.class_, expected["start_class"])
            self.assertEqual(component.density, Fraction(expected["density_exact"]))

    def test_an_area_holds_just_the_tiles_with_a_route(self):
        pair = rollatlas.inspect("rhombicuboctahedron", "4.4.4.4")
        area = pair.area()
        tiles = [(0, x, y) for x in range(-2, 2) for y in range(-2, 2)]
        self.assertEqual([tile in area for tile in tiles], [pair.route(tile) is not None for tile in tiles])
        self.assertEqual(sum(tile in area for tile in tiles), 12)
        self.assertEqual(area.tiles, {tile: area.coverage(tile) for tile in area.tiles})

    def test_a_route_is_the_programs(self):
        for goal in (0, 3, -1), (0, 3, -1, 2), (0, 3, -1, 0, 2):
            to = ",".join(map(str, goal))
            expected = json.loads(program.output("inspect", "cube", "1u02", "--json", "--to", to))
            moves = rollatlas.inspect("cube", "1u02").route(goal)
            self.assertEqual([move.over for move in moves], expected["moves"])
            self.assertEqual([[*move.tile, move.face, move.side] for move in moves], expected["positions"])

    def test_an_incompatible_pair_has_nothing(self):
        pair = rollatlas.inspect("cube", "3^6")
        self.assertEqual((pair.start, pair.basis, pair.area(), pair.route((0, 0, 0))), (None, (), None, None))

    def test_certificate_and_sheet_are_the_programs_files(self):
        pair = rollatlas.inspect("j1", "3.3.4.3.4")
        files = [
            (["prove"], "proof.json", pair.certificate()),
            (["figure"], "sheet.svg", pair.to_svg()),
            (["figure", "--panel", "area", "--symmetry"], "area.svg", pair.to_svg("area", symmetry=True)),
        ]
        with tempfile.TemporaryDirectory() as folder:
            for command, name, text in files:
                program.output(*command, "j1", "3.3.4.3.4", "-o", Path(folder, name))
                self.assertEqual(text, program.written(Path(folder, name)))


class Settle(unittest.TestCase):
    def test_yes_and_never_are_the_committed_answers(self):
        rows = csv.DictReader(io.StringIO((SETTLED / "settled.csv").read_text("utf-8")))
        rows = {row["solid"]: row for row in rows}
        for solid in "truncated_tetrahedron", "truncated_cube":
            answer = rollatlas.settle(solid)
            found = {
                "rolls_plane": answer.rolls_plane,
                "tiling": answer.tiling.id if answer.tiling else "",
                "never_on": answer.never_on or "",
                "none_to_k": str(answer.none_to_k or ""),
                "reason": answer.reason,
            }
            self.assertEqual(found, {name: rows[solid][name] for name in found})
            self.assertEqual(answer.certificate, (SETTLED / rows[solid]["certificate"]).read_text("utf-8"))

    def test_without_steps_a_hard_solid_stays_open(self):
        answer = rollatlas.settle("j35", budget=0)
        self.assertEqual((answer.rolls_plane, answer.certificate, answer.none_to_k), ("open", None, 3))
