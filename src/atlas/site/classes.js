// The cards above the matrix. Each explains a class, shows an example, and filters by its verdicts.
/* global AREA_WORDS, ATLAS, CLASS_WORDS, Pair, Scene, byId, capitalised, drawFloor, html, loadTiling, positionOf, svg,
   colourKeys, swatch, tileCentre, viewOfArea */
/* exported setUpClasses */

const EXAMPLE_SIZE = { width: 200, height: 76 };
/** Pixels of an edge in an example. */
const EXAMPLE_SCALE = 11;
/** @type {Set<Meaning>} What the colours of the examples so far stand for. */
const exampleMeanings = new Set();

/**
 * Draws a pair of this class: of those on the tiling, the one with the most tiles whose area fits.
 * @type {(link: HTMLElement, entry: TilingEntry, verdicts: Verdict[]) => Promise<void>}
 */
async function drawExample(link, entry, verdicts) {
  const tiling = await loadTiling(entry.id);
  const places = [...ATLAS.solids.keys()].filter((place) => verdicts.includes(entry.entries[place].verdict));
  const examples = places.map((place) => {
    const solid = ATLAS.solids[place];
    const best = tiling.pairs[place]?.starts[0].start;
    const start = positionOf(best ?? [0, 0, 0]);
    const area = best && new Pair(solid, tiling).area(start);
    const view = area ? viewOfArea(area, start.tile, EXAMPLE_SIZE) : null;
    const fits = view && view.scale > 0.7 * EXAMPLE_SCALE;
    const centre = view?.centre ?? tileCentre(tiling, start.tile);
    return { solid, area, centre, merit: area && fits ? area.visits.size : 0 };
  });
  const { solid, area, centre } = examples.sort((a, b) => b.merit - a.merit)[0];
  const scene = new Scene(link.children[0], EXAMPLE_SIZE, { centre, scale: EXAMPLE_SCALE });
  const drawn = drawFloor(scene, tiling, (tile) => {
    const meaning = area?.meaningOf(tile) ?? "incompatible";
    return meaning === "incompatible" || meaning === "notReached" ? meaning : "reached";
  });
  for (const meaning of drawn) exampleMeanings.add(meaning);
  byId("example-legend").replaceChildren(...colourKeys(AREA_WORDS, exampleMeanings));
  link.setAttribute("href", `#${solid.id}/${entry.id}`);
  link.title = `For example: ${solid.label} on ${entry.label}`;
}

/**
 * Says what stable means, for those classes of this atlas that can be so.
 * @type {(kinds: Class[]) => void}
 */
function explainStable(kinds) {
  if (!kinds.length) return;
  const names = [...new Set(kinds)].map(capitalised).join(" or ");
  byId("about-stable").append(
    `A pair of class ${names} is `,
    html("b", {}, "stable"),
    " if every start has that class.",
  );
}

/** @returns {void} */
function setUpClasses() {
  const occurring = new Set(ATLAS.tilings.flatMap(({ entries }) => entries.map(({ verdict }) => verdict)));
  const verdicts = ATLAS.verdicts.filter(({ name }) => occurring.has(name));
  explainStable(verdicts.filter(({ stable }) => stable !== null).map((verdict) => verdict.class));
  for (const kind of new Set(verdicts.map((verdict) => verdict.class))) {
    const ofClass = verdicts.filter((verdict) => verdict.class === kind);
    const boxes = ofClass.map(({ name, stable }) =>
      html(
        "label",
        {},
        html("input", { type: "checkbox", name: "class", value: name, "aria-label": name }),
        swatch(ATLAS.colours.verdicts[name]),
        stable === null ? kind : stable ? "stable" : "unstable",
      ),
    );
    const picture = svg("svg", { preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" });
    const example = html("a", { class: "example", tabindex: -1 }, picture);
    const words = html("p", {}, html("strong", {}, `${capitalised(kind)}. `), CLASS_WORDS[kind]);
    byId("classes").append(html("li", {}, example, words, html("div", { class: "boxes" }, ...boxes)));

    const names = ofClass.map(({ name }) => name);
    const entry = ATLAS.tilings.find(({ entries }) => entries.some(({ verdict }) => names.includes(verdict)));
    // A card does without its picture; the pair's own page reports a missing file.
    if (entry) drawExample(example, entry, names).catch(() => example.remove());
  }
}
