"""The checker rejects values of the wrong form."""

from __future__ import annotations

import json
import math
from typing import Any

from certificates import (
    Case,
    changed,
    fresh,
    name,
    places,
    resized,
)

JUNK: list[Any] = [None, True, False, 0, 1, -1, 1.0, 0.5, 10**400, -(10**400), 1e300, math.nan, math.inf]
JUNK += ["", "1", "x\n", [], {}]


class Types(Case):
    def demand(self, c: Any, path: tuple[Any, ...], old: Any, new: Any) -> str | None:
        """What the value at a place must be, or None if the new one has that form."""
        kind = "/".join("*" if isinstance(key, int) else key for key in path)
        if isinstance(old, dict):
            return f"an object with exactly the keys {', '.join(old)}"
        if isinstance(old, list):
            sizes = {"solid/vertices": "4 or more", "solid/faces": "4 or more", "solid/faces/*": "3 or more"}
            sizes |= {"tiling/cells": "1 or more", "tiling/cells/*": "3 or more", "components": "0 or more"}
            sizes |= {"components/*/basis": "0 to 2", "components/*/states": "1 or more"}
            size = sizes.get(kind, str(len(old)))
            return None if new == [] and size.split()[0] == "0" else f"a list of length {size}"
        if path[-1] in ("format", "version", "class", "stable"):
            return None if repr(new) == repr(old) else old if path[-1] == "class" else json.dumps(old)
        if path[-1] == "id":
            return None if new == "1" else "a non-empty printable string"
        if "loops" in path:
            return None if new in ("", "1") else "a string of the digits 0123456789ab"
        if path[1] in ("vertices", "periods", "cells"):
            return (
                None if repr(new) in ("0", "1", "-1", "1.0", "0.5") else "a number from -1000000 to 1000000"
            )
        low, high = self.bounds(c, path)
        return None if type(new) is int and low <= new <= high else f"an integer from {low} to {high}"

    def bounds(self, c: Any, path: tuple[Any, ...]) -> tuple[int, int]:
        if path[0] == "solid":
            return 0, len(c["solid"]["vertices"]) - 1
        if path[2] == "tree":
            return 0, (path[3], 11)[path[4]]
        if path[2] == "states" and path[4] < 3:
            return 0, (len(c["tiling"]["cells"]) - 1, len(c["solid"]["faces"]) - 1, 11)[path[4]]
        return -(10**9), 10**9

    def test_junk_at_every_place(self) -> None:
        """Values of the right form are left to the sweeps of Geometry and Claims."""
        for c in (
            fresh("cube", "1u01"),
            fresh("j1", "1u02"),
            fresh("triangular_prism", "1u02"),
            fresh("cube", "1u02"),
        ):
            for path, holder in places(c):
                old, values = holder[path[-1]], JUNK
                if type(old) is int and path != ("version",):
                    low, high = self.bounds(c, path)
                    values = [*JUNK, float(old), low - 1, high + 1, old - high - 1]
                for new in values:
                    demand = self.demand(c, path, old, new)
                    if demand:
                        with changed(holder, path[-1], new):
                            self.reject(c, f"{name(path)} must be {demand}")

    def test_missing_and_unknown_keys(self) -> None:
        c = fresh()
        objects = [(name(path), holder[path[-1]]) for path, holder in places(c)]
        for where, value in [("the certificate", c), *objects]:
            if isinstance(value, dict):
                message = f"{where} must be an object with exactly the keys {', '.join(value)}"
                for key in list(value):
                    old = value.pop(key)
                    self.reject(c, message)
                    value[key] = old
                value["note"] = ""
                self.reject(c, message)
                del value["note"]
                if value is c:
                    for junk in JUNK:
                        self.reject(junk, message)

    def test_lists_of_fixed_length(self) -> None:
        c = fresh()
        for path, holder in places(c):
            old = holder[path[-1]]
            if isinstance(old, list) and self.demand(c, path, old, None) == f"a list of length {len(old)}":
                for new in (*resized(old), [*old, 0]):
                    with changed(holder, path[-1], new):
                        self.reject(c, f"{name(path)} must be a list of length {len(old)}")

    def test_other_format(self) -> None:
        self.reject({**fresh(), "format": "rollatlas"}, 'format must be "rollatlas certificate"')
        self.reject({**fresh(), "version": 2}, "version must be 1")
