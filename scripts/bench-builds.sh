#!/bin/sh
# Times what a newcomer and a developer wait for, in a fresh clone of the last commit.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$(git rev-parse --show-toplevel)" "$scratch/clone"
cd "$scratch/clone"
unset CARGO_TARGET_DIR MAKEFLAGS
cargo fetch --quiet --locked

timed() {
    label=$1
    shift
    began=$(date +%s)
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && exit 1; }
    printf '%-55s %4d s\n' "$label" $(($(date +%s) - began))
}

timed "make results, from cold" make results
timed "make diff, the first time" make diff

git apply examples/changes/no-square-to-square.patch
timed "make diff, after an edit of the rule" sh -c 'make diff | grep "719 changed"'
git checkout --quiet .

rm -rf target
timed "cargo test -p rollatlas-core, from cold" cargo test --locked -p rollatlas-core
