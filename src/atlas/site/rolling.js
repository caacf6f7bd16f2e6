// Rolling, and the area of one start, in integers alone.
//
// This is the plain search of docs/method.md: it gives each state of the start's component a shift,
// and the loops that it closes generate the lattice. The tests hold it against `rollatlas inspect`.
/* global ATLAS, neighbour */
/* exported Pair, gcd */

/** @type {(a: number, b: number) => number} */
function gcd(a, b) {
  return b ? gcd(b, a % b) : Math.abs(a);
}

/** @type {(value: number, modulus: number) => number} */
function remainder(value, modulus) {
  return ((value % modulus) + modulus) % modulus;
}

/** A sublattice of Z² in Hermite normal form, with rows (a, b) and (0, d). */
class Lattice {
  a = 0;
  b = 0;
  d = 0;

  /** @type {(shift: Shift) => void} */
  include([x, y]) {
    while (x !== 0) {
      const times = Math.trunc(this.a / x);
      [this.a, this.b, x, y] = [x, y, this.a - times * x, this.b - times * y];
    }
    if (this.a < 0) {
      this.a = -this.a;
      this.b = 0 - this.b;
    }
    this.d = gcd(this.d, y);
    if (this.d) this.b = remainder(this.b, this.d);
  }

  /** @returns {Shift[]} */
  basis() {
    /** @type {Shift[]} */
    const rows = [];
    if (this.a) rows.push([this.a, this.b]);
    if (this.d) rows.push([0, this.d]);
    return rows;
  }

  /**
   * The one tile that stands for all its translates.
   * @type {(tile: Tile) => Tile}
   */
  reduce([cell, x, y]) {
    const times = this.a ? Math.floor(x / this.a) : 0;
    const rest = y - times * this.b;
    return [cell, x - times * this.a, this.d ? remainder(rest, this.d) : rest];
  }
}

class Pair {
  /**
   * @param {Solid} solid
   * @param {Tiling} tiling
   */
  constructor(solid, tiling) {
    this.solid = solid;
    this.tiling = tiling;
    const data = tiling.pairs[ATLAS.solids.indexOf(solid)];
    /** @type {NumberedShapes} */
    this.shapes = data?.shapes ?? {
      faces: solid.faces.map((face) => face.map(() => face.length)),
      // No face has 0 sides, so nothing lies on the tiles of an incompatible pair.
      cells: tiling.cells.map((sides) => (data ? sides.length : 0)),
      size: null,
    };
    /** For each cell, the faces that lie on it in some turn. */
    this.fitting = this.shapes.cells.map((shape) =>
      [...solid.faces.keys()].filter((face) => this.shapes.faces[face].includes(shape)),
    );
    const sides = this.shapes.faces.flat();
    /** For each cell, the number of ways to stand on it. */
    this.stateCounts = this.shapes.cells.map((shape) => sides.filter((side) => side === shape).length);
  }

  /**
   * The rule of fit.
   * @type {(position: Position) => boolean}
   */
  lies({ tile, face, side }) {
    return this.shapes.faces[face][side] === this.shapes.cells[tile[0]];
  }

  /**
   * The sides of a face that can lie on the tile's side 0.
   * @type {(tile: Tile, face: number) => number[]}
   */
  turns(tile, face) {
    return [...this.solid.faces[face].keys()].filter((side) => this.lies({ tile, face, side }));
  }

  /**
   * The face on the table runs clockwise seen from above, and the tile counter-clockwise.
   * @type {(from: Position, over: number) => [face: number, side: number]}
   */
  landing(from, over) {
    const sides = this.solid.across[from.face];
    return sides[remainder(from.side - over, sides.length)];
  }

  /** @type {(from: Position, over: number) => Position | null} */
  roll(from, over) {
    const [face, landing] = this.landing(from, over);
    const entry = this.tiling.cells[from.tile[0]][over];
    const side = (landing + entry.side) % this.solid.faces[face].length;
    const to = { tile: neighbour(this.tiling, from.tile, over), face, side };
    return this.lies(to) ? to : null;
  }

  /**
   * For each side of the tile, where rolling over it leads.
   * @type {(from: Position) => (Position | null)[]}
   */
  rolls(from) {
    return this.tiling.cells[from.tile[0]].map((_, over) => this.roll(from, over));
  }

  /**
   * The start and the position after each move, up to the first move that is blocked.
   * @type {(journey: Journey) => Position[]}
   */
  trail({ start, moves }) {
    const trail = [start];
    for (const over of moves) {
      const next = this.rolls(trail[trail.length - 1])[over];
      if (!next) break;
      trail.push(next);
    }
    return trail;
  }

  /** @type {(start: Position) => Area} */
  area(start) {
    /** @type {(position: Position) => string} */
    const stateOf = ({ tile, face, side }) => `${tile[0]},${face},${side}`;
    const found = new Map([[stateOf(start), start]]);
    const lattice = new Lattice();
    for (const from of found.values()) {
      for (const to of this.rolls(from)) {
        if (!to) continue;
        const known = found.get(stateOf(to));
        if (known) lattice.include([to.tile[1] - known.tile[1], to.tile[2] - known.tile[2]]);
        else found.set(stateOf(to), to);
      }
    }
    return new Area(this, lattice, [...found.values()]);
  }
}

/** The tiles reached from one start: a finite set, repeated by a lattice. */
class Area {
  /**
   * @param {Pair} pair
   * @param {Lattice} lattice
   * @param {Position[]} positions One for each state of the component.
   */
  constructor(pair, lattice, positions) {
    this.pair = pair;
    this.lattice = lattice;
    this.usedFaces = new Set(positions.map(({ face }) => face));
    /** @type {Map<string, {tile: Tile, faces: Set<number>, states: number}>} By tile, modulo the lattice. */
    this.visits = new Map();
    for (const { tile, face } of positions) {
      const key = String(lattice.reduce(tile));
      const visit = this.visits.get(key) ?? { tile, faces: new Set(), states: 0 };
      visit.faces.add(face);
      visit.states += 1;
      this.visits.set(key, visit);
    }
    /** The periods in one repeat of the area, or 0 if it does not repeat in two directions. */
    this.periods = lattice.a * lattice.d;
    this.class = this.classify();
  }

  /** @returns {Class} */
  classify() {
    if (!this.periods) return this.lattice.basis().length ? "band" : "bounded";
    const compatible = this.pair.fitting.filter((faces) => faces.length).length;
    if (this.visits.size < this.periods * compatible) return "hollow";
    return compatible < this.pair.fitting.length ? "quasi" : "plane";
  }

  /** @type {(tile: Tile) => TileMeaning} */
  meaningOf(tile) {
    const faces = this.pair.fitting[tile[0]];
    const visit = this.visits.get(String(this.lattice.reduce(tile)));
    if (!visit) return faces.length ? "notReached" : "incompatible";
    if (visit.states === this.pair.stateCounts[tile[0]]) return "orientationComplete";
    return visit.faces.size === faces.length ? "faceComplete" : "reached";
  }
}
