// The matrix as a table. It is one tab stop, and the arrow keys move inside it.
/* global ATLAS, SETTLED_WORDS, VERDICT_WORDS, byId, capitalised, html, shortId, swatch */
/* exported Grid, settledMark */

/** @type {Record<string, number>} The rows that a key goes down. */
const ROW_STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

/** @type {<Item>(items: Item[], place: number) => Item} */
function nearestItem(items, place) {
  return items[Math.max(0, Math.min(items.length - 1, place))];
}

/** @type {(answer: Settled["rollsPlane"] | undefined) => HTMLElement} */
function settledMark(answer) {
  const words = answer && SETTLED_WORDS[answer];
  return html("span", { class: `mark ${answer ?? ""}`, title: words?.meaning ?? "" }, words?.mark ?? "");
}

/**
 * The mark of a row leads to its reason: a witness, which may be no column of the matrix, or else the summary.
 * @type {(solid: Solid) => HTMLElement}
 */
function markLink({ id, settled, witness }) {
  const mark = settledMark(settled?.rollsPlane);
  const href = settled?.rollsPlane === "yes" ? `#${id}/${witness}` : `#summary?q=${id}`;
  return settled ? html("a", { href, tabindex: -1 }, mark) : mark;
}

/** @type {(names: string[] | undefined) => HTMLElement | string} */
function synonymLine(names) {
  return names?.length ? html("small", { class: "synonym" }, `also: ${names.join(", ")}`) : "";
}

/**
 * Only the vertex types may be cut short: the id and the subscript tell tilings with the same types apart.
 * @type {(tiling: TilingEntry) => HTMLElement}
 */
function columnLabel(tiling) {
  const types = tiling.label.replace(/\)[₀-₉]+$/, "");
  return html(
    "div",
    { class: "label" },
    html("small", {}, `${shortId(tiling)} `),
    html("span", { class: "types" }, types),
    tiling.label.slice(types.length),
  );
}

class Grid {
  table = byId("matrix");
  /** @type {Solid[]} */
  solids = [];
  /** @type {TilingEntry[]} */
  tilings = [];
  /** @type {HTMLElement[][]} For each row, the links of the pairs that match. */
  links = [];
  /** @type {Map<EventTarget | null, [row: number, column: number]>} */
  places = new Map();
  /** @type {HTMLElement | null} The tab stop. */
  current = null;
  /** The column that up and down keep to, across rows that have no match in it. */
  column = 0;

  constructor() {
    this.table.addEventListener("keydown", (event) => this.press(event));
    this.table.addEventListener("keyup", ({ key }) => key === "Tab" && this.reveal());
    this.table.addEventListener("pointerover", ({ target }) => this.describe(target));
    this.table.addEventListener("focusin", ({ target }) => {
      if (this.places.has(target)) this.makeCurrent(/** @type {HTMLElement} */ (target));
      this.describe(target);
    });
  }

  /**
   * @param {Solid[]} solids
   * @param {TilingEntry[]} tilings
   * @param {(entry: PairEntry) => boolean} matches
   * @param {Map<Solid | TilingEntry, string[]>} synonyms To show beside the labels.
   * @returns {void}
   */
  fill(solids, tilings, matches, synonyms) {
    byId("frame").style.setProperty("--columns", String(tilings.length));
    this.solids = solids;
    this.tilings = tilings;
    this.places.clear();
    this.links = [];
    const body = html("tbody");
    for (const [row, solid] of solids.entries()) {
      const place = ATLAS.solids.indexOf(solid);
      const links = tilings.map((tiling) =>
        matches(tiling.entries[place]) ? this.link(solid, tiling, tiling.entries[place].verdict) : null,
      );
      for (const [column, link] of links.entries()) if (link) this.places.set(link, [row, column]);
      this.links.push(links.filter((link) => link !== null));
      const label = html("span", { class: "name" }, solid.label);
      const name = html("span", {}, label, synonymLine(synonyms.get(solid)));
      const head = html("th", { scope: "row" }, html("div", {}, name, markLink(solid)));
      const cells = links.map((link) => html("td", {}, link ?? ""));
      body.append(
        html("tr", solid.family === solids[row - 1]?.family ? {} : { class: "first" }, head, ...cells),
      );
    }
    this.table.replaceChildren(this.head(synonyms), body);
    this.current = null;
    const first = this.links[0]?.[0];
    if (first) this.makeCurrent(first);
    byId("readout").replaceChildren(
      "Each square is a pair. Open one to roll the solid. The arrow keys move between squares.",
    );
  }

  /** @type {(solid: Solid, tiling: TilingEntry, verdict: Verdict) => HTMLElement} */
  link(solid, tiling, verdict) {
    return html("a", {
      href: `#${solid.id}/${tiling.id}`,
      tabindex: -1,
      "aria-label": `${solid.label} on ${tiling.label}: ${verdict}`,
      style: `background:${ATLAS.colours.verdicts[verdict].fill}`,
    });
  }

  /** @type {(synonyms: Map<Solid | TilingEntry, string[]>) => HTMLElement} */
  head(synonyms) {
    /** @type {{title: string, short: string, colspan: number}[]} */
    const runs = [];
    for (const { k, family } of this.tilings) {
      const title = family ?? `k = ${k}`;
      if (runs.at(-1)?.title !== title) runs.push({ title, short: family?.[0] ?? `${k}`, colspan: 0 });
      runs[runs.length - 1].colspan += 1;
    }
    const groups = runs.map(({ title, short, colspan }) => {
      const text = html("span", {}, colspan > 2 ? title.replace(/ (tilings|floors)/, "") : short);
      return html("th", { scope: "colgroup", colspan, title }, text);
    });
    const names = this.tilings.map((tiling) => {
      const text = html("div", {}, columnLabel(tiling), synonymLine(synonyms.get(tiling)));
      return html("th", { scope: "col", title: `${tiling.id} ${tiling.label}` }, text);
    });
    const corner = html(
      "td",
      { class: "corner", rowspan: 2 },
      html("span", {}, "Tilings →"),
      html("span", {}, "Solids ↓"),
    );
    return html("thead", {}, html("tr", { class: "groups" }, corner, ...groups), html("tr", {}, ...names));
  }

  /** @type {(link: HTMLElement) => void} */
  makeCurrent(link) {
    if (this.current) this.current.tabIndex = -1;
    link.tabIndex = 0;
    this.current = link;
    this.column = this.places.get(link)?.[1] ?? 0;
  }

  /** @type {(target: EventTarget | null) => void} */
  describe(target) {
    const place = this.places.get(target);
    if (!place) return;
    const solid = this.solids[place[0]];
    const tiling = this.tilings[place[1]];
    const { verdict } = tiling.entries[ATLAS.solids.indexOf(solid)];
    byId("readout").replaceChildren(
      swatch(ATLAS.colours.verdicts[verdict]),
      html("strong", {}, `${capitalised(solid.label)} on ${tiling.label}`),
      `: ${verdict}. ${VERDICT_WORDS[verdict]}`,
    );
  }

  /**
   * Where a key leads. Left and right read on into the next row, and up and down take a row's nearest match,
   * so that no match is out of reach however few there are.
   * @type {(key: string, from: HTMLElement, row: number) => HTMLElement | undefined}
   */
  destination(key, from, row) {
    if (key === "Home" || key === "End") return this.links[row].at(key === "Home" ? 0 : -1);
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const all = this.links.flat();
      return nearestItem(all, all.indexOf(from) + (key === "ArrowLeft" ? -1 : 1));
    }
    if (!(key in ROW_STEPS)) return undefined;
    /** @type {(link: HTMLElement) => number} */
    const gap = (link) => Math.abs((this.places.get(link)?.[1] ?? 0) - this.column);
    return [...nearestItem(this.links, row + ROW_STEPS[key])].sort((a, b) => gap(a) - gap(b))[0];
  }

  /** @type {(event: KeyboardEvent) => void} */
  press(event) {
    const place = this.places.get(event.target);
    if (!place || event.altKey || event.metaKey) return;
    const link = this.destination(event.key, /** @type {HTMLElement} */ (event.target), place[0]);
    if (!link) return;
    event.preventDefault();
    const { column } = this;
    link.focus({ preventScroll: true });
    if (event.key in ROW_STEPS) this.column = column;
    this.reveal();
  }

  /** @returns {void} Shows the tab stop. While a part of the frame is off the screen, the readout lies over it. */
  reveal() {
    byId("frame").scrollIntoView({ block: "nearest" });
    this.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
