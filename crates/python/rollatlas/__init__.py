"""Rolls convex solids on periodic tilings, and decides exactly where they can go.

>>> import rollatlas
>>> rollatlas.inspect("square pyramid", "3.3.4.3.4")
<Pair j1 on 1u06: unstable plane>
>>> rollatlas.classify(["cube"], ["4.4.4.4", "6.6.6"])["class"]
['plane', 'incompatible']
"""

from . import _native
from ._native import (
    Area,
    Exploration,
    Pair,
    Solid,
    Tiling,
    classify,
    explore,
    floors,
    inspect,
    settle,
    solids,
    tilings,
)
from ._values import Component, Error, Floors, Move, NearMiss, Settlement, Step, Svg

__version__: str = _native.VERSION

__all__ = [
    "Area",
    "Component",
    "Error",
    "Exploration",
    "Floors",
    "Move",
    "NearMiss",
    "Pair",
    "Settlement",
    "Solid",
    "Step",
    "Svg",
    "Tiling",
    "classify",
    "explore",
    "floors",
    "inspect",
    "settle",
    "solids",
    "tilings",
]
