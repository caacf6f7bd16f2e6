"""The exception and the plain answers that the compiled module builds. Later releases may add fields."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from ._native import Solid, Tiling, inspect


class Error(ValueError):
    """An input was refused. The message is the program's: file, place and cause."""

    __module__ = "rollatlas"


class Svg(str):
    """The text of a figure or a film. A notebook shows it as a picture."""

    __module__ = "rollatlas"

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keeps a second copy of the text out of the notebook."""
        printer.text(f"<Svg of {len(self):,} characters>")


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
class Step:
    """One roll on a patch: a `Move` whose tile is a number."""

    over: int
    tile: int
    face: int
    side: int


@dataclass(frozen=True)
class NearMiss:
    """A face and a tile that almost fit, and are not taken to.

    Attributes:
        face: The first face with that shape.
        cell: The first cell with the other.
        distance: The most by which a side differs from its partner, as a share of its length.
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
        figure: The sheet of the witness, or a picture of why there is none; None for "open".
    """

    solid: Solid
    rolls_plane: Literal["yes", "never", "open"]
    tiling: Tiling | None
    certificate: str | None = field(repr=False)
    never_on: Literal["all", "periodic"] | None
    none_to_k: int | None
    reason: str
    figure: Svg | None = field(default=None, repr=False, compare=False)

    def _repr_svg_(self) -> Svg | None:
        return self.figure


@dataclass(frozen=True)
class Floors:
    """What a solid does on the floors that are made of its own faces.

    Attributes:
        solid: The solid in question.
        class_: The best class. Like the next three, it is None if there is no floor.
        stable: Whether that is stable; None unless the class is "plane" or "quasi".
        cells: The least period that gives this verdict.
        floor: A floor with that period and verdict.
        searched_cells: Every floor with at most so many cells was tried.
        verdicts: Each class and stability, the best first, with its number of floors.
        near_misses: The gluings that would close only with a larger tolerance.
    """

    solid: Solid
    class_: Literal["plane", "quasi", "hollow", "band", "bounded"] | None
    stable: bool | None
    cells: int | None
    floor: Tiling | None
    searched_cells: int
    verdicts: list[tuple[str, bool | None, int]] = field(hash=False)
    near_misses: int

    def _repr_svg_(self) -> Svg | None:
        return inspect(self.solid, self.floor).to_svg() if self.floor else None
