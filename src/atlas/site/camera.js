// Zooming and panning a picture, by mouse, wheel and fingers.
/* exported Camera */

/** A pointer that moves fewer pixels than this taps, and does not drag. */
const TAP_SLACK = 6;
const MOST_SCALE = 220;
/** Milliseconds without a change after which a view is at rest. */
const REST = 100;

class Camera {
  /** @type {View} */
  view = { centre: [0, 0], scale: 1 };
  leastScale = 1;
  /** @type {Map<number, Point>} Where each pointer that is down was last seen. */
  pointers = new Map();
  travelled = 0;
  isRedrawDue = false;
  /** Whether the visitor, or a link, has chosen the view. */
  isChosen = false;
  restTimer = 0;

  /**
   * @param {Element} picture
   * @param {{redraw: () => void, tap: (point: Point) => void, rest: () => void}} listeners
   */
  constructor(picture, { redraw, tap, rest }) {
    this.picture = /** @type {SVGSVGElement} */ (picture);
    this.redraw = redraw;
    this.rest = rest;
    this.picture.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (!this.pointers.size) this.travelled = 0;
      this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
      this.picture.setPointerCapture(event.pointerId);
    });
    this.picture.addEventListener("pointermove", (event) => this.drag(event));
    this.picture.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    this.picture.addEventListener("pointerup", (event) => {
      const isTap = this.pointers.delete(event.pointerId) && this.travelled < TAP_SLACK;
      if (isTap && !this.pointers.size) tap(this.pointAt([event.clientX, event.clientY]));
    });
    this.picture.addEventListener("wheel", (event) => {
      // A plain wheel scrolls the page. Pinching a touchpad arrives as a wheel with Ctrl.
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const steps = Math.max(-30, Math.min(30, event.deltaY));
      this.zoom(Math.exp(-steps / 100), this.pointAt([event.clientX, event.clientY]));
    });
  }

  /** @returns {Size} */
  size() {
    return { width: this.picture.clientWidth, height: this.picture.clientHeight };
  }

  /** @type {(client: Point) => Point} */
  pointAt([x, y]) {
    const { left, right, top, bottom } = this.picture.getBoundingClientRect();
    const { centre, scale } = this.view;
    return [centre[0] + (x - (left + right) / 2) / scale, centre[1] - (y - (top + bottom) / 2) / scale];
  }

  /** @type {(scale: number) => number} */
  allowed(scale) {
    return Math.max(this.leastScale, Math.min(MOST_SCALE, scale));
  }

  /** @returns {number} The pixels of the picture's shorter side. */
  breadth() {
    return Math.min(this.picture.clientWidth, this.picture.clientHeight);
  }

  /** @returns {Framing | null} The view, if it was chosen. */
  framing() {
    return this.isChosen ? { centre: this.view.centre, span: this.breadth() / this.view.scale } : null;
  }

  /** @type {(framing: Framing | null) => void} */
  open(framing) {
    this.isChosen = Boolean(framing);
    if (framing) this.view = { centre: framing.centre, scale: this.allowed(this.breadth() / framing.span) };
  }

  /** @type {(view: View) => void} */
  moveTo({ centre, scale }) {
    this.view = { centre, scale: this.allowed(scale) };
    this.isChosen = true;
    // The visitor may have gone on by then.
    const { hash } = location;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => location.hash === hash && this.rest(), REST);
    if (this.isRedrawDue) return;
    this.isRedrawDue = true;
    requestAnimationFrame(() => {
      this.isRedrawDue = false;
      this.redraw();
    });
  }

  /** @type {(factor: number, fixed: Point) => void} */
  zoom(factor, [x, y]) {
    const { centre, scale } = this.view;
    const shrink = scale / this.allowed(scale * factor);
    this.moveTo({
      centre: [x + (centre[0] - x) * shrink, y + (centre[1] - y) * shrink],
      scale: scale / shrink,
    });
  }

  /** @type {(event: PointerEvent) => void} */
  drag({ pointerId, clientX, clientY }) {
    const last = this.pointers.get(pointerId);
    if (!last) return;
    this.pointers.set(pointerId, [clientX, clientY]);
    this.travelled += Math.hypot(clientX - last[0], clientY - last[1]);
    if (this.travelled < TAP_SLACK) return;
    const [, other] = [...this.pointers].find(([id]) => id !== pointerId) ?? [];
    if (other) {
      const before = Math.hypot(last[0] - other[0], last[1] - other[1]);
      const after = Math.hypot(clientX - other[0], clientY - other[1]);
      if (before) this.zoom(after / before, this.pointAt(other));
    } else {
      const { centre, scale } = this.view;
      const x = centre[0] - (clientX - last[0]) / scale;
      const y = centre[1] + (clientY - last[1]) / scale;
      this.moveTo({ centre: [x, y], scale });
    }
  }

  /**
   * Pans as little as keeps a point this many pixels inside the picture.
   * @type {(point: Point, margin: number) => void}
   */
  follow([x, y], margin) {
    const { centre, scale } = this.view;
    const { width, height } = this.size();
    /** @type {(from: number, target: number, pixels: number) => number} */
    const near = (from, target, pixels) => {
      const room = Math.max(0, pixels / 2 - margin) / scale;
      return Math.max(target - room, Math.min(target + room, from));
    };
    this.view = { centre: [near(centre[0], x, width), near(centre[1], y, height)], scale };
  }
}
