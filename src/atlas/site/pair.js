// A pair's page, on which the visitor chooses a start and rolls the solid.
//
// A new start is a new entry of the browser's history, and a move or a new view rewrites the current one. So Back
// returns to the start before, with the moves that were made from it.
/* global ATLAS, Board, Chooser, Pair, SIDE_KEYS, byId, counted, neighbour, pairAddress, positionOf,
   readAddress, showBody, showFacts, showFit, showHeading, showStability, standing, tileCentre, whyNoFit, writeAddress */
/* exported PairPage */

/** @type {Record<string, Point>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

/**
 * The option that tells the program where a pair's ids are defined, if it must be told.
 * @type {(solid: Solid, ids: string) => string}
 */
function sourceOf({ settled, witness }, ids) {
  // Only the run knows what came from a file.
  if (/\b(solid|floor)_/.test(ids)) return " --from RUN";
  const isSettledWitness = settled?.rollsPlane === "yes" && ids.endsWith(` ${witness}`);
  return isSettledWitness && ids.includes("u-") ? " --from results/settled" : "";
}

/**
 * What the visitor does with a compatible pair.
 * @typedef {{data: PairData, area: Area, journey: Journey, here: Position}} Play
 */

class PairPage {
  board = new Board(
    (tile) => {
      this.tap(tile);
      this.board.reveal();
    },
    () => this.record("replace"),
  );
  chooser = new Chooser((start) => {
    this.choose(start);
    this.board.reveal();
  });
  /** @type {Pair | null} */
  pair = null;
  /** The address of the pair alone. */
  path = "";
  /** @type {Play | null} */
  play = null;

  constructor() {
    byId("undo").addEventListener("click", () => this.press("u"));
    byId("restart").addEventListener("click", () => this.press("r"));
    byId("place").addEventListener("click", () => this.press("p"));
  }

  /**
   * Follows the address, and returns what is wrong with it, if anything.
   * @type {(solid: Solid, name: TilingName, entry: PairEntry, tiling: Tiling, query: URLSearchParams) => string}
   */
  show(solid, name, entry, tiling, query) {
    const data = tiling.pairs[ATLAS.solids.indexOf(solid)];
    const pair =
      this.pair?.solid === solid && this.pair.tiling === tiling ? this.pair : new Pair(solid, tiling);
    this.pair = pair;
    this.path = `#${solid.id}/${name.id}`;
    this.play = null;
    showHeading(solid, name, entry.verdict);
    showFit(pair, name, entry);
    showFacts(data);
    showStability(pair, data);
    byId("starting").hidden = !data;
    const { journey, framing, trouble } = readAddress(query, pair, data?.starts[0].start);
    if (data && journey) {
      const area = pair.area(journey.start);
      this.play = { data, area, journey, here: journey.start };
      this.board.open(pair, area, pair.trail(journey), framing);
      this.showStart(this.play);
    } else {
      byId("controls").hidden = true;
      byId("status").textContent = "There is nothing to roll: no face fits any tile.";
      this.board.open(pair, null, [], framing);
      this.board.draw();
      showBody(solid, null, undefined);
    }
    return trouble;
  }

  /** @type {(how: "push" | "replace") => void} */
  record(how) {
    writeAddress(pairAddress(this.path, this.play?.journey, this.board.camera.framing()), how);
    byId("trouble").hidden = true;
  }

  /** @type {(play: Play) => void} */
  showStart(play) {
    const { tile, face, side } = play.journey.start;
    this.chooser.show(play.area, play.journey.start, play.data.starts);
    const ids = this.path.slice(1).replace("/", " ");
    const rule = ATLAS.fitsBySides ? " --fit sides" : "";
    const words = `${ids}${rule}${sourceOf(play.area.pair.solid, ids)} --start ${tile[0]},${face},${side}`;
    byId("command").textContent = `rollatlas inspect ${words}\nrollatlas figure ${words} -o sheet.pdf`;
    this.showMoves(play);
  }

  /** @type {(play: Play, notice?: string) => void} */
  showMoves(play, notice = "") {
    this.board.draw();
    const { area, journey } = play;
    const trail = area.pair.trail(journey);
    play.here = trail[trail.length - 1];
    const isStuck = !area.pair.rolls(play.here).some(Boolean);
    const [cell, x, y] = play.here.tile;
    const moves = counted(journey.moves.length, "move");
    let status = `Face ${play.here.face} is down, on cell ${cell} of period (${x},${y}), after ${moves}.`;
    if (isStuck) status = this.whyStuck(play);
    if (this.board.isPlacing) status = "Pick the tile on which to start.";
    byId("status").textContent = notice || status;
    byId("status").classList.toggle("notice", Boolean(notice));
    byId("controls").hidden = isStuck;
    byId("place").setAttribute("aria-pressed", String(this.board.isPlacing));
    for (const id of ["undo", "restart"]) byId(id).setAttribute("aria-disabled", String(trail.length === 1));
    showBody(area.pair.solid, area, play.here);
  }

  /** @type {(play: Play) => string} */
  whyStuck({ area, data }) {
    // The best start has the largest area.
    const best = area.pair.rolls(positionOf(data.starts[0].start));
    const where = best.some(Boolean) ? "from this start" : "from any start";
    return `The solid cannot roll ${where}: over each edge, the next face does not fit the next tile.`;
  }

  /** @type {(start: Position) => void} */
  choose(start) {
    if (!this.play) return;
    const journey = { start, moves: [] };
    const isNew = pairAddress("", journey, null) !== pairAddress("", this.play.journey, null);
    this.play = { ...this.play, journey, area: this.play.area.pair.area(start) };
    this.board.follow(this.play.area, [start]);
    this.record(isNew ? "push" : "replace");
    this.showStart(this.play);
  }

  /** @type {(play: Play, moves: number[]) => void} */
  move(play, moves) {
    play.journey = { ...play.journey, moves };
    this.board.follow(play.area, play.area.pair.trail(play.journey));
    this.record("replace");
    this.showMoves(play);
  }

  /** @type {(play: Play, over: number) => void} */
  roll(play, over) {
    const { pair } = play.area;
    const { tile } = play.here;
    if (pair.roll(play.here, over)) return this.move(play, [...play.journey.moves, over]);
    const [next] = pair.landing(play.here, over);
    const [cell] = neighbour(pair.tiling, tile, over);
    const why = pair.fitting[cell].includes(next)
      ? `Face ${next} has the shape of that tile, but would land turned the wrong way.`
      : whyNoFit(pair, next, cell);
    this.showMoves(play, `Blocked. ${why}`);
  }

  /** @type {(tile: Tile) => void} */
  tap(tile) {
    const { play } = this;
    if (!play) return;
    const { pair } = play.area;
    if (this.board.isPlacing) {
      const start = standing(pair, tile, play.journey.start);
      if (!start) return this.showMoves(play, "No face fits that tile. Pick another.");
      // The tile stays under the finger that picked it.
      this.board.camera.isChosen = true;
      return this.choose(start);
    }
    // Tiles that are not strictly convex can share several sides.
    const shared = [...pair.tiling.cells[play.here.tile[0]].keys()].filter(
      (side) => String(neighbour(pair.tiling, play.here.tile, side)) === String(tile),
    );
    if (shared.length) return this.roll(play, shared.find((side) => pair.roll(play.here, side)) ?? shared[0]);
    if (String(tile) !== String(play.here.tile))
      this.showMoves(play, "That tile is not next to the solid. To start there, use “Pick a tile”.");
  }

  /**
   * The side of the solid's tile that best faces a direction.
   * @type {(play: Play, direction: Point) => number}
   */
  sideTowards({ area: { pair }, here }, [dx, dy]) {
    const [x, y] = tileCentre(pair.tiling, here.tile);
    const alignments = pair.rolls(here).map((to, side) => {
      const [toX, toY] = tileCentre(pair.tiling, neighbour(pair.tiling, here.tile, side));
      // Of two sides that point that way equally well, the one that can be crossed wins.
      return ((toX - x) * dx + (toY - y) * dy) / Math.hypot(toX - x, toY - y) + (to ? 0.01 : 0);
    });
    return alignments.indexOf(Math.max(...alignments));
  }

  /**
   * Acts on a key in lower case, and says whether it meant anything.
   * @type {(key: string) => boolean}
   */
  press(key) {
    const { play } = this;
    if (key === "+" || key === "=" || key === "-") {
      this.board.zoom(key === "-" ? 1 / 1.5 : 1.5);
      return true;
    }
    if (!play) return false;
    const over = [...SIDE_KEYS].indexOf(key);
    if (key in ARROWS) {
      this.roll(play, this.sideTowards(play, ARROWS[key]));
    } else if (over >= 0 && over < play.area.pair.solid.faces[play.here.face].length) {
      this.roll(play, over);
    } else if (key === "u") {
      this.move(play, play.journey.moves.slice(0, -1));
    } else if (key === "r") {
      this.choose(play.journey.start);
    } else if (key === "p" || (key === "escape" && this.board.isPlacing)) {
      this.board.isPlacing = !this.board.isPlacing;
      this.showMoves(play);
    } else {
      return false;
    }
    this.board.reveal();
    return true;
  }
}
