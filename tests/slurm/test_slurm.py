"""The workflow on the Slurm that with-slurm.sh has started, by the manual's command."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SNAKEFILE = Path(__file__).resolve().parents[2] / "scripts" / "Snakefile"
COMMAND = [os.environ["SNAKEMAKE"], "--snakefile", SNAKEFILE, "--slurm-status-command", "squeue"]
COMMAND += ["--executor", "slurm", "--jobs", "4", "--slurm-init-seconds-before-status-checks", "2"]
COMMAND += ["--default-resources", "slurm_partition=main"]


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Slurm(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def start(self, script, *config):
        """The workflow with a program that notes each call, runs `script`, and then rollatlas."""
        program = self.folder / "program"
        program.write_text(
            f'#!/bin/sh\ncd "{self.folder}"\necho "$(squeue -h -j "$SLURM_JOB_ID" -o %m) $*" >>calls\n{script}\n'
            f'exec "{os.environ["ROLLATLAS"]}" "$@"\n'
        )
        program.chmod(0o755)
        command = [*COMMAND, "--config", "rollatlas=./program", "mem_mb=1000", "out=merged", *config]
        workflow = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True)
        self.addCleanup(workflow.kill)
        return workflow

    def memory_of_calls(self, part):
        return [line.split()[0] for line in (self.folder / "calls").read_text().splitlines() if part in line]

    def test_a_cancelled_shard_and_a_killed_merge_are_tried_again_with_more_memory(self):
        script = """case $* in
            *2/3*) [ -e job ] || { echo "$SLURM_JOB_ID" >id; mv id job; sleep 600; } ;;
            merge*) [ -e killed ] || { touch killed; kill -KILL $$; } ;;
        esac"""
        workflow = self.start(script, "max_k=4", "shards=3")
        deadline = time.monotonic() + 120
        while not (self.folder / "job").exists():
            self.assertLess(time.monotonic(), deadline, "the shard never started")
            time.sleep(0.2)
        subprocess.run(["scancel", (self.folder / "job").read_text().strip()], check=True)
        _, said = workflow.communicate(timeout=400)
        self.assertEqual(workflow.returncode, 0, said)

        whole = [os.environ["ROLLATLAS"], "run", "--max-k", "4", "--tables-only", "--out", "whole"]
        subprocess.run(whole, cwd=self.folder, capture_output=True, check=True)
        self.assertEqual(files(self.folder / "merged"), files(self.folder / "whole"))
        calls = [self.memory_of_calls(part) for part in ("1/3", "2/3", "merge ")]
        self.assertEqual(calls, [["1000M"], ["1000M", "2000M"], ["1000M", "2000M"]])

    def test_bad_input_fails_once(self):
        workflow = self.start("", "max_k=99", "shards=1")
        _, said = workflow.communicate(timeout=200)
        self.assertEqual(workflow.returncode, 1, said)
        self.assertIn("it is not tried again", said)
        self.assertEqual(self.memory_of_calls("1/1"), ["1000M"])
