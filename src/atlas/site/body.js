// Drawing a solid, and its net.
/* global ATLAS, Scene, heartOf, middle, viewAround */
/* exported drawSolid, drawNet, drawSideMark */

/** @type {(a: number[], b: number[]) => number} */
function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** @type {(a: number[], b: number[]) => number[]} */
function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** @type {(points: number[][], face: number[], side: number) => number[]} */
function edgeOf(points, face, side) {
  return points[face[(side + 1) % face.length]].map((x, axis) => x - points[face[side]][axis]);
}

/** @type {(vector: number[]) => number[]} */
function unit(vector) {
  return vector.map((x) => x / Math.hypot(...vector));
}

/** @type {(points: number[][], face: number[]) => number[]} */
function normalOf(points, face) {
  return unit(cross(edgeOf(points, face, 0), edgeOf(points, face, 1)));
}

/** A turn that shows the faces beside the front one. */
const TILT = [
  [0.866, 0, -0.5],
  [-0.211, 0.906, -0.366],
  [0.453, 0.423, 0.785],
];
const LIGHT = [-0.35, 0.1, 0.93];

/**
 * Marks a side of a polygon, to show which way a face is turned.
 * @type {(scene: Scene, corners: Point[], side: number, paint: Paint) => void}
 */
function drawSideMark(scene, corners, side, paint) {
  const from = corners[side];
  const to = corners[(side + 1) % corners.length];
  const edge = middle([from, to]);
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const depth = Math.min(0.13, heartOf(corners).room / 3) / Math.hypot(dx, dy);
  /** @type {Point} */
  const tip = [edge[0] - depth * dy, edge[1] + depth * dx];
  const mark = [middle([from, edge, edge]), middle([to, edge, edge]), tip];
  scene.path([mark], { class: "face", fill: paint.text });
}

/**
 * Draws the solid with one face turned nearly towards the reader, and returns the meanings drawn.
 * @param {Element} root
 * @param {Solid} solid
 * @param {{face: number, side: number}} front
 * @param {(face: number) => FaceMeaning} meaningOf
 * @param {Size} size
 * @returns {Set<Meaning>}
 */
function drawSolid(root, { faces, vertices }, front, meaningOf, size) {
  const right = unit(edgeOf(vertices, faces[front.face], front.side));
  const towards = normalOf(vertices, faces[front.face]);
  const axes = [right, cross(towards, right), towards];
  const facing = vertices.map((vertex) => axes.map((axis) => dot(axis, vertex)));
  const turned = facing.map((vertex) => TILT.map((axis) => dot(axis, vertex)));
  /** @type {(face: number[]) => Point[]} */
  const flat = (face) => face.map((vertex) => [turned[vertex][0], turned[vertex][1]]);
  const scene = new Scene(root, size, viewAround(faces.flatMap(flat), size, 0.08));
  /** @type {Set<Meaning>} */
  const drawn = new Set();
  for (const [number, face] of faces.entries()) {
    const outward = normalOf(turned, face);
    if (outward[2] <= 0) continue;
    const paint = ATLAS.colours[meaningOf(number)];
    const shade = 0.3 * (1 - Math.max(0, dot(outward, LIGHT)));
    drawn.add(meaningOf(number));
    scene.path([flat(face)], { fill: paint.fill });
    scene.path([flat(face)], { class: "face", fill: "black", "fill-opacity": shade });
    if (outward[2] > 0.55 && size.width > 100) scene.number(heartOf(flat(face)), number, paint);
  }
  // From under a wide face little else shows, so a small solid is drawn as if of glass.
  if (faces.length <= 14) scene.path(faces.map(flat), { class: "behind" });
  return drawn;
}

/** @type {(root: Element, solid: Solid, meaningOf: (face: number) => FaceMeaning, size: Size) => Set<Meaning>} */
function drawNet(root, { net }, meaningOf, size) {
  const scene = new Scene(root, size, viewAround(net.flat(), size, 0.15));
  for (const [face, corners] of net.entries()) {
    const paint = ATLAS.colours[meaningOf(face)];
    scene.path([corners], { class: "face", fill: paint.fill });
    scene.number(heartOf(corners), face, paint);
    if (meaningOf(face) === "faceDown") drawSideMark(scene, corners, 0, paint);
  }
  return new Set(net.map((_, face) => meaningOf(face)));
}
