// The first page: the matrix with its filters.
/* global ATLAS, Filters, Grid, PROPERTY_WORDS, SETTLED_WORDS, byId, capitalised, counted, jumpTo, legendKey,
   matchedSynonyms, search, searchNotes, setUpClasses, settledMark */
/* exported MatrixPage */

class MatrixPage {
  filters = new Filters(/** @type {HTMLFormElement} */ (byId("filters")), "#", (query) => this.draw(query));
  grid = new Grid();

  constructor() {
    setUpClasses();
    byId("jump").append(jumpTo(byId("count"), "Jump to the matrix ↓"));
    const { form } = this.filters;
    const ks = new Set(ATLAS.tilings.map(({ k }) => String(k)));
    form.k.append(...[...ks].map((k) => new Option(k)));
    form.property.append(...ATLAS.properties.map((name) => new Option(name)));
  }

  /** @type {(query: URLSearchParams) => void} */
  draw(query) {
    byId("home").setAttribute("href", this.filters.address());
    const verdicts = query.getAll("class");
    const faces = Number(query.get("faces")) || Infinity;
    const property = query.get("property");
    /** @type {(entry: PairEntry) => boolean} */
    const matches = ({ verdict, properties = [] }) =>
      (!verdicts.length || verdicts.includes(verdict)) && (!property || properties.includes(property));

    const text = query.get("q") ?? "";
    const k = Number(query.get("k"));
    const found = search(text, query.has("match"), k);
    const places = found.solids
      .filter((solid) => solid.faces.length <= faces)
      .map((solid) => ATLAS.solids.indexOf(solid));
    const tilings = found.tilings.filter((tiling) => places.some((place) => matches(tiling.entries[place])));
    const solids = places
      .filter((place) => tilings.some(({ entries }) => matches(entries[place])))
      .map((place) => ATLAS.solids[place]);
    this.grid.fill(solids, tilings, matches, matchedSynonyms(found));

    byId("results").hidden = !solids.length;
    byId("count").replaceChildren(
      solids.length
        ? `${counted(this.grid.places.size, "pair")} of ${counted(solids.length, "solid")} and ${counted(tilings.length, "tiling")}.`
        : "No pair matches.",
      property ? ` ${capitalised(property)}: ${PROPERTY_WORDS[property]}.` : "",
      ...searchNotes(found, search(text, true, k), "solid or tiling", `#?${query}`),
    );
    const answers = /** @type {Settled["rollsPlane"][]} */ (Object.keys(SETTLED_WORDS));
    byId("marks").replaceChildren(
      ...answers
        .filter((answer) => solids.some(({ settled }) => settled?.rollsPlane === answer))
        .map((answer) => legendKey(settledMark(answer), SETTLED_WORDS[answer].meaning)),
    );
  }
}
