// Names as people type them. The program lists each entry's names; here their spellings are made equal,
// by the rules of crates/core/src/catalog/names.rs.
/* exported NameIndex, vertexTypes */

/**
 * In lower case, with ³ as ^3 and ₁ as _1.
 * @type {(text: string) => string}
 */
function flattened(text) {
  return text
    .toLowerCase()
    .replace(/[⁰¹²³⁴-⁹]/g, (power) => `^${power.normalize("NFKC")}.`)
    .replace(/[₀-₉]/g, (subscript) => `_${subscript.normalize("NFKC")}`)
    .replace(/[{}$]/g, "");
}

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
 * The least reading of a cycle, from any corner and either way round.
 * @type {(cycle: number[]) => number[]}
 */
function leastReading(cycle) {
  const readings = [cycle, [...cycle].reverse()].flatMap((way) =>
    way.map((_, first) => [...way.slice(first), ...way.slice(0, first)]),
  );
  /** @type {(a: number[], b: number[]) => number} */
  const compare = (a, b) => a.map((size, i) => size - b[i]).find(Boolean) ?? 0;
  return readings.sort(compare)[0];
}

/**
 * Reads 3²·4·3·4, 3^2x4x3x4 or (3^6;3^3*4^2)_1: the polygons round each kind of vertex, and any subscript.
 * @type {(text: string) => {types: number[][], subscript: string} | null}
 */
function vertexTypes(text) {
  // The thesis puts a running number before its 3-isogonal names, as in 07-3^6;….
  const name = flattened(text).replace(/^\s*\d+\s*-/, "");
  const [, list, subscript] = name.match(/^(.*)[)\]_]\s*0*(\d+)\s*$/) ?? ["", name, ""];
  const types = [];
  for (const vertex of list.split(";")) {
    const cycle = [];
    for (const factor of vertex.split(/[\s.x×*·⋅•,()[\]]+/).filter(Boolean)) {
      const [, size, power = 1] = factor.match(/^(\d+)(?:\^([1-6]))?$/) ?? [];
      if (!size) return null;
      cycle.push(...Array(Number(power)).fill(Number(size)));
    }
    if (cycle.length < 3 || cycle.length > 6) return null;
    types.push(leastReading(cycle));
  }
  return { types, subscript };
}

/**
 * The key of V3.4.3.4 or [3,4,3,4], which name the dual of what has that vertex.
 * @type {(name: string) => string | null}
 */
function dualKey(name) {
  const types = /^\s*(v|\[.*\]\s*$)/i.test(name) ? vertexTypes(name.replace(/v/i, ""))?.types : null;
  return types?.length === 1 ? `v${types[0].join(".")}` : null;
}

/**
 * What all spellings of a name share. The second key, if there is one, leaves out the subscript.
 * @type {(name: string) => string[]}
 */
function keysOf(name) {
  const dual = dualKey(name);
  if (dual) return [dual];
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

/**
 * What a name must contain to match a word.
 * @type {(word: string) => string[]}
 */
function partsOf(word) {
  const dual = dualKey(word);
  if (dual) return [dual];
  return vertexTypes(word)?.types.map((cycle) => cycle.join(".")) ?? [lettersOf(word)];
}

/**
 * Finds the solids, or the tilings, by their names.
 * @template {{id: string, names: Names}} Entry
 */
class NameIndex {
  /**
   * @param {Entry[]} entries
   * @param {(entry: Entry) => string[]} shown What else the site calls an entry.
   */
  constructor(entries, shown) {
    this.entries = entries;
    this.shown = shown;
    /** @type {Map<string, Set<Entry>>} */
    this.byKey = new Map();
    /** @type {Map<Entry, string>} All its names, for finding a part of one. */
    this.texts = new Map();
    for (const entry of entries) {
      const names = [...entry.names.all, ...shown(entry)];
      const keys = names.flatMap(keysOf);
      for (const key of keys) this.byKey.set(key, (this.byKey.get(key) ?? new Set()).add(entry));
      this.texts.set(entry, [...keys, ...[entry.id, ...names].map(lettersOf)].join("|"));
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
   * The entries that have each word somewhere in their names.
   * @type {(words: string[]) => Entry[]}
   */
  containing(words) {
    let found = this.entries;
    for (const word of words.flatMap((word) => word.split(";"))) {
      if (!found.length) break;
      // An id is taken whole, so that j1 does not find J10.
      const named = /\d/.test(word) && !vertexTypes(word) ? this.named(word) : [];
      const parts = partsOf(word);
      /** @type {(entry: Entry) => boolean} */
      const hasParts = (entry) => parts.every((part) => this.texts.get(entry)?.includes(part));
      found = found.filter((entry) => (named.length ? named.includes(entry) : hasParts(entry)));
    }
    return found;
  }

  /**
   * The other names of an entry that have those of the words which the site's own names for it lack.
   * @type {(entry: Entry, words: string[]) => string[]}
   */
  synonymsWith(entry, words) {
    /** @type {(name: string, part: string) => boolean} */
    const has = (name, part) => [...keysOf(name), lettersOf(name)].some((text) => text.includes(part));
    const own = [entry.id, ...this.shown(entry)];
    /** @type {string[]} */
    const synonyms = [];
    for (const part of words.flatMap(partsOf)) {
      if ([...own, ...synonyms].some((name) => has(name, part))) continue;
      const synonym = entry.names.all.find((name) => has(name, part));
      if (synonym) synonyms.push(synonym);
    }
    return synonyms;
  }
}
