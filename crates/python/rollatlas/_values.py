"""The exception and the plain answers that the compiled module builds. Later releases may add fields."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from ._native import Solid, Tiling


class Error(ValueError):
    """An input was refused. The message is the program's: file, place and cause."""

    __module__ = "rollatlas"


@dataclass(frozen=True)
class Component:
    """A connected component of a pair's state graph on one primitive period.

    Attributes:
        class_: Where the solid can go from any of its states.
        basis: The shifts that the solid can make and land as it began, in Hermite normal form.
        start: Its least state, as (cell, face, side), which `inspect` accepts.
        states: The number of its states.
        density: The share of all tiles that it reaches.
    """

    class_: Literal["plane", "quasi", "hollow", "band", "bounded"]
    basis: tuple[tuple[int, int], ...]
    start: tuple[int, int, int]
    states: int
    density: Fraction


@dataclass(frozen=True)
class Move:
    """One roll of a route.

    Attributes:
        over: The side of the tile that the solid leaves.
        tile: The tile that it lands on, as (cell, x, y).
        face: The face that is then down.
        side: That face's side which lies on the tile's side 0.
    """

    over: int
    tile: tuple[int, int, int]
    face: int
    side: int


@dataclass(frozen=True)
class NearMiss:
    """A face and a tile that almost fit, and are not taken to.

    Attributes:
        face: The first face with that shape.
        cell: The first cell with the other.
        distance: How far their corners are apart, as a share of the longest side.
    """

    face: int
    cell: int
    distance: float


@dataclass(frozen=True)
class Settlement:
    """Whether a solid can reach every tile of any tiling at all.

    Attributes:
        solid: The solid in question.
        rolls_plane: The answer.
        tiling: For "yes", the simplest witness found.
        certificate: As JSON, the witness's certificate or the refutation; None for "open".
        never_on: For "never", the tilings for which it holds.
        none_to_k: For "yes" and "open": no tiling with k up to this is a witness.
        reason: Why, in a sentence or two.
    """

    solid: Solid
    rolls_plane: Literal["yes", "never", "open"]
    tiling: Tiling | None
    certificate: str | None = field(repr=False)
    never_on: Literal["all", "periodic"] | None
    none_to_k: int | None
    reason: str
