// Names as people type them. The program lists each entry's names; here their spellings are made equal,
// by the rules of crates/core/src/catalog/names.
/* global dualType, flattened, hasRun, runOf, vertexTypes */
/* exported NameIndex */

/**
 * What a search can find inside a name. Vertex types are no text, or 3.6 would be a part of 3⁶.
 * @typedef {{name: string, text: string, cycles: number[][], isDigest: boolean}} Contents
 */

/**
 * Letters and digits only, but digits that stood apart stay apart: j1.5 is not J15.
 * @type {(text: string) => string}
 */
function lettersOf(text) {
  return flattened(text)
    .replaceAll("dipyramid", "bipyramid")
    .replace(/(\d)(?:[^\p{L}\d]|x)+(?=\d)/gu, "$1.")
    .replace(/(?<!\d)\.|\.(?!\d)|[^\p{L}\d.]/gu, "");
}

/**
 * What all spellings of a name share. The second key, if there is one, leaves out the subscript.
 * @type {(name: string) => string[]}
 */
function keysOf(name) {
  const dual = dualType(name);
  if (dual) return [`v${dual.join(".")}`];
  const vertices = vertexTypes(name);
  if (vertices) {
    const types = vertices.types.map((cycle) => cycle.join(".")).sort();
    const key = types.join(";");
    return vertices.subscript ? [`${key}_${vertices.subscript}`, key] : [key];
  }
  const key = lettersOf(name)
    .replace(/(tiling|tessellation|grid)$/, "")
    .replaceAll("kai", "")
    .replace(/(gon|sided)(?=(anti)?prism$)/, "gonal")
    .replace(/(?<!\d)0+(?=\d)/g, "");
  return [key];
}

/** @type {(name: string) => Contents} */
function contentsOf(name) {
  const dual = dualType(name);
  const cycles = dual ? [dual] : (vertexTypes(name)?.types ?? []);
  const texts = dual ? keysOf(name) : cycles.length ? [] : [...keysOf(name), lettersOf(name)];
  return { name, text: texts.join("|"), cycles, isDigest: /[0-9a-f]{16}/.test(name) };
}

/**
 * Finds the solids, or the tilings, by their names.
 * @template {{id: string, names: Names}} Entry
 */
class NameIndex {
  /**
   * @param {Entry[]} entries
   * @param {(entry: Entry) => string[]} shown What else the site calls an entry.
   * @param {{byRuns: boolean}} options Whether a part of a vertex, such as 6², finds an entry.
   */
  constructor(entries, shown, { byRuns }) {
    this.entries = entries;
    this.byRuns = byRuns;
    /** @type {Map<string, Set<Entry>>} */
    this.byKey = new Map();
    /** @type {Map<Entry, {displayed: Contents[], others: Contents[]}>} The names that the site shows, and the rest. */
    this.contents = new Map();
    for (const entry of entries) {
      const keys = [...entry.names.all, ...shown(entry)].flatMap(keysOf);
      for (const key of keys) this.byKey.set(key, (this.byKey.get(key) ?? new Set()).add(entry));
      const displayed = [entry.id, ...shown(entry)].map(contentsOf);
      this.contents.set(entry, { displayed, others: entry.names.all.map(contentsOf) });
    }
  }

  /**
   * The entries of which this is a whole name.
   * @type {(text: string) => Entry[]}
   */
  named(text) {
    const name = text.replace(/[\s_-]*(mirror|\(mirror\))\s*$/i, "");
    const [key] = keysOf(name);
    // The only tiling with its vertex types is also the first.
    const found = [...(this.byKey.get(key) ?? this.byKey.get(key.replace(/_1$/, "")) ?? [])];
    return name === text ? found : found.filter(({ names }) => names.withMirror);
  }

  /**
   * Whether a name has the word.
   * @type {(word: string) => (name: Contents) => boolean}
   */
  testFor(word) {
    const isDual = dualType(word);
    const letters = isDual ? keysOf(word)[0] : lettersOf(word);
    const run = this.byRuns && !isDual ? runOf(word) : null;
    // A short word, such as d10, is in some digest by chance.
    return ({ text, cycles, isDigest }) =>
      (text.includes(letters) && (!isDigest || letters.length > 4)) ||
      (run !== null && cycles.some((cycle) => hasRun(cycle, run)));
  }

  /**
   * The entries that have each word somewhere in their names.
   * @type {(words: string[]) => Entry[]}
   */
  containing(words) {
    let found = this.entries;
    for (const word of words.flatMap((word) => word.split(";"))) {
      if (!found.length) break;
      // An id is taken whole, so that j1 does not find J10.
      const named = /\d/.test(word) && !runOf(word) ? this.named(word) : [];
      const has = this.testFor(word);
      found = found.filter((entry) => {
        const { displayed = [], others = [] } = this.contents.get(entry) ?? {};
        return named.length ? named.includes(entry) : displayed.some(has) || others.some(has);
      });
    }
    return found;
  }

  /**
   * For each word that the displayed names of an entry lack, another name of the entry that has it.
   * @type {(entry: Entry, words: string[]) => string[]}
   */
  synonymsWith(entry, words) {
    const { displayed = [], others = [] } = this.contents.get(entry) ?? {};
    /** @type {Contents[]} */
    const synonyms = [];
    for (const word of words.flatMap((word) => word.split(";"))) {
      const has = this.testFor(word);
      const synonym = [...displayed, ...synonyms].some(has) ? null : others.find(has);
      if (synonym) synonyms.push(synonym);
    }
    return synonyms.map(({ name }) => name);
  }
}
