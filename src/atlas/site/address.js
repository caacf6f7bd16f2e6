// A pair's address: #j1/1u06?start=CELL,FACE,SIDE&at=X,Y&moves=abc.
//
// `start` is that of `inspect --start`, `at` the shift of its tile, and each move a side of a tile.
// Whatever is left out is the best start, in the period at (0,0), before any move.
/* global tileName */
/* exported SIDE_KEYS, positionOf, readJourney, writeJourney */

/** The key for each of a tile's up to 36 sides, on the keyboard and in the address. P, R and U are commands. */
const SIDE_KEYS = "abcdefghijklmnoqstvwxyz0123456789.,;";

/** @type {(start: Start, shift?: Shift) => Position} */
function positionOf([cell, face, side], [x, y] = [0, 0]) {
  return { tile: [cell, x, y], face, side };
}

/**
 * Throws what is wrong with the address, as a sentence.
 * @type {(query: URLSearchParams, pair: Pair, best: Start) => Journey}
 */
function readJourney(query, pair, best) {
  const unknown = [...query.keys()].find((name) => !["start", "at", "moves"].includes(name));
  if (unknown !== undefined) throw new Error(`An address has start, at and moves, but no “${unknown}”.`);
  const start = query.get("start") ?? String(best);
  if (!/^\d+,\d+,\d+$/.test(start))
    throw new Error(`A start is a cell, a face and a side, such as ${best}, and not “${start}”.`);
  const at = query.get("at") ?? "0,0";
  if (!/^-?\d{1,6},-?\d{1,6}$/.test(at))
    throw new Error(`“at” is two whole numbers of at most six digits, such as 1,-2, and not “${at}”.`);

  const [cell, face, side] = start.split(",").map(Number);
  const [x, y] = at.split(",").map(Number);
  const { cells } = pair.tiling;
  const { faces } = pair.solid;
  if (cell >= cells.length) throw new Error(`The tiling has cells 0 to ${cells.length - 1}, not ${cell}.`);
  if (face >= faces.length) throw new Error(`The solid has faces 0 to ${faces.length - 1}, not ${face}.`);
  const sides = faces[face].length;
  if (!pair.fitting[cell].includes(face))
    throw new Error(`Face ${face} does not fit the ${tileName(pair.tiling, cell)} of cell ${cell}.`);
  if (side >= sides) throw new Error(`Face ${face} has sides 0 to ${sides - 1}, not ${side}.`);
  if (!pair.lies(positionOf([cell, face, side])))
    throw new Error(`Face ${face} fits cell ${cell}, but not with its side ${side} on side 0.`);

  const letters = [...(query.get("moves") ?? "").toLowerCase()];
  const journey = {
    start: positionOf([cell, face, side], [x, y]),
    moves: letters.map((letter) => SIDE_KEYS.indexOf(letter)),
  };
  const made = pair.trail(journey).length - 1;
  if (made < letters.length) throw new Error(`Move ${made + 1}, “${letters[made]}”, is no possible roll.`);
  return journey;
}

/**
 * What follows the pair's ids in its address.
 * @type {(journey: Journey) => string}
 */
function writeJourney({ start: { tile, face, side }, moves }) {
  const [cell, x, y] = tile;
  const parts = [`start=${cell},${face},${side}`];
  if (x || y) parts.push(`at=${x},${y}`);
  if (moves.length) parts.push(`moves=${moves.map((over) => SIDE_KEYS[over]).join("")}`);
  return `?${parts.join("&")}`;
}
