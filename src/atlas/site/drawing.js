// Drawing in the plane, where an edge has length 1 and y runs upward.
/* global byId, svg */
/* exported Scene, middle, neighbour, tileCorners, drawTiling, drawSolid */

const WIDTH = 800;
const HEIGHT = 600;
const INK = "#1b1f24";

/**
 * @param {Point[]} points
 * @returns {Point}
 */
function middle(points) {
  return points.reduce(
    ([x, y], point) => [x + point[0] / points.length, y + point[1] / points.length],
    [0, 0],
  );
}

class Scene {
  /**
   * Empties the picture with this id.
   * @param {string} id
   * @param {View} view
   */
  constructor(id, view) {
    this.root = byId(id);
    this.view = view;
    this.scale = Math.min(WIDTH / view[2], HEIGHT / view[3]) / 2;
    this.root.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    this.root.replaceChildren();
  }

  /** @type {(point: Point) => Point} */
  pixel([x, y]) {
    const [centreX, centreY, , , angle] = this.view;
    const dx = x - centreX;
    const dy = y - centreY;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    return [WIDTH / 2 + (dx * cos + dy * sin) * this.scale, HEIGHT / 2 - (dy * cos - dx * sin) * this.scale];
  }

  /** @type {(point: Point, margin: number) => boolean} */
  shows(point, margin) {
    const [x, y] = this.pixel(point);
    return (
      Math.abs(x - WIDTH / 2) < WIDTH / 2 + margin * this.scale &&
      Math.abs(y - HEIGHT / 2) < HEIGHT / 2 + margin * this.scale
    );
  }

  /** @type {(shapes: Point[][], style: Record<string, string | number>) => SVGElement} */
  path(shapes, style) {
    const d = shapes.map(
      (shape) => `M${shape.map((point) => this.pixel(point).map((x) => x.toFixed(1))).join(" ")}z`,
    );
    return this.root.appendChild(
      svg("path", { d: d.join(""), stroke: "#6d7782", "stroke-width": 0.7, ...style }),
    );
  }

  /** @type {(point: Point, text: string | number, size: number, fill?: string) => void} */
  label(point, text, size, fill = INK) {
    const [x, y] = this.pixel(point);
    this.root.append(svg("text", { x, y, fill, "font-size": Math.min(size * this.scale, 44) }, String(text)));
  }

  /** @type {(from: Point, vector: Point) => void} */
  arrow([x, y], [dx, dy]) {
    const head = 12 / this.scale / Math.hypot(dx, dy);
    /** @type {(along: number, across: number) => Point} */
    const at = (along, across) => [x + along * dx - across * dy, y + along * dy + across * dx];
    const shapes = [
      [at(0, 0), at(1 - head, 0)],
      [at(1, 0), at(1 - head, head / 3), at(1 - head, -head / 3)],
    ];
    this.path(shapes, { fill: INK, stroke: INK, "stroke-width": 2 });
  }
}

/** @type {(tiling: Tiling, tile: Tile, side: number) => Tile} */
function neighbour(tiling, [cell, x, y], side) {
  const [to, , dx, dy] = tiling.cells[cell][side];
  return [to, x + dx, y + dy];
}

/** @type {(tiling: Tiling, tile: Tile) => Point[]} */
function tileCorners({ corners, period: [u, v] }, [cell, x, y]) {
  return corners[cell].map((point) => [point[0] + x * u[0] + y * v[0], point[1] + x * u[1] + y * v[1]]);
}

/**
 * Draws the tiles that show, spreading from one that does, and the outline of the supertile.
 * @type {(scene: Scene, tiling: Tiling, seed: Tile, colour: (tile: Tile) => string) => void}
 */
function drawTiling(scene, tiling, seed, colour) {
  /** @type {Record<string, Point[][]>} */
  const byColour = {};
  const border = [];
  const tiles = new Map([[String(seed), seed]]);
  for (const tile of tiles.values()) {
    const corners = tileCorners(tiling, tile);
    if (!scene.shows(middle(corners), 2)) continue;
    (byColour[colour(tile)] ??= []).push(corners);
    for (let side = 0; side < corners.length; side++) {
      const next = neighbour(tiling, tile, side);
      tiles.set(String(next), next);
      if (!tile[1] && !tile[2] && (next[1] || next[2]))
        border.push([corners[side], corners[(side + 1) % corners.length]]);
    }
  }
  for (const [fill, shapes] of Object.entries(byColour)) scene.path(shapes, { fill });
  scene.path(border, { fill: "none", stroke: INK, "stroke-width": 2.5 });
}

/**
 * Draws the solid with one face turned nearly towards the reader.
 * @type {(solid: Solid, front: number, side: number, colour: (face: number) => string) => void}
 */
function drawSolid({ faces, vertices }, front, side, colour) {
  /** @type {(a: number[], b: number[]) => number} */
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  /** @type {(a: number[], b: number[]) => number[]} */
  const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  /** @type {(points: number[][], face: number[], i: number) => number[]} */
  const edge = (points, face, i) =>
    points[face[(i + 1) % face.length]].map((x, axis) => x - points[face[i % face.length]][axis]);
  /** @type {(points: number[][], face: number[]) => number[]} */
  const normal = (points, face) =>
    cross(edge(points, face, 0), edge(points, face, 1)).map((x, _, all) => x / Math.hypot(...all));

  const right = edge(vertices, faces[front], side);
  const towards = normal(vertices, faces[front]);
  const tilt = [
    [0.866, 0, -0.5],
    [-0.211, 0.906, -0.366],
    [0.453, 0.423, 0.785],
  ];
  const facing = vertices.map((vertex) =>
    [right, cross(towards, right), towards].map((axis) => dot(axis, vertex)),
  );
  const turned = facing.map((vertex) => tilt.map((axis) => dot(axis, vertex)));
  const radius = 1.05 * Math.max(...vertices.map((vertex) => Math.hypot(...vertex)));
  const scene = new Scene("solid", [0, 0, radius, radius, 0]);
  /** @type {(face: number[]) => Point[]} */
  const flat = (face) => face.map((vertex) => [turned[vertex][0], turned[vertex][1]]);
  faces.forEach((face, number) => {
    const outward = normal(turned, face);
    if (outward[2] <= 0) return;
    const corners = flat(face);
    scene.path([corners], { fill: colour(number), stroke: INK, "stroke-width": 2 });
    scene.path([corners], {
      fill: "#000",
      "fill-opacity": 0.3 * (1 - Math.max(0, dot(outward, [-0.35, 0.1, 0.93]))),
      stroke: "none",
    });
    if (outward[2] > 0.4) scene.label(middle(corners), number, 0.25);
  });
  // From under a wide face little else shows, so a small solid is drawn as if of glass.
  if (faces.length <= 14)
    scene.path(faces.map(flat), { fill: "none", stroke: INK, "stroke-opacity": 0.25, "stroke-width": 2 });
}
