// The literature's notations for the polygons round a vertex, by the rules of
// crates/core/src/catalog/names/notation.rs.
/* exported flattened, vertexTypes, dualType, runOf, hasRun */

/**
 * Polygons that follow each other round a vertex. A written power is exact: 6² is no part of 6³.
 * @typedef {{sizes: number[], opensWithPower: boolean, closesWithPower: boolean}} Run
 */

/** @type {Record<string, (p: number, q: number) => string>} The vertex of {p,q} after each of Coxeter's prefixes. */
const SCHLAFLI = {
  "": (p, q) => `${p}^${q}`,
  t: (p, q) => `${q}.${2 * p}^2`,
  r: (p, q) => `${p}.${q}.${p}.${q}`,
  rr: (p, q) => `${p}.4.${q}.4`,
  tr: (p, q) => `4.${2 * p}.${2 * q}`,
  sr: (p, q) => `3^2.${p}.3.${q}`,
};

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
 * Writes t{4,4} and (3.6)² out as lists of polygons, and takes off any subscript.
 * @type {(text: string) => {list: string, subscript: string}}
 */
function writtenOut(text) {
  const plain = text.toLowerCase().replace(/[\s$]/g, "");
  const [, prefix, p, q] = plain.match(/^(|t|r|rr|tr|sr)\{(\d\d?),(\d\d?)\}$/) ?? [];
  if (p) return { list: SCHLAFLI[prefix](Number(p), Number(q)), subscript: "" };
  const name = flattened(text)
    .replace(/\(([^();]*)\)\^([1-6])(?!\d)/g, (_, group, power) => `.${group}.`.repeat(power))
    // The thesis puts a running number before its 3-isogonal names, as in 07-3^6;….
    .replace(/^\s*\d+\s*-/, "");
  const [, list, subscript] = name.match(/^(.*)[)\]_]\s*0*(\d+)\s*$/) ?? ["", name, ""];
  return { list, subscript };
}

/**
 * Reads a vertex or a part of one, such as 3².4.
 * @type {(text: string) => Run | null}
 */
function runOf(text) {
  const { list } = writtenOut(text);
  const factors = list.split(/[\s.x×*·⋅•,()[\]]+/).filter(Boolean);
  const sizes = [];
  for (const factor of factors) {
    const [, size, power = 1] = factor.match(/^(\d+)(?:\^([1-6]))?$/) ?? [];
    if (!size) return null;
    sizes.push(...Array(Number(power)).fill(Number(size)));
  }
  if (!sizes.length) return null;
  const powers = factors.map((factor) => factor.includes("^"));
  return { sizes, opensWithPower: powers[0], closesWithPower: powers[powers.length - 1] };
}

/**
 * A cycle from each corner, and both ways round.
 * @type {(cycle: number[]) => number[][]}
 */
function readingsOf(cycle) {
  return [cycle, [...cycle].reverse()].flatMap((way) =>
    way.map((_, first) => [...way.slice(first), ...way.slice(0, first)]),
  );
}

/** @type {(cycle: number[], run: Run) => boolean} */
function hasRun(cycle, { sizes, opensWithPower, closesWithPower }) {
  return readingsOf(cycle).some((reading) => {
    const rest = reading.slice(sizes.length);
    const goesOn =
      (opensWithPower && rest.at(-1) === sizes[0]) || (closesWithPower && rest[0] === sizes.at(-1));
    return !goesOn && sizes.every((size, i) => size === reading[i]);
  });
}

/**
 * Reads 3²·4·3·4, {4,4} or (3^6;3^3*4^2)_1: the least reading of each kind of vertex, and any subscript.
 * @type {(text: string) => {types: number[][], subscript: string} | null}
 */
function vertexTypes(text) {
  /** @type {(a: number[], b: number[]) => number} */
  const compare = (a, b) => a.map((size, i) => size - b[i]).find(Boolean) ?? 0;
  const { list, subscript } = writtenOut(text);
  const cycles = list.split(";").map((vertex) => runOf(vertex)?.sizes ?? []);
  if (cycles.some(({ length }) => length < 3 || length > 6)) return null;
  return { types: cycles.map((cycle) => readingsOf(cycle).sort(compare)[0]), subscript };
}

/**
 * The vertex of which V3.4.3.4 or [3,4,3,4] names the dual.
 * @type {(name: string) => number[] | null}
 */
function dualType(name) {
  const types = /^\s*(v|\[.*\]\s*$)/i.test(name) ? vertexTypes(name.replace(/v/i, ""))?.types : null;
  return types?.length === 1 ? types[0] : null;
}
