#!/bin/sh
# Installs the committed program outside the checkout, in both ways, and runs the main job with each.
set -eu

root=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "${CARGO_TARGET_DIR:-target}"
CARGO_TARGET_DIR=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
export CARGO_TARGET_DIR

cargo package --locked --no-verify
tar -xzf "$CARGO_TARGET_DIR"/package/rollatlas-*.crate -m -C "$scratch"
cd "$scratch"
cargo install --locked --root packaged --path rollatlas-*/
cargo install --locked --root cloned --git "file://$root"
rm -r rollatlas-*/
for way in packaged cloned; do
    "$way/bin/rollatlas" run --out "$way/run"
    "$way/bin/rollatlas" diff "$root/results/thesis" "$way/run"
done
