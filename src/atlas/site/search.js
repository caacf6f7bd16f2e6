// A search is a list, each item of which names solids, tilings, or both in either order. Every way to cut an
// item in two is tried, and whole names win over parts of names. The summary's search is for solids alone.
/* global ATLAS, NameIndex, html */
/* exported search, searchSolids, searchNotes, shortId, matchedSynonyms */

/**
 * What some words find. No words find every entry.
 * @template Entry
 * @typedef {{entries: Entry[], words: string[], isWhole: boolean}} Match
 */

/** @typedef {{solids: Match<Solid>, tilings: Match<TilingEntry>}} Reading */

/**
 * @typedef {object} Found
 * @property {Solid[]} solids
 * @property {TilingEntry[]} tilings
 * @property {Reading[]} readings One for each item that finds something.
 * @property {string[]} unknown The other items.
 */

/** The heading of a group of columns, as in k = 2, or of several, as in k = 2, 3. */
const K_HEADING = /\bk\s*=\s*\d+(,\s*\d+(?=,|\s*$))*/gi;
/** A comma that no bracket encloses. */
const LIST_COMMA = /,(?![^([{]*[)\]}])/;
/** Three or more bare numbers, as in 3,4,6,4. They are a vertex, and no list. */
const VERTEX_WITH_COMMAS = /(?<![^\s,;v])\d+(?:,\s*\d+){2,}(?![^\s,;])/gi;

/**
 * An id that fits a column's head.
 * @type {(tiling: TilingEntry) => string}
 */
function shortId({ id }) {
  return id.replace(/([-_][0-9a-f]{4})[0-9a-f]{12}/, "$1…");
}

const SOLID_NAMES = new NameIndex(ATLAS.solids, ({ label, family }) => [label, family], { byRuns: false });
const TILING_NAMES = new NameIndex(
  ATLAS.tilings,
  (tiling) => [tiling.label, shortId(tiling), ...(tiling.family ? [tiling.family] : [])],
  { byRuns: true },
);

/**
 * @template {{id: string, names: Names}} Entry
 * @param {NameIndex<Entry>} index
 * @param {string[]} words
 * @param {boolean} loosely
 * @param {(entry: Entry) => boolean} isOffered A whole name ends the search only if the filters leave its entry.
 * @returns {Match<Entry>}
 */
function lookUp(index, words, loosely, isOffered = () => true) {
  if (!words.length) return { entries: index.entries, words, isWhole: true };
  const named = loosely ? [] : index.named(words.join(" "));
  if (named.some(isOffered)) return { entries: named, words, isWhole: true };
  return { entries: [...named, ...index.containing(words)], words, isWhole: false };
}

/**
 * The ways to cut the words into a solid's and a tiling's, those that leave them together first.
 * @type {(words: string[]) => [string[], string[]][]}
 */
function cutsOf(words) {
  const on = words.indexOf("on");
  if (on >= 0) return [[words.slice(0, on), words.slice(on + 1)]];
  /** @type {[string[], string[]][]} */
  const cuts = [];
  for (let length = words.length; length > 0; length--) {
    const head = words.slice(0, length);
    const tail = words.slice(length);
    cuts.push([head, tail], [tail, head]);
  }
  return cuts;
}

/** @type {(text: string) => string[]} */
function itemsOf(text) {
  const list = text.replace(VERTEX_WITH_COMMAS, (vertex) => vertex.replace(/,\s*/g, ".")).split(LIST_COMMA);
  return list.map((item) => item.trim()).filter(Boolean);
}

/** @type {(reading: Reading) => number} */
function partsIn({ solids, tilings }) {
  return Number(!solids.isWhole) + Number(!tilings.isWhole);
}

/** @type {(words: string[], loosely: boolean, hasK: (tiling: TilingEntry) => boolean) => Reading | undefined} */
function readingOf(words, loosely, hasK) {
  const readings = [];
  for (const [solidWords, tilingWords] of cutsOf(words)) {
    const solids = lookUp(SOLID_NAMES, solidWords, loosely);
    if (!solids.entries.length) continue;
    const tilings = lookUp(TILING_NAMES, tilingWords, loosely, hasK);
    if (!tilings.entries.length) continue;
    readings.push({ solids, tilings });
    if (solids.isWhole && tilings.isWhole) break;
  }
  return readings.sort((a, b) => partsIn(a) - partsIn(b))[0];
}

/**
 * The entries that any item names, or all if none speaks of their kind.
 * @type {<Entry>(all: Entry[], matches: Match<Entry>[]) => Entry[]}
 */
function united(all, matches) {
  const named = new Set(matches.flatMap(({ entries, words }) => (words.length ? entries : [])));
  return named.size ? all.filter((entry) => named.has(entry)) : all;
}

/**
 * What the items of a list find together.
 * @type {(text: string, read: (words: string[]) => Reading | undefined) => Found}
 */
function findAll(text, read) {
  const items = itemsOf(text);
  const each = items.map((item) => read(item.toLowerCase().match(/[^\s/]+/g) ?? []));
  const readings = each.filter((reading) => reading !== undefined);
  const unknown = items.filter((_, i) => !each[i]);
  if (unknown.length && !readings.length) return { solids: [], tilings: [], readings, unknown };
  const solids = united(
    ATLAS.solids,
    readings.map(({ solids }) => solids),
  );
  const tilings = united(
    ATLAS.tilings,
    readings.map(({ tilings }) => tilings),
  );
  return { solids, tilings, readings, unknown };
}

/**
 * @param {string} text
 * @param {boolean} loosely Take even a whole name as a part of names.
 * @param {number} [k] Of the tilings. The text may ask for some too.
 * @returns {Found}
 */
function search(text, loosely, k) {
  const asked = text.match(K_HEADING)?.join().match(/\d+/g)?.map(Number);
  /** @type {(tiling: TilingEntry) => boolean} */
  const hasK = (tiling) => (!k || tiling.k === k) && (!asked || asked.includes(tiling.k));
  const found = findAll(text.replace(K_HEADING, " "), (words) => readingOf(words, loosely, hasK));
  return { ...found, tilings: found.tilings.filter(hasK) };
}

/** @type {(text: string, loosely: boolean) => Found} */
function searchSolids(text, loosely) {
  return findAll(text, (words) => {
    const solids = lookUp(SOLID_NAMES, words, loosely);
    return solids.entries.length ? { solids, tilings: lookUp(TILING_NAMES, [], loosely) } : undefined;
  });
}

/**
 * Says which items found nothing and which were cut in two, and offers the wider search if that finds more.
 * @param {Found} found
 * @param {Found} wider What the same text finds as a part of names.
 * @param {string} sought What the search is for.
 * @param {string} address The address of the search.
 * @returns {(Node | string)[]}
 */
function searchNotes(found, wider, sought, address) {
  /** @type {(Node | string)[]} */
  const notes = found.unknown.map((item) => ` This atlas has no ${sought} called “${item}”.`);
  for (const { solids, tilings } of found.readings) {
    if (solids.words.length && tilings.words.length)
      notes.push(
        ` Read as the solid “${solids.words.join(" ")}” on the tiling “${tilings.words.join(" ")}”.`,
      );
  }
  if (wider.solids.length > found.solids.length || wider.tilings.length > found.tilings.length)
    notes.push(" ", html("a", { href: `${address}&match=part` }, "Show the names that contain these words"));
  return notes;
}

/**
 * For each entry found by a part of a name, the names that matched where its label does not.
 * @type {(found: Found) => Map<Solid | TilingEntry, string[]>}
 */
function matchedSynonyms({ readings }) {
  const synonyms = new Map();
  for (const { solids, tilings } of readings) {
    for (const solid of solids.isWhole ? [] : solids.entries)
      synonyms.set(solid, SOLID_NAMES.synonymsWith(solid, solids.words));
    for (const tiling of tilings.isWhole ? [] : tilings.entries)
      synonyms.set(tiling, TILING_NAMES.synonymsWith(tiling, tilings.words));
  }
  return synonyms;
}
