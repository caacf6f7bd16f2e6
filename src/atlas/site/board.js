// The large picture of a pair: the area of the start, and the solid on its way through it.
/* global AREA_WORDS, ATLAS, Camera, SIDE_KEYS, Scene, byId, colourKeys, drawFloor, drawPeriod, drawSideMark,
   heartOf, html, legendKey, middle, shortBasis, sidesOf, svg, swatch, tileAt, tileCentre, tileCorners, tileDensity, viewOfArea */
/* exported Board, lineSample */

/** Pixels of an edge when a pair opens: enough to tap a triangle, and not so many that a tile fills the view. */
const OPENING_SCALE = { least: 36, most: 72 };
/** The most tiles in the picture, which bounds the time to draw it. */
const MOST_TILES = 30_000;
/** Pixels of a roll's key, at every zoom. */
const KEYCAP_SIZE = 18;
/** Edges of floor that the view keeps round the solid. */
const ELBOW_ROOM = 2.2;

/**
 * The limits of the scale at which a pair opens. They grow if its tiles are smaller than a regular triangle.
 * @type {(pair: Pair | undefined) => {least: number, most: number}}
 */
function openingScale(pair) {
  const triangles = 4 / Math.sqrt(3);
  const factor = Math.sqrt(Math.max(1, pair ? tileDensity(pair.tiling) / triangles : 1));
  return { least: Math.round(factor * OPENING_SCALE.least), most: Math.round(factor * OPENING_SCALE.most) };
}

/**
 * A legend's sample of a line.
 * @type {(kind: string, d: string) => SVGElement}
 */
function lineSample(kind, d) {
  return svg("svg", { class: "sample", viewBox: "0 0 20 14" }, svg("path", { class: kind, d }));
}

/**
 * The key of a possible roll.
 * @typedef {object} Keycap
 * @property {number} over The side of the solid's tile that the roll crosses.
 * @property {Tile} tile Where the roll leads.
 * @property {Point} home Where the key belongs.
 * @property {Point} point Where the key is drawn.
 * @property {number} reach Its pixels from the solid, across or down, whichever are more.
 */

class Board {
  picture = byId("area");
  /** @type {{pair: Pair, area: Area | null, trail: Position[]} | null} An incompatible pair has no area. */
  shown = null;
  /** Whether a tap chooses a start, so that no roll is offered. */
  isPlacing = false;
  /** @type {Keycap[]} */
  keycaps = [];

  /**
   * @param {(tile: Tile) => void} tap
   * @param {() => void} rest Called when the visitor has changed the view.
   */
  constructor(tap, rest) {
    this.camera = new Camera(this.picture, {
      redraw: () => this.draw(),
      tap: (point) => {
        const tile = this.tileMeant(point);
        if (tile) tap(tile);
      },
      rest,
    });
    byId("zoom-in").addEventListener("click", () => this.zoom(1.5));
    byId("zoom-out").addEventListener("click", () => this.zoom(1 / 1.5));
    byId("zoom-area").addEventListener("click", () => this.camera.moveTo(this.wholeView()));
    byId("zoom-solid").addEventListener("click", () => this.camera.moveTo(this.closeView()));
    new ResizeObserver(() => {
      this.frame();
      this.draw();
    }).observe(this.picture);
  }

  /** @type {(point: Point) => Tile | undefined} */
  tileMeant([x, y]) {
    const reach = KEYCAP_SIZE / 2 / this.camera.view.scale;
    const key = this.keycaps.find(
      ({ point }) => Math.max(Math.abs(point[0] - x), Math.abs(point[1] - y)) < reach,
    );
    return key?.tile ?? (this.shown ? tileAt(this.shown.pair.tiling, [x, y]) : undefined);
  }

  /** @returns {void} Scrolls the page as little as shows the whole picture. */
  reveal() {
    byId("board").scrollIntoView({ block: "nearest" });
  }

  /** @returns {boolean} Whether the middle of the picture is on the screen. */
  isInSight() {
    const { top, bottom } = this.picture.getBoundingClientRect();
    return top + bottom > 0 && top + bottom < 2 * innerHeight;
  }

  /** @returns {Point} Where the solid is. */
  solidCentre() {
    const here = this.shown?.trail.at(-1);
    return this.shown && here ? tileCentre(this.shown.pair.tiling, here.tile) : [0, 0];
  }

  /** @returns {View} */
  wholeView() {
    if (!this.shown?.area) return { centre: [0, 0], scale: openingScale(this.shown?.pair).least };
    const { centre, scale } = viewOfArea(this.shown.area, this.shown.trail[0].tile, this.camera.size());
    return { centre, scale: Math.min(scale, openingScale(this.shown.pair).most) };
  }

  /** @returns {View} */
  closeView() {
    return {
      centre: this.solidCentre(),
      scale: Math.max(this.wholeView().scale, openingScale(this.shown?.pair).least),
    };
  }

  /**
   * Zooms about the solid if it shows, and else about the middle.
   * @type {(factor: number) => void}
   */
  zoom(factor) {
    const solid = this.solidCentre();
    const isShown = this.scene?.shows(solid);
    this.camera.zoom(factor, isShown ? solid : this.camera.view.centre);
    if (isShown) this.keepInSight(this.shown?.trail.at(-1));
  }

  /**
   * Shows a pair in the view of its address, or else with the solid in sight.
   * @type {(pair: Pair, area: Area | null, trail: Position[], framing: Framing | null) => void}
   */
  open(pair, area, trail, framing) {
    this.shown = { pair, area, trail };
    this.isPlacing = false;
    const { width, height } = this.camera.size();
    this.camera.leastScale = Math.sqrt((width * height * tileDensity(pair.tiling)) / MOST_TILES);
    this.camera.open(framing);
    this.frame();
    byId("zoom-area").hidden = !area;
    byId("zoom-solid").hidden = !area;
  }

  /**
   * Moves the solid, and the view as far as keeps it in sight.
   * @type {(area: Area, trail: Position[]) => void}
   */
  follow(area, trail) {
    this.shown = { pair: area.pair, area, trail };
    this.isPlacing = false;
    this.frame();
    this.keepInSight(trail.at(-1));
  }

  /** @returns {void} A view that nobody chose depends only on the start and the moves, so a reload keeps it. */
  frame() {
    if (!this.shown || this.camera.isChosen) return;
    const { pair, trail } = this.shown;
    const whole = this.wholeView();
    const { least } = openingScale(pair);
    this.camera.view =
      whole.scale >= least ? whole : { centre: tileCentre(pair.tiling, trail[0].tile), scale: least };
    for (const position of trail) this.keepInSight(position);
  }

  /**
   * Pans as little as shows the solid in this position, and the keys of its rolls.
   * @type {(position: Position | undefined) => void}
   */
  keepInSight(position) {
    if (!this.shown || !position) return;
    const { pair } = this.shown;
    const reaches = this.keycapsAt(pair, position).map(({ reach }) => reach + KEYCAP_SIZE);
    const margin = Math.max(ELBOW_ROOM * this.camera.view.scale, ...reaches);
    this.camera.follow(tileCentre(pair.tiling, position.tile), margin);
  }

  /** @returns {void} */
  draw() {
    const size = this.camera.size();
    if (!this.shown || !size.width) return;
    const { pair, area, trail } = this.shown;
    const scene = new Scene(this.picture, size, this.camera.view);
    this.scene = scene;
    this.keycaps = [];
    const covered = String(trail.at(-1)?.tile);
    const drawn = drawFloor(scene, pair.tiling, (tile) =>
      String(tile) === covered ? "faceDown" : (area?.meaningOf(tile) ?? "incompatible"),
    );
    const keys = colourKeys(AREA_WORDS, drawn);
    if (drawPeriod(scene, pair.tiling))
      keys.push(
        legendKey(lineSample("period", "M2,2H18V12H2z"), "one period: the patch that the tiling repeats"),
      );
    if (area) keys.push(...this.drawWay(scene, area, trail), ...this.drawSolid(scene, pair, trail));
    byId("area-legend").replaceChildren(...keys);
  }

  /**
   * Draws the arrows and the moves so far, and returns their keys.
   * @type {(scene: Scene, area: Area, trail: Position[]) => HTMLElement[]}
   */
  drawWay(scene, area, trail) {
    const { tiling } = area.pair;
    const centres = trail.map(({ tile }) => tileCentre(tiling, tile));
    const keys = [];
    const arrows = shortBasis(tiling, area.lattice.basis());
    for (const vector of arrows) scene.arrow(centres[0], vector);
    if (arrows.length)
      keys.push(
        legendKey(
          lineSample("arrow", "M1,7H13M19,7 13,4.5V9.5z"),
          "a translation by which the reached tiles repeat",
        ),
      );
    if (trail.length > 1) {
      // A step has one direction however it was taken, so that the dots of a retraced one coincide.
      const steps = centres.slice(1).map((centre, i) => [centres[i], centre].sort());
      scene.path(steps, { class: "halo wide" });
      scene.path(steps, { class: "trail" });
      scene.dot(centres[0], 5, { class: "origin" });
      keys.push(legendKey(lineSample("trail", "M2,10 10,4 18,10"), "your moves, starting at the ring"));
    }
    return keys;
  }

  /**
   * Draws the face that is down and the rolls that it has, and returns their keys.
   * @type {(scene: Scene, pair: Pair, trail: Position[]) => HTMLElement[]}
   */
  drawSolid(scene, pair, trail) {
    const here = trail[trail.length - 1];
    const paint = ATLAS.colours.faceDown;
    this.keycaps = this.isPlacing ? [] : this.keycapsAt(pair, here);
    for (const { over, tile } of this.keycaps)
      scene.path([tileCorners(pair.tiling, tile)], { class: "open", "data-side": over });
    const corners = tileCorners(pair.tiling, here.tile);
    scene.path([corners], { class: "halo wide" });
    scene.path([corners], { class: "solid", fill: paint.fill });
    drawSideMark(scene, corners, here.side, paint);
    scene.number(heartOf(corners), here.face, paint);
    scene.path(
      this.keycaps.map(({ home, point }) => [home, point]),
      { class: "leader" },
    );
    for (const { over, point } of this.keycaps) scene.keycap(point, SIDE_KEYS[over], KEYCAP_SIZE);
    const keys = [
      legendKey(swatch(paint, `${here.face}`), "the solid’s face that is down; ▴ marks its side 0"),
    ];
    const letter = this.picture.querySelector(".keycap")?.textContent;
    if (letter) keys.push(legendKey(html("kbd", {}, letter), "a possible roll, and its key"));
    return keys;
  }

  /**
   * Zoomed out, the keys stay as far from the solid as when a pair opens. Zoomed in, they stay near enough
   * to fit the picture. In both cases lines lead to their tiles.
   * @type {(pair: Pair, here: Position) => Keycap[]}
   */
  keycapsAt(pair, here) {
    const rolls = pair.rolls(here);
    const sides = sidesOf(tileCorners(pair.tiling, here.tile));
    const [x, y] = tileCentre(pair.tiling, here.tile);
    const { scale } = this.camera.view;
    const legibleScale = Math.max(scale, openingScale(pair).least);
    const mostReach = this.camera.breadth() / 2 - KEYCAP_SIZE;
    return rolls.flatMap((to, over) => {
      if (!to) return [];
      // A tile that lies beyond several sides has their keys on those sides.
      const isShared = rolls.some((other) => other !== to && String(other?.tile) === String(to.tile));
      const home = isShared ? middle(sides[over]) : tileCentre(pair.tiling, to.tile);
      const [dx, dy] = [home[0] - x, home[1] - y];
      const distance = Math.max(Math.abs(dx), Math.abs(dy));
      const reach = Math.min(distance * legibleScale, mostReach);
      const spread = reach / (distance * scale);
      return { over, tile: to.tile, home, point: [x + spread * dx, y + spread * dy], reach };
    });
  }
}
