#!/usr/bin/env python3
"""Check the committed results with the independent checkers.

The thesis's pairs, the census's witnesses, the table of tessellation polyhedra and the irregular pairs
are proved anew by rollatlas. The settled solids have their certificates and refutations in
results/settled and results/prisms. Each must be valid, must claim what its table says, and must be about the solid and
tiling that the table names.
"""

from __future__ import annotations

import argparse
import csv
import json
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, TypeVar

import check_refutation
from check_certificate import Rejected, check

RESULTS = Path(__file__).resolve().parent.parent / "results"
Item = TypeVar("Item")


class Claim(NamedTuple):
    solid: str
    tiling: str
    source: str  # The tiling's id or file.
    fit: str
    verdict: dict[str, object]


def claims(table: str, column: str, folder: str = "") -> list[Claim]:
    found = []
    with (RESULTS / table).open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            tiling = row[column]
            verdict: dict[str, object] = {"class": row.get("class", "plane")}
            if "stable" in row:
                verdict["stable"] = json.loads(row["stable"] or "null")
            if tiling:
                source = str(RESULTS / folder / f"{tiling}.json") if folder else tiling
                found.append(Claim(row["solid"], tiling, source, row.get("fit", "shape"), verdict))
    return found


def fault(claim: Claim, folder: Path) -> str:
    """What is wrong with the claim's certificate; empty if nothing is."""
    certificate = json.loads((folder / claim.fit / f"{claim.solid}-on-{claim.tiling}.json").read_bytes())
    try:
        proved = check(certificate)
    except Rejected as rejection:
        return f"{claim.solid} on {claim.tiling}: rejected: {rejection}"
    agrees = all(certificate[key] == value for key, value in claim.verdict.items())
    return "" if agrees else f"{claim.solid} on {claim.tiling}: {proved}, but the table says {claim.verdict}"


def rollatlas(*arguments: object) -> str:
    command = [os.environ.get("ROLLATLAS", "rollatlas"), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def prove(wanted: list[Claim], folder: Path) -> None:
    """Writes the certificates, into a folder for each rule of fit."""
    for fit in sorted({claim.fit for claim in wanted}):
        pairs = folder / f"{fit}.csv"
        with pairs.open("w", newline="", encoding="utf-8") as file:
            listed = [(claim.solid, claim.source) for claim in wanted if claim.fit == fit]
            csv.writer(file).writerows([("solid", "tiling"), *listed])
        rollatlas("prove", "--pairs", pairs, "--fit", fit, "--out", folder / fit)


def settled_fault(source: Path, row: dict[str, str], folder: Path) -> str:
    """What is wrong with the evidence for a row of settled.csv; empty if nothing is."""
    solid = row["solid"]
    evidence = json.loads((source / row["certificate"]).read_bytes())
    # The checkers know no names, so the polygons are compared with those of a fresh certificate.
    tiling = source / "witnesses" / f"{row['tiling']}.json" if row["tiling"] else "1u01"
    rollatlas("prove", solid, tiling, "-o", folder / f"{solid}.json")
    named = json.loads((folder / f"{solid}.json").read_bytes())
    try:
        if row["rolls_plane"] == "never":
            check_refutation.check(evidence)
            agrees = evidence["tilings"] == row["never_on"]
        else:
            check(evidence)
            is_witness = evidence["tiling"] == named["tiling"] and named["tiling"]["id"] == row["tiling"]
            agrees = evidence["class"] == "plane" and is_witness
    except (Rejected, check_refutation.Rejected) as rejection:
        return f"{row['certificate']}: rejected: {rejection}"
    return (
        ""
        if agrees and evidence["solid"] == named["solid"]
        else f"{row['certificate']}: proves something else"
    )


def some(items: list[Item], most: int | None) -> list[Item]:
    return items if most is None else random.Random(1).sample(items, min(most, len(items)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sample", type=int, metavar="N", help="take only N of the thesis's pairs, and N/5 settled solids"
    )
    sample = parser.parse_args().sample
    thesis = claims("thesis/pairs.csv", "tiling")
    everything = [
        *some(thesis, sample),
        *claims("census/first-plane.csv", "witness", "census/witnesses"),
        *claims("tessellations/tessellations.csv", "tiling", "tessellations/tilings"),
        *claims("irregular/catalan-on-laves.csv", "tiling"),
        *claims("irregular/own-floors.csv", "floor", "irregular/floors"),
    ]
    settled = []
    for source in RESULTS / "settled", RESULTS / "prisms":
        with (source / "settled.csv").open(newline="", encoding="utf-8") as file:
            settled += [(source, row) for row in csv.DictReader(file) if row["rolls_plane"] != "open"]
    settled = some(settled, sample and sample // 5)
    with tempfile.TemporaryDirectory() as scratch:
        prove(everything, Path(scratch))
        with multiprocessing.Pool() as pool:
            outcomes = pool.starmap(fault, [(claim, Path(scratch)) for claim in everything], chunksize=16)
            outcomes += pool.starmap(
                settled_fault, [(*entry, Path(scratch)) for entry in settled], chunksize=1
            )
    faults = [outcome for outcome in outcomes if outcome]
    print(*faults, f"certificates: {len(outcomes) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
