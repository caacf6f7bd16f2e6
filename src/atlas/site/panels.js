// What a pair's page shows beside the board: its names, the solid, the stable tiles and the facts.
/* global ATLAS, FACE_WORDS, FACT_WORDS, OF_SETTLED_TILINGS, SETTLED_WORDS, STABILITY_WORDS, Scene, VERDICT_WORDS, byId, capitalised, colourKeys,
   counted, drawFloor, drawNet, drawPeriod, drawSolid, html, legendKey, lineSample, heartOf, listed, polygonName, shapeName,
   settledMark, swatch, vertexTypes, viewAround */
/* exported showHeading, showFit, showFacts, showStability, showBody */

const PANEL_SIZE = { width: 400, height: 300 };
const SOLID_SIZE = { width: 150, height: 110 };

/** @type {(solid: Solid) => string} */
function facesOf({ net }) {
  const shapes = [...net].sort((a, b) => a.length - b.length).map(shapeName);
  const counts = [...new Set(shapes)].map((shape) =>
    counted(shapes.filter((other) => other === shape).length, shape),
  );
  return `Its faces are ${listed(counts)}.`;
}

/**
 * The tiles round a vertex, as in "2 triangles, 1 square, 1 triangle, 1 square".
 * @type {(cycle: number[]) => string}
 */
function inWords(cycle) {
  const runs = [];
  for (const [i, sides] of cycle.entries()) {
    if (sides !== cycle[i - 1]) runs.push({ sides, count: 0 });
    runs[runs.length - 1].count += 1;
  }
  return runs.map(({ sides, count }) => counted(count, polygonName(sides))).join(", ");
}

/**
 * Spells out a tiling's name.
 * @type {(tiling: TilingName) => string}
 */
function verticesOf({ id, label, k, names, family }) {
  const common = names.common.length ? `This is the ${names.common[0]} tiling.` : "";
  const kinds = `Up to symmetry the tiling has ${counted(k, "kind")} of vertex, so k = ${k}.`;
  if (family) {
    const name = id.includes("_dual")
      ? `${label} lists how many tiles meet at each corner of a tile, in order.`
      : "Its name lists the numbers of sides of the tiles round each kind of vertex.";
    return [common, kinds, "Not all its tiles are regular.", name].join(" ");
  }
  const { types, subscript } = vertexTypes(label) ?? { types: [], subscript: "" };
  const cycles = types.map(inWords).join("; or ");
  return [
    common,
    kinds,
    `Its name lists the tiles round a vertex, in order: ${cycles}.`,
    subscript ? "The subscript tells apart tilings with the same list." : "",
  ].join(" ");
}

/** @type {(solid: Solid, tiling: TilingName, verdict: Verdict) => void} */
function showHeading(solid, tiling, verdict) {
  byId("title").replaceChildren(`${capitalised(solid.label)} on `, html("span", {}, tiling.label));
  document.title = `${byId("title").textContent} · rollatlas`;
  byId("ids").textContent = `${solid.id} on ${tiling.id}`;
  byId("verdict").replaceChildren(
    swatch(ATLAS.colours.verdicts[verdict]),
    html("strong", {}, `${capitalised(verdict)}. `),
    VERDICT_WORDS[verdict],
  );
  byId("about-tiling").textContent = verticesOf(tiling);
  byId("about-solid").textContent = facesOf(solid);
  const answer = solid.settled?.rollsPlane;
  byId("settled").hidden = !answer;
  byId("settled").replaceChildren(
    settledMark(answer),
    html(
      "strong",
      {},
      `Can it reach every tile of some periodic tiling${OF_SETTLED_TILINGS}? ${answer ? SETTLED_WORDS[answer].reply : ""} `,
    ),
    answer ? html("a", { href: `#summary?q=${solid.id}` }, SETTLED_WORDS[answer].question) : "",
  );
}

/**
 * Says of an irregular pair what it takes to fit, at what size the solid rolls, and what almost fits.
 * @type {(pair: Pair, tiling: TilingName, entry: PairEntry) => void}
 */
function showFit({ solid, shapes: { size } }, { family }, { nearMiss }) {
  const sentences = [];
  if ((solid.irregular || family) && !ATLAS.fitsBySides)
    sentences.push("A face fits a tile only if it covers the tile exactly, with the same sides and angles.");
  if (size) {
    sentences.push(
      `The solid is scaled so that its longest edge is ${Number(size.toPrecision(4))} × the tiling’s longest side. No other size gives a better class.`,
    );
  }
  if (nearMiss) {
    const { face, cell, distance } = nearMiss;
    sentences.push(
      `Face ${face} nearly fits cell ${cell}, but their shapes differ by ${Number((100 * distance).toPrecision(2))}%.`,
    );
  }
  byId("fit").hidden = !sentences.length;
  byId("fit").textContent = sentences.join(" ");
}

/** @type {(data: PairData | null) => void} */
function showFacts(data) {
  byId("properties").hidden = !data;
  const rows = (data?.facts ?? []).map(([label, fact]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      html("td", {}, fact),
      html("td", {}, FACT_WORDS[label] ?? ""),
    ),
  );
  byId("facts").replaceChildren(...rows);
}

/** @type {(pair: Pair, data: PairData | null) => void} */
function showStability({ tiling, fitting }, data) {
  const stable = new Set(data?.stable);
  /** @type {(cell: number) => Meaning} */
  const meaningOf = (cell) =>
    stable.has(cell) ? "stable" : fitting[cell].length ? "unstable" : "incompatible";
  const scene = new Scene(byId("stability"), PANEL_SIZE, viewAround(tiling.corners.flat(), PANEL_SIZE, 0.7));
  const drawn = drawFloor(scene, tiling, ([cell]) => meaningOf(cell));
  drawPeriod(scene, tiling);
  for (const [cell, corners] of tiling.corners.entries()) {
    scene.number(heartOf(corners), cell, ATLAS.colours[meaningOf(cell)]);
  }
  byId("stability-legend").replaceChildren(
    ...colourKeys(STABILITY_WORDS, drawn),
    legendKey(lineSample("period", "M2,2H18V12H2z"), "one period, with the numbers of its cells"),
  );
}

/** @type {(solid: Solid, area: Area | null, here: Position | undefined) => void} */
function showBody(solid, area, here) {
  /** @type {(face: number) => FaceMeaning} */
  const meaningOf = (face) =>
    face === here?.face ? "faceDown" : area?.usedFaces.has(face) ? "usedFace" : "unusedFace";
  const seen = drawSolid(byId("solid"), solid, here ?? { face: 0, side: 0 }, meaningOf, SOLID_SIZE);
  byId("solid-legend").replaceChildren(...colourKeys(FACE_WORDS, seen));
  const unfolded = drawNet(byId("net"), solid, meaningOf, PANEL_SIZE);
  byId("net-legend").replaceChildren(...colourKeys(FACE_WORDS, unfolded));
}
