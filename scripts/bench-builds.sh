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

# A new check at the start of the detailed method, which changes its code and no result.
graph=crates/core/src/roll/graph.rs
sed -i.old 's/^ *graph.find_super_positions();/        assert!(count < usize::MAX - graph.rank.len());\n&/' $graph
if cmp -s $graph $graph.old; then
    echo "error: the edit no longer applies to $graph" >&2
    exit 1
fi
timed "make diff, after an edit in the rolling code" make diff

rm -rf target
timed "cargo test -p rollatlas-core, from cold" cargo test --locked -p rollatlas-core
