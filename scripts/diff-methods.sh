#!/bin/sh
# `make diff`: runs the thesis's selection by each method, and compares each run with the committed one and with the
# others. It reports every difference, and exits 1 if there is any.
#
# usage: diff-methods.sh PROGRAM SCRATCH_FOLDER
set -eu
program=$1 scratch=$2
status=0

rm -rf "$scratch/committed"
mkdir -p "$scratch/committed"
git archive HEAD:results/thesis | tar -x -C "$scratch/committed"

# Keeps the worst status so far: 1 for a difference, 2 for an error.
attempt() {
    "$@" || { failure=$? && [ "$failure" -le "$status" ] || status=$failure; }
}

# shellcheck disable=SC2329  # `attempt` calls it.
make_run() {
    rm -rf "${scratch:?}/$1"
    said=$("$program" run --method "$1" --tables-only --out "$scratch/$1" 2>&1) || { echo "$said" >&2 && return 2; }
}

for method in fast detailed plain; do
    printf '\n== the committed results against --method %s\n' "$method"
    attempt make_run "$method"
    attempt "$program" diff "$scratch/committed" "$scratch/$method" --limit 10
done

# A new column is in no committed table, so only this shows whether both roads to it give the same values.
for method in detailed plain; do
    printf '\n== --method fast against --method %s\n' "$method"
    attempt "$program" diff "$scratch/fast" "$scratch/$method" --limit 10
done
exit "$status"
