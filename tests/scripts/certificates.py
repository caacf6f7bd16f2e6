"""Certificates from the binary that ROLLATLAS names, and ways to corrupt them.

    ROLLATLAS=target/release/rollatlas python3 -m unittest discover -s tests/scripts

Every corruption expects one exact message from scripts/check_certificate.py.
"""

from __future__ import annotations

import json
import os
import runpy
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check_certificate.py"
CHECKER = runpy.run_path(str(SCRIPT))
check, Rejected = CHECKER["check"], CHECKER["Rejected"]

VERDICTS = {
    ("cube", "1u01"): "incompatible",
    ("j1", "1u02"): "bounded",
    ("triangular_prism", "1u02"): "band",
    ("truncated_tetrahedron", "1u03"): "hollow",
    ("tetrahedron", "1u04"): "stable quasi",
    ("cube", "1u02"): "stable plane",
    ("j1", "1u06"): "unstable plane",
    ("triangular_prism", "1u07"): "unstable quasi",
    ("prism_500", "1u02"): "band",
    ("antiprism_500", "1u01"): "band",
    ("dodecagonal_prism", "1u10"): "unstable quasi",
    ("snub_cube", "1u04"): "bounded",
    ("snub_cube_mirror", "1u04"): "unstable quasi",
}
SMALL = list(VERDICTS)[:7]  # For the exhaustive sweeps.


@cache
def text(solid: str, tiling: str) -> str:
    if "ROLLATLAS" not in os.environ:
        raise RuntimeError("set ROLLATLAS to the path of the rollatlas binary")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "certificate.json")
        subprocess.run(
            [os.environ["ROLLATLAS"], "prove", solid, tiling, "-o", out], check=True, capture_output=True
        )
        return out.read_text()


def fresh(solid: str = "j1", tiling: str = "1u06") -> Any:
    return json.loads(text(solid, tiling))


def small() -> Iterator[Any]:
    return (fresh(*pair) for pair in SMALL)


def components() -> Iterator[tuple[Any, str, Any]]:
    return ((c, f"components[{i}]", part) for c in small() for i, part in enumerate(c["components"]))


def places(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Every value below a node, as its path and the list or object that holds it."""
    if isinstance(node, (dict, list)):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield (*path, key), node
            yield from places(node[key], (*path, key))


def name(path: tuple[Any, ...]) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)[1:]


@contextmanager
def changed(holder: Any, key: Any, value: Any) -> Iterator[None]:
    old, holder[key] = holder[key], value
    yield
    holder[key] = old


def resized(row: list[Any]) -> Iterator[list[Any]]:
    """The list with each element in turn dropped, then doubled."""
    for i in range(len(row)):
        yield row[:i] + row[i + 1 :]
        yield row[: i + 1] + row[i:]


class Case(unittest.TestCase):
    def expect(self, certificate: Any, message: str | None) -> None:
        """Expect exactly this rejection, or with None the pair's known verdict."""
        if message is None:
            pair = certificate["solid"]["id"], certificate["tiling"]["id"]
            self.assertEqual(check(certificate).split(" is ")[1], VERDICTS[pair])
        else:
            with self.assertRaises(Rejected, msg=message) as caught:
                check(certificate)
            self.assertEqual(str(caught.exception), message)

    def reject(self, certificate: Any, message: str | None) -> None:
        self.assertIsNotNone(message)
        self.expect(certificate, message)
