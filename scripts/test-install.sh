#!/bin/sh
# Installs the committed program outside the checkout, in both ways, and runs the main job with each.
# Then does the same for the Python module, from git and from the source distribution that MATURIN makes.
set -eu

root=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "${CARGO_TARGET_DIR:-target}"
CARGO_TARGET_DIR=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
export CARGO_TARGET_DIR

# A crate that is left unoptimised makes a run ten times as slow, which no noise hides.
cpu_milliseconds() {
    "${PYTHON:-python3}" -c '
import os, subprocess, sys
subprocess.run([sys.argv[1], "run", "--max-k", "9", "--tables-only", "--out", "timed"], check=True, capture_output=True)
print(round(1000 * os.times().children_user))' "$1"
}
cp "$CARGO_TARGET_DIR/release/rollatlas" "$scratch/checkout"

# The program's package asks the registry for the four others; here their archives stand in.
cargo package --locked --no-verify --workspace --exclude rollatlas-python
version=$(cargo pkgid | sed 's/.*[#@]//')
for name in rollatlas rollatlas-core rollatlas-formats rollatlas-draw rollatlas-puzzles; do
    tar -xzf "$CARGO_TARGET_DIR/package/$name-$version.crate" -m -C "$scratch"
    cmp LICENSE "$scratch/$name-$version/LICENSE"
done
"${MATURIN:-maturin}" sdist --out "$scratch/sdist"
cd "$scratch/rollatlas-$version"
printf '\n[patch.crates-io]\n' >>Cargo.toml
for name in rollatlas-core rollatlas-formats rollatlas-draw rollatlas-puzzles; do
    printf '%s.path = "../%s-%s"\n' $name $name "$version" >>Cargo.toml
done
cargo update --quiet --workspace
cargo install --locked --root ../packaged --path .
cd "$scratch"
cargo install --locked --root cloned --git "file://$root" rollatlas
rm -r rollatlas-*/
checkout=$(cpu_milliseconds "$scratch/checkout")
for way in packaged cloned; do
    "$way/bin/rollatlas" run --out "$way/run"
    "$way/bin/rollatlas" diff "$root/results/thesis" "$way/run"
    installed=$(cpu_milliseconds "$way/bin/rollatlas")
    echo "$way: $installed ms for k <= 9; the checkout: $checkout ms"
    [ "$installed" -le $((2 * checkout)) ]
done

for source in "git+file://$root" sdist/*.tar.gz; do
    "${PYTHON:-python3}" -m venv --clear venv
    venv/bin/python -m pip install --no-cache-dir "$source"
    venv/bin/python -c '
import collections, rollatlas
pairs = rollatlas.classify(rollatlas.solids("thesis"), rollatlas.tilings("thesis"))
assert collections.Counter(pairs["class"])["plane"] == 95
'
done
