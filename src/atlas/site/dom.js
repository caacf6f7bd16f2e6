// Building elements. Text always goes in as text, never as markup.
/* global ATLAS */
/* exported byId, html, svg, swatch, legendKey, colourKeys, jumpTo */

/** @type {(id: string) => HTMLElement} */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {<E extends Element>(element: E, attributes: Attributes, children: (Node | string)[]) => E} */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A button that scrolls to a part of the page. It is no link, since the address names the page.
 * @type {(target: HTMLElement, text: string) => HTMLElement}
 */
function jumpTo(target, text) {
  const button = html("button", {}, text);
  button.addEventListener("click", () => target.scrollIntoView());
  return button;
}

/** @type {(paint: Paint, text?: string) => HTMLElement} */
function swatch(paint, text = "") {
  return html("span", { class: "swatch", style: `background:${paint.fill};color:${paint.text}` }, text);
}

/** @type {(sample: Node, meaning: string) => HTMLElement} */
function legendKey(sample, meaning) {
  return html("li", {}, sample, html("span", {}, meaning));
}

/**
 * The keys of those colours that are drawn, in the order of their words.
 * @type {(words: Partial<Record<Meaning, string>>, drawn: Set<Meaning>) => HTMLElement[]}
 */
function colourKeys(words, drawn) {
  const entries = /** @type {[Meaning, string][]} */ (Object.entries(words));
  return entries
    .filter(([meaning]) => drawn.has(meaning))
    .map(([meaning, text]) => legendKey(swatch(ATLAS.colours[meaning]), text));
}
