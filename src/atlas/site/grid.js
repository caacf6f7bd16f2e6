// The matrix as a table. It is one tab stop, and the arrow keys move inside it.
/* global ATLAS, SETTLED_WORDS, VERDICT_WORDS, byId, capitalised, html, shortId, swatch */
/* exported Grid, settledMark */

/** @type {Record<string, [rows: number, columns: number]>} */
const GRID_STEPS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-10, 0],
  PageDown: [10, 0],
};

/** @type {(answer: Settled["rollsPlane"] | undefined) => HTMLElement} */
function settledMark(answer) {
  const words = answer && SETTLED_WORDS[answer];
  return html("span", { class: `mark ${answer ?? ""}`, title: words?.meaning ?? "" }, words?.mark ?? "");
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
  /** @type {(HTMLElement | null)[][]} For each row and column the link, if the pair matches. */
  links = [];
  /** @type {Map<EventTarget | null, [row: number, column: number]>} */
  places = new Map();
  /** @type {HTMLElement | null} The tab stop. */
  current = null;

  constructor() {
    this.table.addEventListener("keydown", (event) => this.press(event));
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
      this.links.push(links);
      const label = html("span", { class: "name" }, solid.label);
      const name = html("span", {}, label, synonymLine(synonyms.get(solid)));
      const head = html(
        "th",
        { scope: "row" },
        html("div", {}, name, settledMark(solid.settled?.rollsPlane)),
      );
      const cells = links.map((link) => html("td", {}, link ?? ""));
      body.append(
        html("tr", solid.family === solids[row - 1]?.family ? {} : { class: "first" }, head, ...cells),
      );
    }
    this.table.replaceChildren(this.head(synonyms), body);
    this.current = null;
    const first = this.links[0]?.find(Boolean);
    if (first) this.makeCurrent(first);
    byId("readout").replaceChildren("Open a square to roll. The arrow keys move.");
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
   * Moves by so many links along a row or column, or as far as there are any.
   * @type {(event: KeyboardEvent) => void}
   */
  press(event) {
    const place = this.places.get(event.target);
    const step = GRID_STEPS[event.key];
    if (!place || !step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [row, column] = place;
    const [rows, columns] = step;
    const line = (rows ? this.links.map((links) => links[column]) : this.links[row]).filter(Boolean);
    const to = line.indexOf(this.links[row][column]) + rows + columns;
    const link = line[Math.max(0, Math.min(line.length - 1, to))];
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
