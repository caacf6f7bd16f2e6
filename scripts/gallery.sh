#!/bin/sh
# Draws the pictures that the README and the docs show, into the given folder.
set -eu
out=$1
rollatlas=${ROLLATLAS:-rollatlas}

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
"$rollatlas" explore j10 stampfli -o "$out/patch.svg"
"$rollatlas" nets j49 -o "$out/nets.svg"
"$rollatlas" puzzle design icosahedron 1u01 --size 40 --difficulty hard -o "$out/design.svg"
"$rollatlas" puzzle roll results/puzzles/two-cycles-full.txt --goal cycle --count -o "$out/two-cycles.svg"
"$rollatlas" puzzle blocks 165432 163542 264351 263541 365241 463251 462351 564231 --target 264351 -o "$out/blocks.svg"
