"""The Snakefile, run locally by the programs that SNAKEMAKE and ROLLATLAS name."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SNAKEFILE = Path(__file__).resolve().parents[2] / "scripts" / "Snakefile"


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Workflow(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, *command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def workflow(self, *config):
        return self.call(
            os.environ["SNAKEMAKE"], "--snakefile", SNAKEFILE, "--cores", "2", "--config", *config
        )

    def test_it_replaces_another_selection_by_the_unsharded_run_and_keeps_the_users_files(self):
        for name, k in (("merged", "1"), ("whole", "4")):
            self.call(os.environ["ROLLATLAS"], "run", "--max-k", k, "--tables-only", "--out", name)
            (self.folder / name / "notes.txt").write_text("mine")
        # The second time the shards are there already.
        for _ in range(2):
            done = self.workflow("max_k=4", "shards=3", "out=merged/")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(files(self.folder / "merged"), files(self.folder / "whole"))
            self.call(os.environ["ROLLATLAS"], "run", "--max-k", "1", "--tables-only", "--out", "merged")

    def test_a_rebuilt_program_makes_the_shards_again(self):
        program = shutil.copy(os.environ["ROLLATLAS"], self.folder / "program")
        config = "max_k=1", "shards=1", "out=merged", "rollatlas=./program"
        self.assertIn("rule shard", self.workflow(*config).stderr)
        with open(program, "ab") as file:
            file.write(b"rebuilt")
        done = self.workflow(*config)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("rule shard", done.stderr)

    def test_it_leaves_a_folder_that_is_no_run(self):
        (self.folder / "thesis").mkdir()
        (self.folder / "thesis/draft.tex").write_text("mine")
        said = self.workflow("max_k=1", "shards=1", "out=thesis").stderr
        self.assertEqual(said.count("is not a run"), 1, said)
        self.assertEqual(files(self.folder / "thesis"), {Path("draft.tex"): b"mine"})
