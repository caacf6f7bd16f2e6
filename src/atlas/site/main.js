// The address decides the page: #solid/tiling, #summary?q=names, #picture.svg, or the matrix with #?filters.
/* global ATLAS, MatrixPage, PairPage, SummaryPage, byId, counted, html, loadTiling, tilingOf */

/** The summary's pictures are pages of the site, because Back from another file would load the site afresh. */
const PICTURES = [
  ...ATLAS.figures.map(({ file }) => file),
  ...ATLAS.solids.map(({ settled }) => settled?.picture),
];

const matrixPage = new MatrixPage();
const pairPage = new PairPage();
/** @type {SummaryPage | undefined} Made when it is first visited, since it draws every solid. */
let summaryPage;
/** @type {Map<string, number>} How far down the page of each address was when the visitor left it. */
const scrolls = new Map();
let shownPage = "";

/** @type {(page: string) => void} */
function showPage(page) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== `${page}-view`;
  byId("home").ariaCurrent = page === "matrix" ? "page" : null;
  byId("to-summary").ariaCurrent = page === "summary" ? "page" : null;
  shownPage = page;
}

/**
 * Shows the page of an address, and returns what is wrong with the address, if anything.
 * @type {(address: string) => Promise<string>}
 */
async function visit(address) {
  const [path, ...rest] = address.slice(1).split("?");
  const query = new URLSearchParams(rest.join("?"));
  document.title = "rollatlas: where can a solid roll?";
  if (path === "") {
    showPage("matrix");
    return matrixPage.filters.show(query);
  }
  if (path === "summary") {
    summaryPage ??= new SummaryPage();
    showPage("summary");
    return summaryPage.filters.show(query);
  }
  if (PICTURES.includes(path)) {
    byId("picture-view").replaceChildren(html("img", { src: path, alt: "The picture at full size" }));
    showPage("picture");
    return "";
  }
  const [solidId, tilingId, beyond] = path.toLowerCase().split("/");
  const solid = ATLAS.solids.find(({ id }) => id === solidId);
  const found = solid && tilingOf(solid, tilingId);
  if (!solid || !found || beyond)
    throw new Error(`This atlas has no pair “${path}”. You can search for one below.`);
  const tiling = await loadTiling(tilingId);
  // The visitor may have gone on while the tiling loaded.
  if (location.hash !== address) return "";
  showPage("pair");
  return pairPage.show(solid, found.name, found.entry, tiling, query);
}

/** @type {(event?: HashChangeEvent) => Promise<void>} */
async function route(event) {
  const left = shownPage;
  const leftPair = pairPage.pair;
  if (event) scrolls.set(new URL(event.oldURL).hash, scrollY);
  const trouble = await visit(location.hash).catch(async (/** @type {Error} */ error) => {
    await visit("#");
    return error.message;
  });
  byId("trouble").hidden = !trouble;
  byId("trouble").textContent = trouble;
  if (trouble || pairPage.pair !== leftPair) return scrollTo(0, 0);
  if (shownPage === left) return;
  scrollTo(0, shownPage === "pair" ? 0 : (scrolls.get(location.hash) ?? 0));
  if (left === "pair" && shownPage === "matrix") matrixPage.grid.current?.focus({ preventScroll: true });
}

/** @returns {void} */
function showSize() {
  const shown = ATLAS.tilings.length;
  byId("size").textContent =
    `${counted(ATLAS.solids.length, "solid")} × ${counted(ATLAS.allTilings, "tiling")}`;
  byId("part").hidden = shown === ATLAS.allTilings;
  byId("part").textContent =
    `The matrix has ${shown} of this run’s ${counted(ATLAS.allTilings, "tiling")}, ` +
    "chosen because solids roll far on them. The summary takes all of them into account.";
}

/** @returns {void} */
function showRule() {
  byId("about-duals").hidden = !ATLAS.tilings.some(({ id }) => id.includes("_dual"));
  if (!ATLAS.fitsBySides) return;
  byId("rule").hidden = false;
  byId("exactly").hidden = true;
  byId("must").textContent = "have as many sides as";
}

document.addEventListener("keydown", (event) => {
  const isInList = event.target instanceof HTMLSelectElement;
  const isForList = isInList && event.key.startsWith("Arrow");
  if (shownPage !== "pair" || isForList || event.ctrlKey || event.metaKey || event.altKey) return;
  // Once the floor has been scrolled away, the keys are the browser's again.
  if (!pairPage.board.isInSight() || !pairPage.press(event.key.toLowerCase())) return;
  event.preventDefault();
  // The visitor has turned from the list to the board, so the next arrow key rolls.
  if (isInList) byId("rolling").focus({ preventScroll: true });
});
history.scrollRestoration = "manual";
addEventListener("hashchange", route);
showSize();
showRule();
route();
