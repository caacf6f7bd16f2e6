// One pair's sheet, on which the reader rolls the solid.
/* global ATLAS, TILINGS, Scene, byId, drawSolid, drawTiling, html, legend, middle, neighbour, tileCorners */
/* exported PairView */

/** The key for each side of a tile. */
const SIDE_KEYS = "0123456789ab";
/** @type {Record<string, Point>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

class PairView {
  /**
   * @param {number} solid Its place in the atlas.
   * @param {string} tilingId
   */
  constructor(solid, tilingId) {
    this.solid = ATLAS.solids[solid];
    this.tiling = TILINGS[tilingId];
    const { title, subtitle, reach } = this.tiling.pairs[solid];
    this.reach = reach;
    /** @type {View} */
    this.view = reach?.window ?? this.tiling.window;
    this.reached = new Map(reach?.tiles.map(([cell, x, y, key]) => [String([cell, x, y]), key]));
    /** @type {Position[]} The start, and the position after each move. */
    this.trail = reach ? [{ tile: [reach.start[0], 0, 0], face: reach.start[1], side: reach.start[2] }] : [];

    document.title = `${title} · rollatlas`;
    byId("title").textContent = title;
    byId("subtitle").textContent = subtitle;
    byId("command").textContent = `rollatlas figure ${this.solid.id} ${tilingId} -o sheet.pdf`;
    byId("controls").hidden = !reach;
    const facts = reach?.facts ?? [["start", "none"]];
    byId("facts").replaceChildren(
      ...facts.flatMap(([label, fact]) => [html("dt", {}, label), html("dd", {}, fact)]),
    );
    const { reach: area, stability, faces } = ATLAS.keys;
    byId("area-legend").replaceChildren(
      ...legend([...area, ["#0a2f6b", "the solid, with the face that is down"]]),
    );
    byId("stability-legend").replaceChildren(...legend(stability));
    byId("net-legend").replaceChildren(...legend([[faces[0][0], "face down"], ...faces.slice(1)]));
    this.drawStability();
    this.scene = this.draw("");
  }

  /** @type {(cell: number) => boolean} */
  fits(cell) {
    return this.solid.faces.some((face) => face.length === this.tiling.cells[cell].length);
  }

  /** @type {(tile: Tile) => string} */
  reachColour([cell, x, y]) {
    for (const [a, b] of this.reach?.lattice ?? []) {
      const times = Math.floor(a ? x / a : y / b);
      x -= times * a;
      y -= times * b;
    }
    return ATLAS.keys.reach[this.reached.get(String([cell, x, y])) ?? (this.fits(cell) ? 3 : 4)][0];
  }

  /**
   * The face on the table runs clockwise seen from above, and the tile counter-clockwise.
   * @type {(from: Position, side: number) => Position | null}
   */
  rolled(from, side) {
    const sides = this.solid.across[from.face];
    const [face, landing] = sides[(from.side - side + sides.length) % sides.length];
    const [cell, entry] = this.tiling.cells[from.tile[0]][side];
    const size = this.tiling.cells[cell].length;
    if (this.solid.faces[face].length !== size) return null;
    return { tile: neighbour(this.tiling, from.tile, side), face, side: (landing + entry) % size };
  }

  /** @type {(side: number) => void} */
  roll(side) {
    const here = this.trail.at(-1);
    if (!here || side >= this.tiling.cells[here.tile[0]].length) return;
    const next = this.rolled(here, side);
    if (next) this.trail.push(next);
    this.scene = this.draw(next ? "" : "Blocked: the next face does not fit that tile. ");
  }

  /** @type {(moves: number) => void} */
  undo(moves) {
    this.trail.splice(Math.max(1, this.trail.length - moves));
    if (this.trail.length === 1 && this.reach) this.view = this.reach.window;
    this.scene = this.draw("");
  }

  /**
   * Acts on a key, and says whether it meant anything.
   * @type {(key: string) => boolean}
   */
  press(key) {
    const here = this.trail.at(-1);
    if (!here) return false;
    if (key in ARROWS) {
      /** @type {(tile: Tile) => Point} */
      const at = (tile) => this.scene.pixel(middle(tileCorners(this.tiling, tile)));
      const [x, y] = at(here.tile);
      const [dx, dy] = ARROWS[key];
      const alignments = this.tiling.cells[here.tile[0]].map((_, side) => {
        const [toX, toY] = at(neighbour(this.tiling, here.tile, side));
        // Of two sides that point that way equally well, the one that can be crossed wins.
        return (
          ((toX - x) * dx + (toY - y) * dy) / Math.hypot(toX - x, toY - y) +
          (this.rolled(here, side) ? 0.01 : 0)
        );
      });
      this.roll(alignments.indexOf(Math.max(...alignments)));
    } else if (key === "u" || key === "r") {
      this.undo(key === "u" ? 1 : Infinity);
    } else if (key.length === 1 && SIDE_KEYS.includes(key)) {
      this.roll(SIDE_KEYS.indexOf(key));
    } else {
      return false;
    }
    return true;
  }

  /** @returns {void} */
  drawStability() {
    const scene = new Scene("stability", this.tiling.window);
    const stable = new Set(this.reach?.stable);
    drawTiling(
      scene,
      this.tiling,
      [0, 0, 0],
      ([cell]) => ATLAS.keys.stability[stable.has(cell) ? 0 : this.fits(cell) ? 1 : 2][0],
    );
    this.tiling.corners.forEach((corners, cell) => {
      if (scene.shows(middle(corners), 0))
        scene.label(middle(corners), cell, 0.34, this.fits(cell) ? undefined : "#fff");
    });
  }

  /** @type {(here: Position | undefined) => void} */
  drawBody(here) {
    /** @type {(face: number) => number} */
    const key = (face) => (face === here?.face ? 0 : this.reach?.unused.includes(face) === false ? 1 : 2);
    drawSolid(this.solid, here?.face ?? 0, here?.side ?? 0, (face) => ATLAS.keys.faces[key(face)][0]);
    const net = new Scene("net", this.solid.netWindow);
    this.solid.net.forEach((corners, face) => {
      net.path([corners], { fill: ATLAS.keys.faces[key(face)][0], stroke: "#1b1f24", "stroke-width": 1.5 });
      net.label(middle(corners), face, 0.34, key(face) === 2 ? "#fff" : undefined);
    });
  }

  /**
   * Redraws all that a move changes.
   * @type {(notice: string) => Scene}
   */
  draw(notice) {
    const here = this.trail.at(-1);
    /** @type {(tile: Tile) => Point} */
    const centre = (tile) => middle(tileCorners(this.tiling, tile));
    let scene = new Scene("area", this.view);
    if (here && !scene.shows(centre(here.tile), -1)) {
      const [x, y] = centre(here.tile);
      this.view = [x, y, this.view[2], this.view[3], this.view[4]];
      scene = new Scene("area", this.view);
    }
    drawTiling(scene, this.tiling, here?.tile ?? [0, 0, 0], (tile) => this.reachColour(tile));
    this.drawBody(here);
    if (!here) {
      byId("status").textContent = "No face of the solid has the shape of a tile.";
      return scene;
    }

    this.reach?.arrows.forEach((vector) => scene.arrow(centre(this.trail[0].tile), vector));
    const steps = this.trail.slice(1).map(({ tile }, i) => [centre(this.trail[i].tile), centre(tile)]);
    scene.path(steps, { stroke: "#0a2f6b", "stroke-width": 3.5 });
    this.tiling.cells[here.tile[0]].forEach((_, side) => {
      const tile = neighbour(this.tiling, here.tile, side);
      const open = this.rolled(here, side);
      const style = {
        class: "neighbour",
        "data-side": side,
        fill: "#fff",
        "fill-opacity": open ? 0.7 : 0,
        stroke: open ? "#0a2f6b" : "none",
      };
      scene
        .path([tileCorners(this.tiling, tile)], { ...style, "stroke-width": 1.5 })
        .addEventListener("click", () => this.roll(side));
      if (open) scene.label(centre(tile), SIDE_KEYS[side], 0.3);
    });
    scene.path([tileCorners(this.tiling, here.tile)], {
      fill: "#0a2f6b",
      stroke: "#fff",
      "stroke-width": 1.5,
    });
    scene.label(centre(here.tile), here.face, 0.36, "#fff");
    const [cell, x, y] = here.tile;
    const moves = this.trail.length - 1;
    const place = `on cell ${cell} of period (${x},${y}), after ${moves} ${moves === 1 ? "move" : "moves"}`;
    byId("status").textContent = `${notice}Face ${here.face} is down, ${place}.`;
    return scene;
  }
}
