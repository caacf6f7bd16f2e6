// What the site's terms mean, in the words of a visitor who has not read the manual.
/* global ATLAS, TILINGS */
/* exported CLASS_WORDS, VERDICT_WORDS, AREA_WORDS, STABILITY_WORDS, FACE_WORDS, FACT_WORDS, PROPERTY_WORDS,
   SETTLED_WORDS, OF_SETTLED_TILINGS, capitalised, counted, listed, polygonName, tileName, HAS_IRREGULAR_TILES */

/** What a face must share with a tile. */
const LIKENESS = ATLAS.fitsBySides ? "number of sides" : "shape";
/** Whether the answers of `settle`, which are about regular tiles, could be taken for more. */
const HAS_IRREGULAR_TILES =
  ATLAS.tilings.some(({ family }) => family) ||
  ATLAS.solids.some((solid) => !solid.irregular && solid.irregularWitness);
const OF_SETTLED_TILINGS = HAS_IRREGULAR_TILES ? " by regular polygons" : "";

/** @type {Record<Class, string>} */
const CLASS_WORDS = {
  plane: "It reaches every tile.",
  quasi: "It reaches every tile that it has a face for.",
  hollow: "It goes all ways, but misses tiles that it fits.",
  band: "It goes on for ever, but only along a strip.",
  bounded: "It is trapped on finitely many tiles.",
  incompatible: `No face has the ${LIKENESS} of any tile.`,
};

/** @type {Record<Verdict, string>} */
const VERDICT_WORDS = {
  "stable plane": "It reaches every tile, however it starts.",
  "unstable plane": "It can reach every tile, but not from every start.",
  "stable quasi": "It reaches every tile that it has a face for, however it starts.",
  "unstable quasi": "It can reach every tile that it has a face for, but not from every start.",
  hollow: "At best it goes on in all directions, but misses tiles that it has a face for.",
  band: "At best it goes on for ever along a strip.",
  bounded: "However it starts, it is trapped on finitely many tiles.",
  incompatible: `No face of the solid has the ${LIKENESS} of a tile, so it cannot be put down.`,
};

/** @type {Partial<Record<Meaning, string>>} */
const AREA_WORDS = {
  reached: "reached",
  faceComplete: "reached with every face that fits",
  orientationComplete: "reached with every face that fits, turned every way",
  notReached: "not reached",
  incompatible: "no face fits",
};

/** @type {Partial<Record<Meaning, string>>} */
const STABILITY_WORDS = { stable: "stable", unstable: "unstable", incompatible: "no face fits" };

/** @type {Partial<Record<Meaning, string>>} */
const FACE_WORDS = { faceDown: "down now", usedFace: "can land", unusedFace: "never lands" };

/** @type {Record<string, string>} For each label of the program's facts. */
const FACT_WORDS = {
  size: "The smallest at which the pair has its class. A roll keeps the solid’s size.",
  "near miss": "How far their corners are apart, as a share of the longest side.",
  start: "A tile of the period, the face on it, and that face’s side on the tile’s side 0.",
  reaches: "The tiles that some sequence of rolls leads to.",
  width: "Of the narrowest straight strip that holds the band.",
  covers: "By area, and not by the number of tiles.",
  holes: "The sizes of the connected patches that it misses.",
  "wallpaper group": "Which of the 17 kinds of symmetry the pattern has.",
  "symmetry basis": "The shifts, in periods, after which it can stand just as it started.",
  "unused faces": "The faces that never land.",
  components: "Sets of starts that rolling joins, up to shifts by periods.",
  "stable tiles": "Tiles on which every start has the best class and reaches the same tiles.",
  "face-complete": "Tiles on which every face of that shape can land.",
  "orientation-complete": "The same, with the face turned every way.",
  "face-static": "Each tile is reached with only one face, turned one way.",
  perfect: "From some start of the best class, every face lands.",
};

/** @type {Record<string, string>} */
const PROPERTY_WORDS = {
  "face-complete": "from some start, each tile reached can take every face of its shape",
  "orientation-complete":
    "from some start, each tile reached can take every face of its shape, turned every way",
  "face-static": "each tile is reached with only one face, turned one way",
  perfect: "from some start of the best class, every face lands",
  "with stable tiles": "on some tile, every start has the best class and reaches the same tiles",
};

/**
 * For each answer, also the question that its explanation answers, and what the picture there shows.
 * @type {Record<Settled["rollsPlane"], Record<"mark" | "reply" | "meaning" | "question" | "shows", string>>}
 */
const SETTLED_WORDS = {
  yes: {
    mark: "✓",
    reply: "Yes.",
    meaning: `reaches every tile of some tiling${OF_SETTLED_TILINGS}`,
    question: "How?",
    shows: "a tiling on which it reaches every tile",
  },
  never: {
    mark: "×",
    reply: "No.",
    meaning: `proved never to reach every tile of a periodic tiling${OF_SETTLED_TILINGS}`,
    question: "Why not?",
    shows: "what stops it",
  },
  open: {
    mark: "?",
    reply: "Not known.",
    meaning: "not known whether it can",
    question: "What was searched?",
    shows: "what is left open",
  },
};

/** @type {Record<number, string>} */
const POLYGONS = { 3: "triangle", 4: "square", 5: "pentagon", 6: "hexagon", 8: "octagon", 12: "dodecagon" };

/** @type {(sides: number, isIrregular?: boolean) => string} */
function polygonName(sides, isIrregular = false) {
  return isIrregular && sides === 4 ? "quadrilateral" : (POLYGONS[sides] ?? `${sides}-gon`);
}

/** @type {(tiling: Tiling, cell: number) => string} */
function tileName(tiling, cell) {
  const isIrregular = [...ATLAS.tilings, ...ATLAS.witnesses].some(
    ({ id, family }) => family && TILINGS[id] === tiling,
  );
  return polygonName(tiling.cells[cell].length, isIrregular);
}

/** @type {(text: string) => string} */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @type {(count: number, noun: string) => string} */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {(items: string[]) => string} */
function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}
