// A pair's address: #j1/1u06?start=CELL,FACE,SIDE&at=X,Y&moves=abc&view=X,Y,SPAN.
//
// `start` is that of `inspect --start`, `at` the shift of its tile, and each move a side of a tile.
// Whatever is left out is the best start, in the period at (0,0), before any move, in the opening view.
/* global whyNoFit */
/* exported SIDE_KEYS, positionOf, readAddress, pairAddress, writeAddress */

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
  const unknown = [...query.keys()].find((name) => !["start", "at", "moves", "view"].includes(name));
  if (unknown !== undefined)
    throw new Error(`An address has start, at, moves and view, but no “${unknown}”.`);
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
  if (!pair.fitting[cell].includes(face)) throw new Error(whyNoFit(pair, face, cell));
  if (side >= sides) throw new Error(`Face ${face} has sides 0 to ${sides - 1}, not ${side}.`);
  if (!pair.lies(positionOf([cell, face, side])))
    throw new Error(`Face ${face} fits cell ${cell}, but not with its side ${side} on side 0.`);

  const letters = [...(query.get("moves") ?? "").toLowerCase()];
  const journey = {
    start: positionOf([cell, face, side], [x, y]),
    moves: letters.map((letter) => SIDE_KEYS.indexOf(letter)),
  };
  const made = pair.trail(journey).length - 1;
  if (made < letters.length) throw new Error(`Move ${made + 1}, “${letters[made]}”, is not a possible roll.`);
  return journey;
}

/**
 * Throws what is wrong with the view, as a sentence.
 * @type {(query: URLSearchParams) => Framing | null}
 */
function readFraming(query) {
  const view = query.get("view");
  if (view === null) return null;
  if (!/^(-?\d{1,9}(\.\d+)?,){2}\d{1,9}(\.\d+)?$/.test(view))
    throw new Error(`A view is a point and a width, such as 1.5,-2,20, and not “${view}”.`);
  const [x, y, span] = view.split(",").map(Number);
  return { centre: [x, y], span };
}

/**
 * What the address asks for, as far as that can be shown, and what is wrong with it, if anything.
 * @param {URLSearchParams} query
 * @param {Pair} pair
 * @param {Start | undefined} best An incompatible pair has none.
 * @returns {{journey?: Journey, framing: Framing | null, trouble: string}}
 */
function readAddress(query, pair, best) {
  try {
    if (!best && [...query.keys()].some((name) => name !== "view"))
      throw new Error("This pair has no start, so the rest of the address is ignored.");
    return { journey: best && readJourney(query, pair, best), framing: readFraming(query), trouble: "" };
  } catch (error) {
    const trouble = /** @type {Error} */ (error).message + (best ? " The best start is shown instead." : "");
    return { journey: best && { start: positionOf(best), moves: [] }, framing: null, trouble };
  }
}

/** @type {(path: string, journey: Journey | undefined, framing: Framing | null) => string} */
function pairAddress(path, journey, framing) {
  const parts = [];
  if (journey) {
    const { tile, face, side } = journey.start;
    const [cell, x, y] = tile;
    parts.push(`start=${cell},${face},${side}`);
    if (x || y) parts.push(`at=${x},${y}`);
    if (journey.moves.length) parts.push(`moves=${journey.moves.map((over) => SIDE_KEYS[over]).join("")}`);
  }
  if (framing) parts.push(`view=${[...framing.centre, framing.span].map((x) => Number(x.toFixed(2)))}`);
  return parts.length ? `${path}?${parts.join("&")}` : path;
}

/**
 * Records what the page already shows, as a new entry of the history or in place of the current one.
 * @type {(address: string, how: "push" | "replace") => void}
 */
function writeAddress(address, how) {
  if (address === (location.hash || "#")) return;
  try {
    history[`${how}State`](null, "", address);
  } catch {
    // Safari refuses after a hundred changes in quick succession, as when a key is held. This way redraws the page.
    location[how === "push" ? "assign" : "replace"](address);
  }
}
