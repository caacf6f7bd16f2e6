// The summary: which solids can roll the plane at all, and the figures of the whole run.
/* global ATLAS, HAS_IRREGULAR_TILES, byId, capitalised, counted, drawSolid, html, settledMark, svg */
/* exported setUpSummary */

const PORTRAIT_SIZE = { width: 56, height: 56 };

/** @type {(solid: Solid) => SVGElement} */
function portrait(solid) {
  const picture = svg("svg", { class: "portrait", "aria-hidden": "true" });
  drawSolid(picture, solid, { face: 0, side: 0 }, () => "usedFace", PORTRAIT_SIZE);
  return picture;
}

/** @type {(solid: Solid) => HTMLElement} */
function rowLink(solid) {
  return html("a", { href: `#?${new URLSearchParams({ q: solid.id })}` }, capitalised(solid.label));
}

/**
 * Where the solid rolls the plane: in this run if it does, and else by the search over all tilings.
 * @type {(solid: Solid) => (Node | string)[]}
 */
function witnessOf({ id, witness, settled }) {
  const tiling = ATLAS.tilings.find((tiling) => tiling.id === witness);
  const least = settled?.k && settled.noneToK === settled.k - 1 ? `Least k: ${settled.k}. ` : "";
  if (tiling) return [least, html("a", { href: `#${id}/${tiling.id}` }, `Roll it on ${tiling.label}`)];
  return [
    least,
    html("span", { title: witness ?? settled?.tiling ?? "" }, "Its tiling is not in this atlas."),
  ];
}

/**
 * What this run alone shows of a solid, where faces or tiles are irregular.
 * @type {(solid: Solid) => Node | string}
 */
function findingOf({ id, irregularWitness }) {
  const tiling = ATLAS.tilings.find((tiling) => tiling.id === irregularWitness);
  if (tiling) return html("a", { href: `#${id}/${tiling.id}` }, `It rolls the plane on ${tiling.label}`);
  return irregularWitness
    ? `It rolls the plane on ${irregularWitness}, which is not in this atlas.`
    : "It rolls the plane on no tiling of this run.";
}

/** @type {(solid: Solid, ...text: (Node | string)[]) => HTMLElement} */
function solidCard(solid, ...text) {
  return html("li", {}, portrait(solid), html("div", {}, rowLink(solid), html("p", {}, ...text)));
}

/** @type {(solids: Solid[]) => HTMLElement[]} */
function groupedByReason(solids) {
  const reasons = new Set(solids.map(({ settled }) => settled?.reason ?? ""));
  return [...reasons].map((reason) => {
    const own = solids.filter(({ settled }) => settled?.reason === reason);
    const names = own.map((solid) => html("li", {}, rowLink(solid)));
    return html("li", {}, html("p", {}, reason), html("ul", { class: "names" }, ...names));
  });
}

/**
 * A button and not a link, since the address names the page.
 * @type {(section: HTMLElement, text: string) => HTMLElement}
 */
function jumpTo(section, text) {
  const button = html("button", {}, text);
  button.addEventListener("click", () => section.scrollIntoView());
  return button;
}

/** @returns {void} Keeps the pairs of which `settle` knows nothing apart from its answers. */
function listIrregular() {
  const solids = ATLAS.solids.filter((solid) => solid.irregular || solid.irregularWitness);
  solids.sort((a, b) => Number(!a.irregularWitness) - Number(!b.irregularWitness));
  const section = byId("irregular");
  section.hidden = !solids.length;
  section.querySelector("h2")?.append(html("small", {}, counted(solids.length, "solid")));
  section.querySelector("ul")?.append(...solids.map((solid) => solidCard(solid, findingOf(solid))));
  if (solids.length) byId("contents").append(jumpTo(section, `Irregular: ${solids.length}`));
  byId("about-settle").hidden = ATLAS.solids.every(({ irregular }) => irregular);
  byId("only-regular").hidden = !solids.length && !HAS_IRREGULAR_TILES;
  if (HAS_IRREGULAR_TILES) document.querySelector("#settled-never h2")?.append(" by regular polygons");
}

/** @returns {void} */
function setUpSummary() {
  listIrregular();
  /** @type {(solid: Solid) => Settled["rollsPlane"] | "untried"} */
  const answerOf = ({ witness, settled }) => (witness ? "yes" : (settled?.rollsPlane ?? "untried"));
  const asked = ATLAS.solids.filter(
    (solid) => !solid.irregular && (solid.settled || !solid.irregularWitness),
  );
  /** @type {Record<ReturnType<answerOf>, (solids: Solid[]) => HTMLElement[]>} */
  const lists = {
    yes: (solids) => solids.map((solid) => solidCard(solid, ...witnessOf(solid))),
    open: (solids) => solids.map((solid) => solidCard(solid, solid.settled?.reason ?? "")),
    never: groupedByReason,
    untried: (solids) => solids.map((solid) => solidCard(solid)),
  };
  for (const answer of /** @type {ReturnType<answerOf>[]} */ (Object.keys(lists))) {
    const solids = asked.filter((solid) => answerOf(solid) === answer);
    const section = byId(`settled-${answer}`);
    section.hidden = !solids.length;
    if (answer !== "untried") section.querySelector("h2")?.prepend(settledMark(answer));
    section.querySelector("h2")?.append(html("small", {}, counted(solids.length, "solid")));
    section.querySelector("ul")?.append(...lists[answer](solids));
    if (solids.length) byId("contents").append(jumpTo(section, `${section.dataset.short}: ${solids.length}`));
  }
  byId("contents").append(jumpTo(byId("charts"), "Figures"));
  for (const { file, title } of ATLAS.figures) {
    byId("figures").append(html("a", { href: file }, html("img", { src: file, alt: title })));
  }
}
