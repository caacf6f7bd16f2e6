// The shape of the data scripts, which ../data.rs writes, and of what the scripts share.

type Point = [x: number, y: number];
/** A translation by whole periods. */
type Shift = [x: number, y: number];
/** A cell, and the shift of its period. */
type Tile = [cell: number, x: number, y: number];
type Start = [cell: number, face: number, side: number];

type Class = "incompatible" | "bounded" | "band" | "hollow" | "quasi" | "plane";
type Verdict = Exclude<Class, "quasi" | "plane"> | `${"stable" | "unstable"} ${"quasi" | "plane"}`;
type Coverage = "reached" | "faceComplete" | "orientationComplete";
type TileMeaning = Coverage | "notReached" | "incompatible" | "stable" | "unstable";
type FaceMeaning = "faceDown" | "usedFace" | "unusedFace";
/** What a colour stands for. */
type Meaning = TileMeaning | FaceMeaning;

/** A colour, and that of text on it. */
interface Paint {
  fill: string;
  text: string;
}

interface Names {
  common: string[];
  /** Every name. A mirror image has the names of its original. */
  all: string[];
  /** Whether they name it with "mirror" after them. */
  withMirror: boolean;
}

interface Settled {
  rollsPlane: "yes" | "never" | "open";
  /** The witness's k, if no tiling with a smaller one is a witness. */
  leastK: number | null;
  /** The sentences that `explain` prints. */
  sentences: string[];
  /** The file of its picture. */
  picture: string;
}

interface Solid {
  id: string;
  label: string;
  family: string;
  names: Names;
  irregular?: true;
  settled: Settled | null;
  /** A tiling on which it rolls the plane, if faces and tiles are regular: `settle`'s, or else the run's first. */
  witness: string | null;
  /** The run's first witness with irregular faces or tiles. `settle` does not consider such pairs. */
  irregularWitness?: string;
  /** For each side of each face, what lies across it. */
  across: [face: number, side: number][][];
  faces: number[][];
  vertices: number[][];
  net: Point[][];
}

/** What the matrix knows of a pair. */
interface PairEntry {
  verdict: Verdict;
  /** The names in `ATLAS.properties` that hold for the pair, if any does. */
  properties?: string[];
  /** A face and a tile that almost fit, and the distance between their outlines. */
  nearMiss?: { face: number; cell: number; distance: number };
}

interface TilingName {
  id: string;
  k: number;
  label: string;
  /** Only if its tiles are irregular. */
  family?: string;
  names: Names;
}

/** A column of the matrix. */
interface TilingEntry extends TilingName {
  /** For each solid. */
  entries: PairEntry[];
}

/** A witness that is not in the matrix. */
interface WitnessEntry extends TilingName {
  /** For each solid whose witness it is. */
  entries: (PairEntry | null)[];
}

interface PairData {
  /** One start of each class that occurs. The first is the best. */
  starts: { class: Class; start: Start }[];
  /** The facts of the best start. */
  facts: [label: string, fact: string][];
  stable: number[];
  /** Only if faces or tiles are irregular; else numbers of sides decide. */
  shapes?: NumberedShapes;
}

/** A side of a face lies on side 0 of a cell if their numbers are equal. */
interface NumberedShapes {
  /** For each side of each face. */
  faces: number[][];
  cells: number[];
  /** The solid's longest edge, where the tiling's longest side is 1. The rule `sides` knows none. */
  size: number | null;
}

interface Tiling {
  /** For each side of each cell, what lies across it. */
  cells: { cell: number; side: number; shift: Shift }[][];
  corners: Point[][];
  period: [Point, Point];
  /** For each solid. An incompatible pair has nothing. */
  pairs: (PairData | null)[];
}

declare const ATLAS: {
  allTilings: number;
  /** Whether the run has `--fit sides`. */
  fitsBySides?: true;
  solids: Solid[];
  tilings: TilingEntry[];
  witnesses: WitnessEntry[];
  figures: { file: string; title: string }[];
  /** The best first. */
  verdicts: { name: Verdict; class: Class; stable: boolean | null }[];
  properties: string[];
  colours: Record<Meaning, Paint> & { verdicts: Record<Verdict, Paint> };
};
declare const TILINGS: Record<string, Tiling>;

/** A tile, the face that is down, and its side that lies on the tile's side 0. */
interface Position {
  tile: Tile;
  face: number;
  side: number;
}

/** A start, and the sides of tiles that the solid has rolled over since. */
interface Journey {
  start: Position;
  moves: number[];
}

/** The point in the middle of a picture, and the pixels of one edge. */
interface View {
  centre: Point;
  scale: number;
}

/** A view that is the same on every screen: its middle, and how many edges span its shorter side. */
interface Framing {
  centre: Point;
  span: number;
}

/** A point well inside a polygon, and its distance from the nearest side. */
interface Heart {
  point: Point;
  room: number;
}

interface Size {
  width: number;
  height: number;
}

type Attributes = Record<string, string | number>;
