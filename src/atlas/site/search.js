// A search names solids, tilings, or both in either order. Every way to cut it in two is tried, and
// whole names win over parts of names.
/* global ATLAS, NameIndex */
/* exported search, shortId, matchedSynonyms */

/**
 * @typedef {object} Found
 * @property {Solid[]} solids
 * @property {TilingEntry[]} tilings
 * @property {string[]} [solidWords] The words that were taken as parts of the solids' names.
 * @property {string[]} [tilingWords] The same for the tilings.
 */

/** The heading of a group of columns. */
const K_HEADING = /\bk\s*=\s*(\d+)/i;

/**
 * An id that fits a column's head.
 * @type {(tiling: TilingEntry) => string}
 */
function shortId({ id }) {
  return id.replace(/([-_][0-9a-f]{4})[0-9a-f]{12}/, "$1…");
}

const SOLID_NAMES = new NameIndex(ATLAS.solids, ({ label, family }) => [label, family]);
const TILING_NAMES = new NameIndex(ATLAS.tilings, (tiling) => [
  tiling.label,
  shortId(tiling),
  `${shortId(tiling)} ${tiling.label}`,
  ...(tiling.family ? [tiling.family] : []),
]);

/**
 * @template {{id: string, names: Names}} Entry
 * @param {NameIndex<Entry>} index
 * @param {string[]} words
 * @param {boolean} loosely
 * @returns {{entries: Entry[], whole: boolean}}
 */
function lookUp(index, words, loosely) {
  if (!words.length) return { entries: index.entries, whole: true };
  const named = loosely ? [] : index.named(words.join(" "));
  return named.length ? { entries: named, whole: true } : { entries: index.containing(words), whole: false };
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

/**
 * @param {string} text
 * @param {boolean} loosely Take even a whole name as a part of names.
 * @returns {Found}
 */
function searchNames(text, loosely) {
  const words = text
    .toLowerCase()
    .split(/[\s/]+/)
    .filter(Boolean);
  if (!words.length) return { solids: ATLAS.solids, tilings: ATLAS.tilings };
  const readings = [];
  for (const [solidWords, tilingWords] of cutsOf(words)) {
    const solids = lookUp(SOLID_NAMES, solidWords, loosely);
    const tilings = lookUp(TILING_NAMES, tilingWords, loosely);
    if (!solids.entries.length || !tilings.entries.length) continue;
    const parts = Number(!solids.whole) + Number(!tilings.whole);
    readings.push({
      solids: solids.entries,
      tilings: tilings.entries,
      solidWords: solids.whole ? [] : solidWords,
      tilingWords: tilings.whole ? [] : tilingWords,
      parts,
    });
    if (!parts) break;
  }
  return readings.sort((a, b) => a.parts - b.parts)[0] ?? { solids: [], tilings: [] };
}

/**
 * Finds by names, and keeps the tilings with the k that the text asks for, if it does.
 * @type {(text: string, loosely: boolean) => Found}
 */
function search(text, loosely) {
  const [, k] = text.match(K_HEADING) ?? [];
  const found = searchNames(text.replace(K_HEADING, " "), loosely);
  return k ? { ...found, tilings: found.tilings.filter((tiling) => tiling.k === Number(k)) } : found;
}

/**
 * For each entry found, the names that matched where its label does not.
 * @type {(found: Found) => Map<Solid | TilingEntry, string[]>}
 */
function matchedSynonyms({ solids, tilings, solidWords = [], tilingWords = [] }) {
  const synonyms = new Map();
  for (const solid of solids) synonyms.set(solid, SOLID_NAMES.synonymsWith(solid, solidWords));
  for (const tiling of tilings) synonyms.set(tiling, TILING_NAMES.synonymsWith(tiling, tilingWords));
  return synonyms;
}
