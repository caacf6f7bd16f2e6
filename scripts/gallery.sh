#!/bin/sh
# Draws the pictures that the README and the docs show, into the given folder.
set -eu
out=$1
rollatlas=${ROLLATLAS:-rollatlas}

"$rollatlas" figure snub_cube 2u02 -o "$out/hollow.svg"
"$rollatlas" figure j26 2u09 --panel area -o "$out/band.svg"
"$rollatlas" figure j22 2u02 --panel area -o "$out/bounded.svg"
"$rollatlas" nets j49 -o "$out/nets.svg"
"$rollatlas" puzzle design j85 2u03 --size 48 -o "$out/design.svg"
"$rollatlas" puzzle roll results/puzzles/two-cycles-full.txt --goal cycle --count -o "$out/two-cycles.svg"
"$rollatlas" puzzle blocks 165432 163542 264351 263541 365241 463251 462351 564231 --target 264351 -o "$out/blocks.svg"
