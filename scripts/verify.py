#!/usr/bin/env python3
"""Prove the committed results with rollatlas, and check each proof with the independent checker.

That is the thesis's pairs, the census's witnesses and the table of tessellation polyhedra. A
certificate must be valid, and must claim what the table says.
"""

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
from typing import NamedTuple

from check_certificate import Rejected, check

RESULTS = Path(__file__).resolve().parent.parent / "results"


class Claim(NamedTuple):
    solid: str
    tiling: str
    source: str  # The tiling's id or file.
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
                found.append(Claim(row["solid"], tiling, source, verdict))
    return found


def fault(claim: Claim, folder: Path) -> str:
    """What is wrong with the claim's certificate; empty if nothing is."""
    certificate = json.loads((folder / f"{claim.solid}-on-{claim.tiling}.json").read_bytes())
    try:
        proved = check(certificate)
    except Rejected as rejection:
        return f"{claim.solid} on {claim.tiling}: rejected: {rejection}"
    agrees = all(certificate[key] == value for key, value in claim.verdict.items())
    return "" if agrees else f"{claim.solid} on {claim.tiling}: {proved}, but the table says {claim.verdict}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="N", help="take only N of the thesis's pairs")
    sample = parser.parse_args().sample
    thesis = claims("thesis/pairs.csv", "tiling")
    everything = [
        *(thesis if sample is None else random.Random(1).sample(thesis, min(sample, len(thesis)))),
        *claims("census/first-plane.csv", "witness", "census/witnesses"),
        *claims("tessellations/tessellations.csv", "tiling", "tessellations/tilings"),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        pairs = Path(scratch, "pairs.csv")
        with pairs.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("solid", "tiling"), *((c.solid, c.source) for c in everything)])
        prove = [os.environ.get("ROLLATLAS", "rollatlas"), "prove", "--pairs", str(pairs), "--out", scratch]
        subprocess.run(prove, check=True, stdout=subprocess.DEVNULL)
        with multiprocessing.Pool() as pool:
            outcomes = pool.starmap(fault, [(claim, Path(scratch)) for claim in everything], chunksize=16)
    faults = [outcome for outcome in outcomes if outcome]
    print(*faults, f"certificates: {len(everything) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
