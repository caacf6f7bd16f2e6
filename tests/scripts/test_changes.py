"""The patches of docs/changing.md still apply. `make test-slow` runs them."""

import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Changes(unittest.TestCase):
    def test_each_patch_applies(self):
        patches = sorted((ROOT / "examples/changes").glob("*.patch"))
        self.assertEqual(len(patches), 3)
        for patch in patches:
            done = subprocess.run(
                ["git", "apply", "--check", patch], cwd=ROOT, capture_output=True, check=False
            )
            self.assertEqual(done.returncode, 0, done.stderr)
