#!/usr/bin/env python3
"""Extract from a census run what is committed: summaries, and a witness for each plane roller.

usage: census_findings.py RUN OUT [--force]

OUT is written by the rule of every folder: a file that was edited, or that this script did not
write, is replaced only with --force, and no other is touched.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def rollatlas(*arguments: object) -> str:
    command = [os.environ.get("ROLLATLAS", "rollatlas"), *map(str, arguments)]
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def extract(run: Path, out: Path, scratch: Path) -> None:
    rollatlas("run", "--solids", "all", "--tilings", "labelled", "--tables-only", "--out", scratch)
    published = {row["solid"] for row in rows(scratch / "solids.csv") if row["first_plane_k"]}
    best = {row["solid"]: "incompatible" for row in rows(run / "solids.csv")}
    classes = ["incompatible", "bounded", "band", "hollow", "quasi", "plane"]
    for row in rows(run / "summary-by-solid.csv"):
        best[row["solid"]] = max(best[row["solid"]], row["class"], key=classes.index)

    out.mkdir()
    table = ["solid,first_plane_k,witness,new,best_class"]
    for row in rows(run / "solids.csv"):
        solid, tiling = row["solid"], row["first_plane_tiling"]
        is_new = str(solid not in published).lower() if tiling else ""
        table.append(f"{solid},{row['first_plane_k']},{tiling},{is_new},{best[solid]}")
        if not tiling:
            continue
        witness = out / "witnesses" / f"{tiling}.json"
        if not witness.exists():
            rollatlas("export", tiling, "--from", run, "-o", witness)
        # `inspect` takes the detailed method, and here starts from the file alone.
        if json.loads(rollatlas("inspect", solid, witness, "--json"))["class"] != "plane":
            sys.exit(f"{solid} does not roll the plane on {witness}")
        panel = "sheet" if is_new == "true" else "area"
        rollatlas("figure", solid, witness, "--panel", panel, "-o", out / "witnesses" / f"{solid}.svg")
    (out / "first-plane.csv").write_text("\n".join(table) + "\n", encoding="utf-8")

    rollatlas("figures", run, "--sheets", 0, *sys.argv[3:])
    for name in ("summary.csv", "summary-by-solid.csv", "figures/best-by-k.svg", "figures/classes-by-k.svg"):
        shutil.copy(run / name, out)


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--force"]):
        sys.exit(__doc__)
    run, out = map(Path, sys.argv[1:3])
    with tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, "findings")
        extract(run, staged, Path(scratch, "published"))
        rollatlas("publish", staged, out, *sys.argv[3:])


if __name__ == "__main__":
    main()
