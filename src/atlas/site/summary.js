// The summary: which solids can roll the plane at all and why, and the figures of the whole run.
/* global ATLAS, Filters, HAS_IRREGULAR_TILES, SETTLED_WORDS, byId, capitalised, counted, drawSolid, html, jumpTo, search,
   searchNotes, searchSolids, settledMark, svg, tilingOf */
/* exported SummaryPage */

const PORTRAIT_SIZE = { width: 56, height: 56 };
/** A search that finds no more solids than this opens their explanations. */
const MOST_EXPLAINED = 3;

/** @type {(solid: Solid) => SVGElement} */
function portrait(solid) {
  const picture = svg("svg", { class: "portrait", "aria-hidden": "true" });
  drawSolid(picture, solid, { face: 0, side: 0 }, () => "usedFace", PORTRAIT_SIZE);
  return picture;
}

/** @type {(solid: Solid, id: string, words: string) => HTMLElement} */
function rollLink(solid, id, words) {
  const { label = id, k = 0 } = tilingOf(solid, id)?.name ?? {};
  // Beyond k = 3 a name fills several lines, and many tilings share it.
  return html("a", { href: `#${solid.id}/${id}` }, `${words} ${k > 3 ? `a tiling with k = ${k}` : label}`);
}

/** @type {(solid: Solid) => (Node | string)[]} */
function witnessOf(solid) {
  const { witness, settled } = solid;
  const least = settled?.leastK ? `The least k is ${settled.leastK}. ` : "";
  return witness ? [least, rollLink(solid, witness, "Roll it on")] : [];
}

/**
 * What this run alone shows of a solid, where faces or tiles are irregular.
 * @type {(solid: Solid) => Node | string}
 */
function findingOf(solid) {
  const id = solid.irregularWitness;
  return id ? rollLink(solid, id, "It rolls the plane on") : "It rolls the plane on no tiling of this run.";
}

/**
 * The sentences of `explain`, and a picture that loads when they are opened.
 * @type {(solid: Solid, settled: Settled) => HTMLElement}
 */
function explanationOf({ id, label }, { rollsPlane, sentences, picture }) {
  const { question, shows } = SETTLED_WORDS[rollsPlane];
  const booklet = html("code", {}, `rollatlas explain ${id} -o ${id}.pdf`);
  const text = html(
    "div",
    {},
    ...sentences.map((sentence) => html("p", {}, sentence)),
    html("p", { class: "note" }, "To get this as a PDF booklet, run ", booklet),
  );
  const body = html("div", { class: "explanation" }, text);
  const details = html("details", {}, html("summary", {}, question), body);
  const load = () =>
    body.append(
      html(
        "a",
        { href: `#${picture}` },
        html("img", { src: picture, alt: `${capitalised(label)}: ${shows}` }),
      ),
    );
  details.addEventListener("toggle", load, { once: true });
  return details;
}

/** @type {(solid: Solid, ...text: (Node | string)[]) => HTMLElement} */
function solidCard(solid, ...text) {
  const row = html("a", { href: `#?${new URLSearchParams({ q: solid.id })}` }, capitalised(solid.label));
  return html("li", {}, portrait(solid), row, html("p", {}, ...text));
}

class SummaryPage {
  filters = new Filters(/** @type {HTMLFormElement} */ (byId("find")), "#summary", (query) =>
    this.draw(query),
  );
  /** @type {Map<HTMLElement, {solid: Solid, card: HTMLElement}[]>} The cards of each section. */
  sections = new Map();

  constructor() {
    this.listIrregular();
    this.listAnswers();
    for (const { file, title } of ATLAS.figures) {
      byId("figures").append(
        html("a", { href: `#${file}` }, html("img", { src: file, alt: title, loading: "lazy" })),
      );
    }
  }

  /** @type {(section: HTMLElement, solids: Solid[], cardOf: (solid: Solid) => HTMLElement) => void} */
  list(section, solids, cardOf) {
    const cards = solids.map((solid) => ({ solid, card: cardOf(solid) }));
    section.querySelector("h2")?.append(html("small"));
    section.querySelector("ul")?.append(...cards.map(({ card }) => card));
    this.sections.set(section, cards);
  }

  /** @returns {void} Keeps the pairs of which `settle` knows nothing apart from its answers. */
  listIrregular() {
    const solids = ATLAS.solids.filter((solid) => solid.irregular || solid.irregularWitness);
    solids.sort((a, b) => Number(!a.irregularWitness) - Number(!b.irregularWitness));
    this.list(byId("irregular"), solids, (solid) => solidCard(solid, findingOf(solid)));
    byId("about-settle").hidden = ATLAS.solids.every(({ irregular }) => irregular);
    byId("only-regular").hidden = !solids.length && !HAS_IRREGULAR_TILES;
    if (HAS_IRREGULAR_TILES) document.querySelector("#settled-never h2")?.append(" by regular polygons");
  }

  /** @returns {void} */
  listAnswers() {
    const asked = ATLAS.solids.filter(
      (solid) => !solid.irregular && (solid.settled || !solid.irregularWitness),
    );
    for (const answer of /** @type {const} */ (["yes", "open", "never", "untried"])) {
      const section = byId(`settled-${answer}`);
      if (answer !== "untried") section.querySelector("h2")?.prepend(settledMark(answer));
      const solids = asked.filter(
        ({ witness, settled }) => (witness ? "yes" : (settled?.rollsPlane ?? "untried")) === answer,
      );
      this.list(section, solids, (solid) => {
        const card = solidCard(solid, ...witnessOf(solid));
        // The run may have found a witness that `settle` did not.
        if (solid.settled?.rollsPlane === answer) card.append(explanationOf(solid, solid.settled));
        return card;
      });
    }
  }

  /** @type {(query: URLSearchParams) => void} */
  draw(query) {
    const isSearch = query.has("q");
    const text = query.get("q") ?? "";
    const found = searchSolids(text, query.has("match"));
    const jumps = [];
    for (const [section, cards] of this.sections) {
      for (const { solid, card } of cards) {
        card.hidden = !found.solids.includes(solid);
        const isExplained = isSearch && !card.hidden && found.solids.length <= MOST_EXPLAINED;
        card.querySelector("details")?.toggleAttribute("open", isExplained);
      }
      const count = cards.filter(({ card }) => !card.hidden).length;
      section.hidden = !count;
      section.querySelector("h2 small")?.replaceChildren(counted(count, "solid"));
      if (count) jumps.push(jumpTo(section, `${section.dataset.short}: ${count}`));
    }
    byId("charts").hidden = isSearch;
    byId("contents").replaceChildren(...(isSearch ? [] : [...jumps, jumpTo(byId("charts"), "Figures")]));
    const notes = [
      `${counted(found.solids.length, "solid")}.`,
      ...searchNotes(found, searchSolids(text, true), "solid", `#summary?${query}`),
    ];
    if (found.unknown.length && !search(text, false).unknown.length)
      notes.push(" ", html("a", { href: `#?${query}` }, "Search the matrix, which also knows tilings"));
    byId("found").replaceChildren(...(isSearch ? notes : []));
  }
}
