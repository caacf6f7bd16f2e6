// What the site's terms mean, in the words of a visitor who has not read the manual.
/* global ATLAS */
/* exported CLASS_WORDS, VERDICT_WORDS, AREA_WORDS, STABILITY_WORDS, FACE_WORDS, FACT_WORDS, PROPERTY_WORDS,
   SETTLED_WORDS, OF_SETTLED_TILINGS, capitalised, counted, listed, polygonName, HAS_IRREGULAR_TILES */

/** What a face must share with a tile. */
const LIKENESS = ATLAS.fitsBySides ? "number of sides" : "shape";
/** Whether the answers of `settle`, which are about regular tiles, could be taken for more. */
const HAS_IRREGULAR_TILES =
  ATLAS.tilings.some(({ family }) => family) ||
  ATLAS.solids.some((solid) => !solid.irregular && solid.irregularWitness);
const OF_SETTLED_TILINGS = HAS_IRREGULAR_TILES ? " by regular polygons" : "";

/** @type {Record<Class, string>} */
const CLASS_WORDS = {
  plane: "The solid reaches every tile.",
  quasi: "It reaches every tile that one of its faces fits.",
  hollow: "It goes in all directions, but misses some tiles that fit.",
  band: "It goes on for ever, but only along a strip.",
  bounded: "It is trapped on finitely many tiles.",
  incompatible: `No face has the ${LIKENESS} of any tile.`,
};

/** @type {Record<Verdict, string>} */
const VERDICT_WORDS = {
  "stable plane": "The solid reaches every tile, however it starts.",
  "unstable plane": "The solid can reach every tile, but not from every start.",
  "stable quasi": "The solid reaches every tile that one of its faces fits, however it starts.",
  "unstable quasi": "The solid can reach every tile that one of its faces fits, but not from every start.",
  hollow: "At best the solid goes on in all directions, but misses some tiles that its faces fit.",
  band: "At best the solid goes on for ever along a strip.",
  bounded: "However it starts, the solid is trapped on finitely many tiles.",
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
  size: "The smallest size of the solid that gives the pair its class.",
  "near miss":
    "The most by which a side of the face differs from the tile’s, in relative length or in radians.",
  start: "The solid’s face lies on the cell, with the given side of the face along side 0 of the cell.",
  reaches: "The tiles that some sequence of rolls leads to.",
  width: "The width of the narrowest straight strip that holds the band.",
  covers: "The share of the plane that the reached tiles cover, measured by area.",
  holes: "A hole is a connected patch of tiles that are not reached. Its size is its number of tiles.",
  "wallpaper group": "The symmetry group of the pattern of reached tiles.",
  "symmetry basis":
    "Rolling can carry the solid to a translate of its start. These vectors generate all such translations, counted in periods.",
  "unused faces": "The faces that never land on the floor.",
  components: "A component is a set of starts that are joined by rolls. Translates count as one.",
  "stable tiles": "Tiles on which every start has the pair’s class and reaches the same tiles.",
  "face-complete": "Tiles on which the solid can land with every face that fits.",
  "orientation-complete": "Tiles on which the solid can land with every face that fits, turned every way.",
  "face-static": "Whether the solid reaches each tile with only one face, turned one way.",
  perfect: "Whether every face can land, from some start that has the pair’s class.",
};

/** @type {Record<string, string>} */
const PROPERTY_WORDS = {
  "face-complete": "from some start, the solid can land on each reached tile with every face that fits",
  "orientation-complete":
    "from some start, the solid can land on each reached tile with every face that fits, turned every way",
  "face-static": "each tile is reached with only one face, turned one way",
  perfect: "every face can land, from some start that has the pair’s class",
  "with stable tiles": "on some tile, every start has the pair’s class and reaches the same tiles",
};

/**
 * For each answer, also the question that its explanation answers, and what the picture there shows.
 * @type {Record<Settled["rollsPlane"], Record<"mark" | "reply" | "meaning" | "question" | "shows", string>>}
 */
const SETTLED_WORDS = {
  yes: {
    mark: "✓",
    reply: "Yes.",
    meaning: `reaches every tile of some tiling${OF_SETTLED_TILINGS}, perhaps outside the matrix; a row’s tick links to it`,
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
    meaning: "not known whether it reaches every tile of any tiling",
    question: "What was searched?",
    shows: "what the search could not decide",
  },
};

/** @type {Record<number, string>} */
const POLYGONS = { 3: "triangle", 4: "square", 5: "pentagon", 6: "hexagon", 8: "octagon", 12: "dodecagon" };

/**
 * The name of the regular polygon.
 * @type {(sides: number) => string}
 */
function polygonName(sides) {
  return POLYGONS[sides] ?? `${sides}-gon`;
}

/** @type {(text: string) => string} */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @type {(count: number, noun: string) => string} */
function counted(count, noun) {
  const plural = noun.endsWith("s") ? `${noun}es` : `${noun}s`;
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** @type {(items: string[]) => string} */
function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}
