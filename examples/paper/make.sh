#!/bin/sh
# Makes the figures and the table of paper.tex in a folder, and compiles it there.
#
# usage: make.sh FOLDER. ROLLATLAS names the program.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
rollatlas=${ROLLATLAS:-rollatlas}
mkdir -p "$1"
cd "$1"

"$rollatlas" run --solids all --tilings labelled --sheets 0 --out run >/dev/null
for_print() { "$rollatlas" "$@" --width 170mm --style print --no-title; }
for_print matrix run --class plane -o matrix.pdf
for_print figure j1 1u06 -o pyramid.pdf
for_print figure j18 16u-85f8889fd7fa312d --panel area,net -o cupola.pdf
# The numbers of the Johnson solids that roll the plane.
sed -n 's/^j\([0-9]*\),yes,.*/\1/p' "$here/../../results/settled/settled.csv" | paste -s -d , - | sed 's/,/, /g' >johnson.tex

# The second pass fills in the references.
for _ in 1 2; do
    pdflatex -halt-on-error -interaction=batchmode "$here/paper.tex" >/dev/null || { cat paper.log >&2 && exit 1; }
done
if grep 'Overfull\|undefined\|too large' paper.log >&2; then exit 1; fi
echo "$1/paper.pdf"
