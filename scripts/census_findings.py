#!/usr/bin/env python3
"""Extract from a census run what is committed: summaries, a witness for each plane roller, record areas, and a recount.

usage: census_findings.py RUN OUT [--force]

It stops if a solid with a refutation rolls the plane in the run, or if the recount disagrees. RECOUNT names
the program that `cargo build --release --example recount` makes.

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
from fractions import Fraction
from pathlib import Path

SETTLED = Path(__file__).resolve().parent.parent / "results/settled/settled.csv"
PROGRAM = os.environ.get("ROLLATLAS", "rollatlas")

Row = dict[str, str]


def rollatlas(*arguments: object) -> str:
    command = [PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def record_areas(run: Path) -> dict[tuple[str, str], tuple[Fraction, Row]]:
    """By solid and record, the hollow pair that holds it; of equal ones the first, which has the least k."""
    records: dict[tuple[str, str], tuple[Fraction, Row]] = {}
    with (run / "rollers.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["class"] != "hollow":
                continue
            for record, column in ("densest", "density_exact"), ("largest hole", "largest_hole"):
                key, value = (row["solid"], record), Fraction(row[column])
                if key not in records or value > records[key][0]:
                    records[key] = value, row
    return records


def forms_of(run: Path, tilings: set[str]) -> dict[str, str]:
    listed = ",".join(sorted(tilings - {""}))
    table = rollatlas(
        "query", run, "--solids", "cube", "--tilings", listed, "--columns", "tiling,tiling_form", "--csv"
    )
    return {row["tiling"]: row["tiling_form"] for row in csv.DictReader(table.splitlines())}


def recount(run: Path, out: Path) -> None:
    """The table of tilings has gigabytes as CSV, so it is piped."""
    columns = "tiling,k,vertex_types,cells,chiral,tiling_form,symmetry"
    query = [PROGRAM, "query", str(run), "--solids", "cube", "--columns", columns, "--csv"]
    with (
        subprocess.Popen(query, stdout=subprocess.PIPE) as tilings,
        (out / "recount.csv").open("wb") as table,
    ):
        done = subprocess.run(
            [os.environ.get("RECOUNT", "recount")], stdin=tilings.stdout, stdout=table, check=False
        )
    if done.returncode or tilings.returncode:
        sys.exit(f"the recount disagrees with {run}:\n{(out / 'recount.csv').read_text()}")


def extract(run: Path, out: Path, scratch: Path) -> None:
    rollatlas("run", "--solids", "all", "--tilings", "labelled", "--tables-only", "--out", scratch)
    published = {row["solid"] for row in rows(scratch / "solids.csv") if row["first_plane_k"]}
    best = {row["solid"]: "incompatible" for row in rows(run / "solids.csv")}
    classes = ["incompatible", "bounded", "band", "hollow", "quasi", "plane"]
    for row in rows(run / "summary-by-solid.csv"):
        best[row["solid"]] = max(best[row["solid"]], row["class"], key=classes.index)

    for row in rows(SETTLED):
        if row["rolls_plane"] == "never" and best.get(row["solid"]) == "plane":
            sys.exit(f"{row['solid']} has a refutation, and yet rolls the plane in {run}")

    out.mkdir()
    recount(run, out)
    records = record_areas(run)
    witnesses = {row["first_plane_tiling"] for row in rows(run / "solids.csv")}
    forms = forms_of(run, witnesses | {row["tiling"] for _, row in records.values()})
    with (out / "records.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["solid", "record", "value", "k", "tiling", "form"])
        order = {solid: place for place, solid in enumerate(best)}
        for (solid, record), (value, row) in sorted(records.items(), key=lambda item: order[item[0][0]]):
            writer.writerow([solid, record, value, row["k"], row["tiling"], forms[row["tiling"]]])

    table = ["solid,first_plane_k,witness,new,best_class"]
    for row in rows(run / "solids.csv"):
        solid, tiling = row["solid"], row["first_plane_tiling"]
        is_new = str(solid not in published).lower() if tiling else ""
        table.append(f"{solid},{row['first_plane_k']},{tiling},{is_new},{best[solid]}")
        if not tiling:
            continue
        witness = out / "witnesses" / f"{tiling}.json"
        if not witness.exists():
            (scratch / "witness.ds").write_text(forms[tiling], encoding="utf-8")
            rollatlas("export", scratch / "witness.ds", "-o", witness)
        # This starts from the file alone.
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
