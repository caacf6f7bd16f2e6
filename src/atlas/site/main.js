// The address decides the page: #solid/tiling, #summary, or the matrix with #?filters.
/* global ATLAS, TILINGS, PairView, byId, html, setUpFilters, showMatrix */

/** @type {PairView | null} */
let shownPair = null;

/**
 * @param {string | null} view
 * @param {string} trouble
 * @returns {void}
 */
function show(view, trouble = "") {
  for (const id of ["matrix-view", "summary-view", "pair-view"]) byId(id).hidden = id !== view;
  byId("trouble").hidden = !trouble;
  byId("trouble").textContent = trouble;
}

/** @returns {void} */
function route() {
  const address = location.hash.slice(1);
  shownPair = null;
  document.title = "rollatlas";
  if (address === "summary") return show("summary-view");
  if (address === "" || address.startsWith("?")) {
    byId("home").setAttribute("href", `#${address}`);
    showMatrix(new URLSearchParams(address));
    return show("matrix-view");
  }
  const [solidId, tilingId] = address.toLowerCase().split("/");
  const solid = ATLAS.solids.findIndex(({ id }) => id === solidId);
  if (solid < 0 || !ATLAS.tilings.some(({ id }) => id === tilingId))
    return show(null, `This atlas has no pair ${address}.`);
  if (tilingId in TILINGS) {
    shownPair = new PairView(solid, tilingId);
    show("pair-view");
    return window.scrollTo(0, 0);
  }
  const script = html("script", { src: `tilings/${tilingId}.js` });
  const fail = () => show(null, `The file tilings/${tilingId}.js is missing or damaged.`);
  script.addEventListener("load", () => (tilingId in TILINGS ? route() : fail()));
  script.addEventListener("error", fail);
  document.head.append(script);
}

/** @returns {void} */
function setUpSummary() {
  const shown = ATLAS.tilings.length;
  const all = ATLAS.allTilings.toLocaleString("en");
  const part = shown < ATLAS.allTilings ? `; the matrix has ${shown} tilings, chosen for their rollers` : "";
  byId("size").textContent = `${ATLAS.solids.length} solids × ${all} tilings${part}`;
  for (const [solid, id] of ATLAS.witnesses) {
    const tiling = ATLAS.tilings.find((tiling) => tiling.id === id);
    const text = `${solid} on ${id}`;
    byId("witnesses").append(
      html("li", {}, tiling ? html("a", { href: `#${solid}/${id}`, title: tiling.name }, text) : text),
    );
  }
  byId("figures").append(...ATLAS.figures.map(([src, alt]) => html("img", { src, alt, loading: "lazy" })));
}

setUpFilters();
setUpSummary();
byId("undo").addEventListener("click", () => shownPair?.press("u"));
byId("restart").addEventListener("click", () => shownPair?.press("r"));
document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey && shownPair?.press(event.key.toLowerCase()))
    event.preventDefault();
});
window.addEventListener("hashchange", route);
route();
