// Drawing in the plane, where an edge has length 1 and y runs upward. Lines get their look from CSS.
/* global svg */
/* exported Scene, viewAround */

/**
 * The closest view that shows the points, and a margin in edges.
 * @type {(points: Point[], size: Size, margin: number) => View}
 */
function viewAround(points, { width, height }, margin) {
  let [left, bottom] = points[0];
  let [right, top] = points[0];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  const scale = Math.min(width / (right - left + 2 * margin), height / (top - bottom + 2 * margin));
  return { centre: [(left + right) / 2, (bottom + top) / 2], scale };
}

class Scene {
  /**
   * Empties the picture.
   * @param {Element} root
   * @param {Size} size
   * @param {View} view
   */
  constructor(root, size, view) {
    this.root = root;
    this.size = size;
    this.view = view;
    root.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    root.replaceChildren();
  }

  /** @returns {Point} Half the width and height, in edges. */
  half() {
    return [this.size.width / 2 / this.view.scale, this.size.height / 2 / this.view.scale];
  }

  /** @type {(point: Point) => Point} */
  pixel([x, y]) {
    const { centre, scale } = this.view;
    return [this.size.width / 2 + (x - centre[0]) * scale, this.size.height / 2 - (y - centre[1]) * scale];
  }

  /** @type {(point: Point) => boolean} */
  shows(point) {
    const [x, y] = this.pixel(point);
    return x >= 0 && x <= this.size.width && y >= 0 && y <= this.size.height;
  }

  /**
   * Polygons, or lines if they have two points.
   * @type {(shapes: Point[][], style: Attributes) => void}
   */
  path(shapes, style) {
    /** @type {(point: Point) => string} */
    const place = (point) => String(this.pixel(point).map((value) => Math.round(value * 10) / 10));
    const d = shapes.map((shape) => `M${shape.map(place).join(" ")}${shape.length > 2 ? "z" : ""}`).join("");
    this.root.append(svg("path", { d, ...style }));
  }

  /** @type {(point: Point, radius: number, style: Attributes) => void} */
  dot(point, radius, style) {
    const [cx, cy] = this.pixel(point);
    this.root.append(svg("circle", { cx, cy, r: radius, ...style }));
  }

  /**
   * A number inside a polygon, with a margin however many digits it has. It is left out if it would be too small to read.
   * @type {(heart: Heart, number: number, paint: Paint) => void}
   */
  number({ point, room }, number, paint) {
    const fitting = (2.2 * room) / (String(number).length + 0.5);
    const size = Math.min(Math.min(0.34, fitting) * this.view.scale, 20);
    const [x, y] = this.pixel(point);
    if (size >= 5) this.root.append(svg("text", { x, y, fill: paint.text, "font-size": size }, `${number}`));
  }

  /**
   * A letter drawn as a key of the keyboard.
   * @type {(point: Point, letter: string, size: number) => void}
   */
  keycap(point, letter, size) {
    const [x, y] = this.pixel(point);
    const cap = svg("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: size / 5 });
    const text = svg("text", { x, y, "font-size": 0.7 * size }, letter.toUpperCase());
    this.root.append(svg("g", { class: "keycap" }, cap, text));
  }

  /** @type {(from: Point, vector: Point) => void} */
  arrow([x, y], [dx, dy]) {
    const head = 11 / this.view.scale / Math.hypot(dx, dy);
    /** @type {(along: number, across: number) => Point} */
    const at = (along, across) => [x + along * dx - across * dy, y + along * dy + across * dx];
    const shaft = [at(0, 0), at(1 - head, 0)];
    const tip = [at(1, 0), at(1 - head, head / 3), at(1 - head, -head / 3)];
    this.path([shaft, tip], { class: "halo" });
    this.path([shaft, tip], { class: "arrow" });
  }
}
