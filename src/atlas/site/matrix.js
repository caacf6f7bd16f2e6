// The matrix with its filters, whose state lives in the address so that it can be linked.
/* global ATLAS, byId, html, legend */
/* exported showMatrix, setUpFilters */

const filters = /** @type {HTMLFormElement} */ (byId("filters"));
const verdictColours = new Map(ATLAS.verdicts.map(([colour, verdict]) => [verdict, colour]));

/**
 * Spells out powers, so that 3^2.4, 3².4 and 3.3.4 find the same.
 * @param {string} text
 * @returns {string}
 */
function searchable(text) {
  return text
    .toLowerCase()
    .replace(/[²³⁴⁶]/g, (power) => `^${power.normalize("NFKC")}`)
    .replace(/(\d)[x×*·](?=\d)/g, "$1.")
    .replace(/(\d+)\^([1-6])/g, (_, size, power) => Array(Number(power)).fill(size).join("."))
    .replace(/[_()]/g, " ");
}

/** @returns {void} */
function setUpFilters() {
  /** @type {(name: string, options: [string | number, string][]) => void} */
  const fill = (name, options) =>
    filters[name].append(
      ...[["", "any"], ...options].map(([value, text]) => html("option", { value }, String(text))),
    );
  fill(
    "k",
    [...new Set(ATLAS.tilings.map((tiling) => tiling.k))].map((k) => [k, String(k)]),
  );
  fill(
    "property",
    ATLAS.properties.map((name) => [name, name]),
  );
  const boxes = legend(ATLAS.verdicts).map((key, i) =>
    html("label", {}, html("input", { type: "checkbox", name: "class", value: ATLAS.verdicts[i][1] }), key),
  );
  byId("verdicts").append(...boxes.reverse());

  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.addEventListener("reset", () => location.replace("#"));
  filters.addEventListener("input", () => {
    const chosen = [...new FormData(filters)]
      .filter(([, value]) => value)
      .map(([name, value]) => [name, String(value)]);
    location.replace(`#?${new URLSearchParams(chosen)}`);
  });
}

/**
 * @param {URLSearchParams} query
 * @returns {(solid: number, tiling: TilingEntry) => boolean}
 */
function matcher(query) {
  const words = searchable(query.get("q") ?? "")
    .split(/[\s;]+/)
    .filter(Boolean);
  const verdicts = query.getAll("class");
  const k = Number(query.get("k"));
  const faces = Number(query.get("faces"));
  const property = ATLAS.properties.find((name) => name === query.get("property"));
  const solids = ATLAS.solids.map((solid) => searchable(` ${solid.id} ${solid.name} `));
  const tilings = new Map(
    ATLAS.tilings.map((tiling) => [
      tiling,
      searchable(` ${tiling.id} ${tiling.plain} `).replaceAll(";", " "),
    ]),
  );
  // A word that is some entry's whole word must match whole, so that j1 does not find j10.
  const everything = [...solids, ...tilings.values()].join("");
  const patterns = words.map((word) =>
    /\d/.test(word) && everything.includes(` ${word} `) ? ` ${word} ` : word,
  );
  return (solid, tiling) =>
    (!verdicts.length || verdicts.includes(tiling.entries[solid].verdict)) &&
    (!k || tiling.k === k) &&
    (!faces || ATLAS.solids[solid].faces.length <= faces) &&
    (!property || (tiling.entries[solid].properties ?? []).includes(property)) &&
    patterns.every((pattern) => solids[solid].includes(pattern) || tilings.get(tiling)?.includes(pattern));
}

/**
 * Shows the rows and columns that have a matching pair.
 * @param {URLSearchParams} query
 * @returns {void}
 */
function showMatrix(query) {
  for (const control of /** @type {HTMLInputElement[]} */ ([...filters.elements])) {
    if (control.type === "checkbox") control.checked = query.getAll("class").includes(control.value);
    else if (control.name && control !== document.activeElement)
      control.value = query.get(control.name) ?? "";
  }
  const matches = matcher(query);
  const tilings = ATLAS.tilings.filter((tiling) => ATLAS.solids.some((_, solid) => matches(solid, tiling)));
  const rows = ATLAS.solids.flatMap((solid, i) => {
    if (!tilings.some((tiling) => matches(i, tiling))) return [];
    const cells = tilings.map((tiling) => {
      const { verdict } = tiling.entries[i];
      const colour = verdictColours.get(verdict);
      const title = `${solid.name} on ${tiling.name}: ${verdict}`;
      const link = { href: `#${solid.id}/${tiling.id}`, title, style: `background:${colour}` };
      return matches(i, tiling) ? html("td", {}, html("a", link)) : html("td");
    });
    return [html("tr", {}, html("th", { scope: "row", title: solid.name }, solid.id), ...cells)];
  });
  const heads = tilings.map(({ id, name }) =>
    html("th", { scope: "col", title: name }, html("span", {}, `${id} ${name}`)),
  );
  byId("matrix").replaceChildren(
    html("thead", {}, html("tr", {}, html("td"), ...heads)),
    html("tbody", {}, ...rows),
  );
  const count = byId("matrix").querySelectorAll("a").length;
  byId("count").textContent = count
    ? `${count.toLocaleString("en")} ${count === 1 ? "pair" : "pairs"}. Click one to roll it.`
    : "No pair matches.";
}
