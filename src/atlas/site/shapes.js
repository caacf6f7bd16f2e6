// Words for the shape of a face or a tile, and for how two shapes differ. The lengths and angles here only
// choose words: `Pair.lies` decides what fits.
/* global polygonName, sidesOf */
/* exported shapeName, whyNoFit */

/** The data have five decimals, so lengths, or angles in degrees, that are this close count as equal. */
const LENGTH_SLACK = 1e-4;
const ANGLE_SLACK = 0.02;

/** @type {(corners: Point[]) => number[]} */
function lengthsOf(corners) {
  return sidesOf(corners).map(([from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1]));
}

/**
 * The inner angles of a counter-clockwise polygon, in degrees.
 * @type {(corners: Point[]) => number[]}
 */
function anglesOf(corners) {
  const headings = sidesOf(corners).map(([from, to]) => Math.atan2(to[1] - from[1], to[0] - from[0]));
  return headings.map((heading, i) => (540 + ((headings.at(i - 1) ?? 0) - heading) * (180 / Math.PI)) % 360);
}

/** @type {(corners: Point[]) => string} */
function shapeName(corners) {
  if (corners.length !== 4) return polygonName(corners.length);
  /** @type {(values: number[], slack: number) => boolean} */
  const areEqual = (values, slack) => Math.max(...values) - Math.min(...values) < slack;
  const isEquilateral = areEqual(lengthsOf(corners), LENGTH_SLACK);
  if (areEqual(anglesOf(corners), ANGLE_SLACK)) return isEquilateral ? "square" : "rectangle";
  return isEquilateral ? "rhombus" : "quadrilateral";
}

/**
 * A sentence with a face's and a tile's measures, or nothing if they agree in some order.
 * @type {(noun: string, unit: string, slack: number, ofFace: number[], ofTile: number[]) => string}
 */
function contrast(noun, unit, slack, ofFace, ofTile) {
  const lists = [ofFace, ofTile].map((values) => values.sort((a, b) => a - b));
  if (ofFace.every((value, i) => Math.abs(value - ofTile[i]) < slack)) return "";
  const listed = (/** @type {number} */ decimals) =>
    lists.map((values) => values.map((value) => Number(value.toFixed(decimals)) + unit).join(", "));
  // The coordinates are rounded, so no more decimals are shown than it takes to see the difference.
  const [face, tile] = [1, 2, 3].map(listed).find(([ours, theirs]) => ours !== theirs) ?? listed(4);
  return `The face’s ${noun} are ${face}, and the tile’s are ${tile}.`;
}

/**
 * Says that a face does not fit a cell, and what differs if the names of their shapes might not show it.
 * @type {(pair: Pair, face: number, cell: number) => string}
 */
function whyNoFit({ solid: { net }, tiling: { corners }, shapes: { size } }, face, cell) {
  const refusal = `The ${shapeName(net[face])} of face ${face} does not fit the ${shapeName(corners[cell])} of cell ${cell}.`;
  if (!size || net[face].length !== corners[cell].length) return refusal;
  const scale = size / Math.max(...net.flatMap(lengthsOf));
  const lengths = lengthsOf(net[face]).map((length) => length * scale);
  const difference =
    contrast("sides", "", LENGTH_SLACK, lengths, lengthsOf(corners[cell])) ||
    contrast("angles", "°", ANGLE_SLACK, anglesOf(net[face]), anglesOf(corners[cell])) ||
    "They have the same sides and angles in different orders, as mirror images do.";
  return `${refusal} ${difference}`;
}
