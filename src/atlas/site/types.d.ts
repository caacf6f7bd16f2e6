// The shape of the data scripts, which ../mod.rs writes.

type Point = [number, number];
/** A colour and its meaning. */
type Key = [string, string];
/** Centre x and y, half width and height, and the direction that is drawn to the right. */
type View = [number, number, number, number, number];
/** A cell, and the shift of its period. */
type Tile = [number, number, number];

interface Solid {
  id: string;
  name: string;
  /** For each side of each face, the face across it and that face's side. */
  across: [number, number][][];
  faces: number[][];
  vertices: number[][];
  net: Point[][];
  netWindow: View;
}

type Verdict =
  | "incompatible"
  | "bounded"
  | "band"
  | "hollow"
  | "unstable quasi"
  | "stable quasi"
  | "unstable plane"
  | "stable plane";

/** What the matrix knows of a pair. */
interface Entry {
  verdict: Verdict;
  /** Those of `ATLAS.properties` that hold, if any does. */
  properties?: string[];
}

interface TilingEntry {
  id: string;
  k: number;
  name: string;
  plain: string;
  /** For each solid. */
  entries: Entry[];
}

interface Reach {
  facts: [string, string][];
  start: [number, number, number];
  /** The rows of the Hermite normal form. */
  lattice: Point[];
  arrows: Point[];
  /** A tile modulo the lattice, and its place in the key of reach. */
  tiles: [number, number, number, number][];
  stable: number[];
  unused: number[];
  window: View;
}

interface Tiling {
  cells: [number, number, number, number][][];
  corners: Point[][];
  period: Point[];
  window: View;
  pairs: { title: string; subtitle: string; reach: Reach | null }[];
}

/** The face that is down, and its side that lies on the tile's side 0. */
interface Position {
  tile: Tile;
  face: number;
  side: number;
}

declare const ATLAS: {
  allTilings: number;
  solids: Solid[];
  tilings: TilingEntry[];
  witnesses: [string, string][];
  figures: [string, string][];
  properties: string[];
  /** Each with its colour, from worst to best. */
  verdicts: [string, Verdict][];
  keys: Record<"reach" | "stability" | "faces", Key[]>;
};
declare const TILINGS: Record<string, Tiling>;
