"""scripts/check_refutation.py rejects files of the wrong shape, and reports on each file that it is given."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from certificates import changed, name, places
from refutations import (
    SCRIPT,
    Corruption,
    checker,
    fresh,
    text,
)


class Types(Corruption):
    def some_places(self, r, shape, count):
        """Some places with every pattern of keys, but for those that are not read."""
        patterns = {}
        for path, holder in places(r):
            if path[:2] not in (("solid", "id"), ("solid", "vertices")) and isinstance(
                holder[path[-1]], shape
            ):
                keys = tuple(key for key in path if isinstance(key, str) and not key.isdigit())
                patterns.setdefault((keys, type(holder[path[-1]])), []).append((path, holder))
        return [place for group in patterns.values() for place in self.some(group, count)]

    def place(self, path):
        return re.sub(r"\[2\]\.(\d+)", r"/\1", name(path))

    def test_junk(self):
        for kind in ("rows", "cuts"):
            r = fresh(kind)
            for path, holder in self.some_places(r, object, 3):
                old = holder[path[-1]]
                junk = [None, -1, 0.5, 10**400, "1"]
                junk += [int(old)] if type(old) is bool else [True, False]
                junk += [float(old), old - 12 if old < 12 else -old] if type(old) is int else []
                for new in junk:
                    with changed(holder, path[-1], new):
                        self.reject(r, self.place(path).removesuffix("[2]"))
        for junk in (None, 1, "", [], {}):
            self.reject(junk, "the refutation must be an object")

    def test_missing_and_unknown_keys(self):
        for kind in ("rows", "cuts"):
            r = fresh(kind)
            for path, holder in self.some_places(r, dict, 3):
                old = holder[path[-1]]
                for new in [old | {"note": 0}, *({k: old[k] for k in old if k != key} for key in old)]:
                    with changed(holder, path[-1], new):
                        self.reject(r, self.place(path).removesuffix("[2]"))

    def test_other_format(self):
        r = fresh("stars")
        self.reject(r | {"format": "rollatlas certificate"}, 'format must be "rollatlas refutation"')
        self.reject(r | {"version": 3}, "version must be 1 or 2")
        self.reject(r | {"tilings": "some"}, 'tilings must be "all" or "periodic"')
        self.reject(r | {"note": ""}, "the refutation must be an object with exactly the keys")


class CommandLine(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "good").write_text(text("rows"))
        self.valid = f"good: valid: {checker.check(fresh('rows'))}\n"

    def call(self, *arguments):
        command = [sys.executable, str(SCRIPT), *arguments]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=60, check=False
        )
        return done.returncode, done.stdout, done.stderr

    def test_valid(self):
        self.assertTrue(os.access(SCRIPT, os.X_OK))
        self.assertEqual(self.call("good", "good"), (0, self.valid * 2, ""))

    def test_label_and_byte_order_mark_change_nothing(self):
        r = fresh("rows")
        r["solid"]["id"] = "cube"
        (self.folder / "good").write_text(json.dumps(r, indent=1), encoding="utf-8-sig")
        self.assertEqual(self.call("good"), (0, self.valid, ""))

    def test_usage(self):
        usage = "usage: check_refutation.py FILE...\n"
        self.assertEqual(self.call(), (2, "", usage))
        self.assertEqual(self.call("--help"), (0, usage, ""))

    def test_bad_files_do_not_stop_the_rest(self):
        files = {
            "wrong": (json.dumps(fresh("rows") | {"version": True}).encode(), "version must be 1 or 2"),
            "twice": (b'{"tilings":"all",' + text("rows").encode()[1:], 'the key "tilings" is repeated'),
            "empty": (b"", "not JSON: Expecting value: line 1 column 1 (char 0)"),
            "binary": (
                b"\xff",
                "not JSON: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte",
            ),
            "deep": (b"[" * 10**6, "too large or too deeply nested"),
        }
        reasons = {"absent": "no such file", ".": "not a regular file"}
        for path, (content, reason) in files.items():
            (self.folder / path).write_bytes(content)
            reasons[path] = reason
        lines = "".join(f"{path}: rejected: {reason}\n" for path, reason in reasons.items())
        self.assertEqual(self.call(*reasons, "good"), (1, lines + self.valid, ""))
