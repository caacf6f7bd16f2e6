// Tilings: loading their data, and where their tiles lie. The longest side has length 1, and y runs upward.
/* global ATLAS, TILINGS, html */
/* exported tilingOf, loadTiling, heartOf, middle, sidesOf, neighbour, tileCorners, tileCentre, tileAt, tilesIn, tileDensity, shortBasis */

/**
 * The tiling with this id, if the solid has a page on it: it is in the matrix, or is the solid's witness.
 * @type {(solid: Solid, id: string) => {name: TilingName, entry: PairEntry} | undefined}
 */
function tilingOf(solid, id) {
  const name = [...ATLAS.tilings, ...ATLAS.witnesses].find((tiling) => tiling.id === id);
  const entry = name?.entries[ATLAS.solids.indexOf(solid)];
  return name && entry ? { name, entry } : undefined;
}

/** @type {(id: string) => Promise<Tiling>} */
function loadTiling(id) {
  return new Promise((resolve, reject) => {
    if (id in TILINGS) return resolve(TILINGS[id]);
    const file = `tilings/${id}.js`;
    const script = html("script", { src: file });
    const settle = () =>
      id in TILINGS ? resolve(TILINGS[id]) : reject(new Error(`The file ${file} is missing or damaged.`));
    script.addEventListener("load", settle);
    script.addEventListener("error", settle);
    document.head.append(script);
  });
}

/** @type {(points: Point[]) => Point} */
function middle(points) {
  return points.reduce(
    ([x, y], point) => [x + point[0] / points.length, y + point[1] / points.length],
    [0, 0],
  );
}

/** @type {(corners: Point[]) => [Point, Point][]} */
function sidesOf(corners) {
  return corners.map((from, side) => [from, corners[(side + 1) % corners.length]]);
}

/**
 * A point is inside a polygon of any shape if a ray from it crosses an odd number of sides.
 * @type {(corners: Point[], point: Point) => boolean}
 */
function contains(corners, [x, y]) {
  const crossed = sidesOf(corners).filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay),
  );
  return crossed.length % 2 === 1;
}

/**
 * The distance from a point to the nearest side.
 * @type {(corners: Point[], point: Point) => number}
 */
function roomAt(corners, [x, y]) {
  const distances = sidesOf(corners).map(([[ax, ay], [bx, by]]) => {
    const [dx, dy] = [bx - ax, by - ay];
    const along = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(ax + along * dx - x, ay + along * dy - y);
  });
  return Math.min(...distances);
}

/** @type {WeakMap<Point[], Heart>} */
const hearts = new WeakMap();

/**
 * Where to write in a polygon: its middle, unless a dent leaves much more room elsewhere.
 * @type {(corners: Point[]) => Heart}
 */
function heartOf(corners) {
  /** @type {(point: Point) => Heart} */
  const at = (point) => ({ point, room: contains(corners, point) ? roomAt(corners, point) : 0 });
  let heart = hearts.get(corners);
  if (!heart) {
    const usual = at(middle(corners));
    const others = sidesOf(corners).flatMap((side) => corners.map((corner) => at(middle([...side, corner]))));
    const best = others.reduce((best, other) => (other.room > best.room ? other : best));
    heart = best.room > 1.5 * usual.room ? best : usual;
    hearts.set(corners, heart);
  }
  return heart;
}

/** @type {(tiling: Tiling, tile: Tile, side: number) => Tile} */
function neighbour(tiling, [from, x, y], side) {
  const { cell, shift } = tiling.cells[from][side];
  return [cell, x + shift[0], y + shift[1]];
}

/** @type {(tiling: Tiling, shift: Shift) => Point} */
function vectorOf({ period: [u, v] }, [x, y]) {
  return [x * u[0] + y * v[0], x * u[1] + y * v[1]];
}

/** @type {(tiling: Tiling, tile: Tile) => Point[]} */
function tileCorners(tiling, [cell, x, y]) {
  const [dx, dy] = vectorOf(tiling, [x, y]);
  return tiling.corners[cell].map((corner) => [corner[0] + dx, corner[1] + dy]);
}

/** @type {(tiling: Tiling, tile: Tile) => Point} */
function tileCentre(tiling, [cell, x, y]) {
  const { point } = heartOf(tiling.corners[cell]);
  const [dx, dy] = vectorOf(tiling, [x, y]);
  return [point[0] + dx, point[1] + dy];
}

/** @type {(u: Point, v: Point) => number} */
function determinant(u, v) {
  return u[0] * v[1] - u[1] * v[0];
}

/**
 * Tiles for each unit of area.
 * @type {(tiling: Tiling) => number}
 */
function tileDensity({ cells, period }) {
  return cells.length / Math.abs(determinant(...period));
}

/**
 * The tiles that meet a rectangle, and a few that only come near it.
 * @type {(tiling: Tiling, centre: Point, half: Point) => Tile[]}
 */
function tilesIn(tiling, centre, half) {
  const [u, v] = tiling.period;
  const area = determinant(u, v);
  /** @type {Tile[]} */
  const tiles = [];
  for (const [cell, corners] of tiling.corners.entries()) {
    const home = middle(corners);
    const radius = Math.max(...corners.map(([x, y]) => Math.hypot(x - home[0], y - home[1])));
    const wide = half[0] + radius;
    const high = half[1] + radius;
    /** @type {Point} */
    const gap = [centre[0] - home[0], centre[1] - home[1]];
    // The rectangle's middle and extent, in the period's basis.
    const midX = determinant(gap, v) / area;
    const midY = determinant(u, gap) / area;
    const spanX = (wide * Math.abs(v[1]) + high * Math.abs(v[0])) / Math.abs(area);
    const spanY = (wide * Math.abs(u[1]) + high * Math.abs(u[0])) / Math.abs(area);
    for (let x = Math.ceil(midX - spanX); x <= midX + spanX; x++) {
      for (let y = Math.ceil(midY - spanY); y <= midY + spanY; y++) {
        const [dx, dy] = vectorOf(tiling, [x, y]);
        if (Math.abs(dx - gap[0]) < wide && Math.abs(dy - gap[1]) < high) tiles.push([cell, x, y]);
      }
    }
  }
  return tiles;
}

/** @type {(tiling: Tiling, point: Point) => Tile | undefined} */
function tileAt(tiling, point) {
  return tilesIn(tiling, point, [0, 0]).find((tile) => contains(tileCorners(tiling, tile), point));
}

/**
 * The shortest vectors of the plane that generate the same lattice, by Lagrange's reduction.
 * @type {(tiling: Tiling, basis: Shift[]) => Point[]}
 */
function shortBasis(tiling, basis) {
  const vectors = basis.map((shift) => vectorOf(tiling, shift));
  if (vectors.length < 2) return vectors;
  let [short, long] = vectors;
  for (;;) {
    const times = Math.round((short[0] * long[0] + short[1] * long[1]) / Math.hypot(...short) ** 2);
    long = [long[0] - times * short[0], long[1] - times * short[1]];
    if (Math.hypot(...long) > Math.hypot(...short) - 1e-3) return [short, long];
    [short, long] = [long, short];
  }
}
