#!/bin/sh
# Draws the pictures that the README and the docs show, into the given folder.
# atlas.png is pair-1280.png of `SCREENSHOTS=DIR make test-atlas`.
set -eu
out=$1
rollatlas=${ROLLATLAS:-rollatlas}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"$rollatlas" figure snub_cube 2u02 -o "$out/hollow.svg"
"$rollatlas" figure j44 2u05 --to 0,2,1 --animate --no-title -o "$out/film.svg"
"$rollatlas" figure j26 2u09 --panel area -o "$out/band.svg"
"$rollatlas" figure j22 2u02 --panel area -o "$out/bounded.svg"
"$rollatlas" figure j44 2u05 --panel area --symmetry -o "$out/symmetry.svg"
"$rollatlas" figure box_1x1x2 data/examples/box-floor.json -o "$out/box.svg"
"$rollatlas" figure data/examples/disphenoid.json data/examples/disphenoid-floor.json -o "$out/disphenoid.svg"
"$rollatlas" figure rhombic_dodecahedron data/examples/rhombs.json -o "$out/catalan.svg"
"$rollatlas" figure j10 2u05 --panel area --width 84mm --style print --no-title -o "$out/print-area.svg"
"$rollatlas" matrix results/thesis --solids cube,cuboctahedron,hexagonal_antiprism,j1,j27,j44,j84 \
    --tilings 1u01,1u02,1u04,1u05,1u06,2u03,2u05,2u09 --width 84mm --style print --no-title -o "$out/print-matrix.svg"
"$rollatlas" figure j1 -o "$out/solid.svg"
"$rollatlas" figure j1 1u06 --panel area -o "$out/pyramid.svg"
"$rollatlas" figure cube 1u02 --start 0,0,0 --to 0,1,1,0,0 -o "$out/loop.svg"
"$rollatlas" matrix results/thesis --solids hexagonal_antiprism,j86,j89 \
    --tilings 1u01,1u02,1u03,1u04,1u05,1u06,1u07,1u08,1u09,1u10,1u11 -o "$out/answer.svg"
grep -E '^(solid|cube|j1|j10|j44),(tiling|1u0[1-7]),' results/thesis/pairs.csv |
    sed 's/^j1,1u06,1,plane,false/j1,1u06,1,hollow,/' >"$scratch/edited.csv"
"$rollatlas" diff results/thesis "$scratch/edited.csv" --common --fail-on none --figure "$out/changes.svg" >/dev/null
printf 'start 0 0\ntop 1\nnorth 2\n1 3 6\n. 3 2\n' >"$scratch/board.txt"
"$rollatlas" puzzle roll "$scratch/board.txt" -o "$out/board.svg"
"$rollatlas" explore j10 stampfli -o "$out/patch.svg"
"$rollatlas" nets j49 -o "$out/nets.svg"
"$rollatlas" puzzle design icosahedron 1u01 --size 40 --difficulty hard -o "$out/design.svg"
"$rollatlas" puzzle roll results/puzzles/two-cycles-full.txt --goal cycle --count -o "$out/two-cycles.svg"
"$rollatlas" puzzle blocks 165432 163542 264351 263541 365241 463251 462351 564231 --target 264351 -o "$out/blocks.svg"
