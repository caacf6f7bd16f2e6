"""Finding, reading and enumerating solids and tilings."""

import csv
import doctest
import math
import os
import pickle
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import program
import rollatlas
from rollatlas import Solid, Tiling

DATA = program.ROOT / "data"
WITNESS = "5u-0ab2d9844a84041b"


class Catalog(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_the_examples_in_the_docstring_and_the_manual_hold(self):
        manual = str(program.ROOT / "docs/python.md")
        flags = doctest.NORMALIZE_WHITESPACE
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(program.ROOT)
        for result in doctest.testmod(rollatlas), doctest.testfile(manual, False, optionflags=flags):
            self.assertGreater(result.attempted, 0)
            self.assertEqual(result.failed, 0)

    def test_ids_names_and_paths_find_the_same(self):
        file = DATA / "solids/j1.off"
        self.assertEqual({Solid(name) for name in ["J1", "square pyramid", file, str(file)]}, {Solid("j1")})
        names = ["4.4.4.4", "square tiling", DATA / "tilings/1u02.json"]
        self.assertEqual({Tiling(name) for name in names}, {Tiling("1u02")})
        self.assertEqual((Tiling(WITNESS).id, Tiling(WITNESS).k), (WITNESS, 5))
        self.assertNotEqual(Tiling("3^4.6"), Tiling("3^4.6 mirror"))
        self.assertNotEqual(Solid("cube"), "cube")

    def test_a_path_object_is_a_file_whatever_its_name(self):
        (self.folder / "cube").write_bytes((DATA / "solids/j1.off").read_bytes())
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        self.assertEqual(Solid(Path("cube")).id, "j1")

    def test_a_file_or_folder_gives_all_its_entries(self):
        file = self.folder / "two.ds"
        file.write_text(f"{Tiling('1u01').form}\n{Tiling('2u07').form}\n")
        self.assertEqual([tiling.id for tiling in rollatlas.tilings(file)], ["1u01", "2u07"])
        self.assertEqual(Tiling(f"{file}#2").id, "2u07")
        self.assertRaisesRegex(rollatlas.Error, "holds 2 tilings", Tiling, file)
        (self.folder / "broken.ds").write_text("<1.1:1:1,1,1:3,7>")
        self.assertRaisesRegex(rollatlas.Error, "broken.ds", rollatlas.tilings, self.folder)

    def test_selections_and_enumeration_have_the_published_sizes(self):
        self.assertEqual((len(rollatlas.solids()), len(rollatlas.solids("thesis"))), (129, 122))
        self.assertEqual((len(rollatlas.tilings()), len(rollatlas.tilings("thesis"))), (131, 70))
        counts = Counter(tiling.k for tiling in rollatlas.tilings(max_k=5))
        self.assertEqual(counts, {1: 11, 2: 20, 3: 61, 4: 151, 5: 332})
        self.assertEqual(len(rollatlas.tilings(max_k=1)), 11)

    def test_a_tiling_has_the_columns_of_tilings_csv(self):
        with open(program.ROOT / "results/thesis/tilings.csv", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                tiling = Tiling.from_form(row.pop("form"))
                self.assertEqual(tiling.id, row.pop("tiling"))
                self.assertEqual({name: str(getattr(tiling, name)).lower() for name in row}, row)

    def test_edges_have_length_one(self):
        solid = Solid("j37")
        polygons = [[solid.vertices[vertex] for vertex in face] for face in solid.faces]
        tiling = Tiling("3.4.6.4")
        polygons += [tiling.corners((cell, 2, -3)) for cell in range(tiling.cells)]
        self.assertEqual(len(polygons), 26 + 6)
        for corners in polygons:
            for i, corner in enumerate(corners):
                self.assertAlmostEqual(math.dist(corners[i - 1], corner), 1)

    def test_objects_survive_pickle_and_repr_and_draw_themselves(self):
        named = [Solid("j44_mirror"), Solid("17-gonal antiprism"), Tiling("3^4.6 mirror"), Tiling(WITNESS)]
        for one in named:
            self.assertEqual(eval(repr(one)), one)
        for one in [*named, rollatlas.inspect("cube", "1u02", (0, 3, 1)), rollatlas.inspect("cube", "1u01")]:
            self.assertEqual({pickle.loads(pickle.dumps(one))}, {one})
            self.assertEqual(ElementTree.fromstring(one._repr_svg_()).tag, "{http://www.w3.org/2000/svg}svg")
