"""The checker's arguments, files and exit status."""

from __future__ import annotations

import json
import math
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from certificates import (
    SCRIPT,
    fresh,
    text,
)


class CommandLine(unittest.TestCase):
    VALID = "good.json: valid: the solid with faces 4{3}+1{4} on the tiling with cells 4{3}+2{4} is unstable plane\n"

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "good.json").write_text(text("j1", "1u06"))

    def call(self, *arguments: str, **env: str) -> tuple[int, str, str]:
        command = [sys.executable, str(SCRIPT), *arguments]
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=os.environ | env,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )
        return done.returncode, done.stdout, done.stderr

    def test_valid(self) -> None:
        self.assertTrue(os.access(SCRIPT, os.X_OK))
        self.assertEqual(self.call("good.json", "good.json"), (0, self.VALID * 2, ""))

    def test_usage(self) -> None:
        usage = "usage: check_certificate.py F.json...\n"
        self.assertEqual(self.call(), (2, "", usage))
        self.assertEqual(self.call("--help"), (0, usage, ""))

    def test_bad_files_do_not_stop_the_rest(self) -> None:
        good = text("j1", "1u06").encode()
        files = {
            "wrong": (json.dumps({**fresh(), "stable": True}).encode(), "stable must be false"),
            "nan": (json.dumps({**fresh(), "version": math.nan}).encode(), "version must be 1"),
            "twice": (b'{"class":"band",' + good[1:], 'the key "class" is repeated'),
            "empty": (b"", "not JSON: Expecting value: line 1 column 1 (char 0)"),
            "cut": (b'{"format":', "not JSON: Expecting value: line 1 column 11 (char 10)"),
            "binary": (
                b"\xff",
                "not JSON: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte",
            ),
            "deep": (b"[" * 10**6, "too large or too deeply nested"),
        }
        reasons = {"absent": "no such file", ".": "not a regular file", "pipe": "not a regular file"}
        os.mkfifo(self.folder / "pipe")
        for path, (content, reason) in files.items():
            (self.folder / path).write_bytes(content)
            reasons[path] = reason
        lines = "".join(f"{path}: rejected: {reason}\n" for path, reason in reasons.items())
        self.assertEqual(self.call(*reasons, "good.json"), (1, lines + self.VALID, ""))

    def test_name_that_the_terminal_cannot_show(self) -> None:
        (self.folder / "good.json").rename(self.folder / "t\u00e9\x1b.json")
        expected = self.VALID.replace("good", r"t\xe9\x1b")
        self.assertEqual(self.call("t\u00e9\x1b.json", PYTHONIOENCODING="ascii"), (0, expected, ""))
