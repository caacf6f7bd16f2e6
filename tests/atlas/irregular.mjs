// Runs with irregular solids and floors, under both rules of fit, held against `rollatlas inspect`.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  PHONE,
  addAtlas,
  assertOnScreen,
  folder,
  inspect,
  open,
  page,
  picture,
  pixelOf,
  resize,
  shows,
  texts,
} from "./site.mjs";

/** Rectangles of 1 × 1, 1 × 2 and 2 × 2. */
const TARTAN = `{"periods": [[3, 0], [0, 3]], "polygons": [
  [[0, 0], [1, 0], [1, 1], [0, 1]], [[1, 0], [3, 0], [3, 1], [1, 1]],
  [[0, 1], [1, 1], [1, 3], [0, 3]], [[1, 1], [3, 1], [3, 3], [1, 3]]]}`;
/** Darts, whose middles lie outside them, and kites. */
const DARTS = `{"periods": [[4, 0], [0, 4]], "polygons": [
  [[0, 0], [4, 0], [4, 4], [3.3, 0.7]], [[0, 0], [3.3, 0.7], [4, 4], [0, 4]]]}`;

/** @type {(name: string, text: string) => string} */
function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/**
 * Opens a page of the run with this rule of fit.
 * @type {(address: string, rule: string) => Promise<void>}
 */
async function openUnder(address, rule) {
  const solids = "cube,truncated_cube,box_1x1x2,bipyramid_3,d10,d30,triakis_icosahedron";
  const floor = rule === "shape" ? file("tartan.json", TARTAN) : file("darts.json", DARTS);
  await addAtlas(rule, ["--solids", solids, "--tilings", `1u01,1u02,laves,${floor}`, "--fit", rule]);
  await open(address, rule);
}

/** @type {(rule: string) => Promise<string>} */
async function floorOf(rule) {
  await openUnder("", rule);
  return page.evaluate(`ATLAS.tilings.find(({ id }) => id.startsWith("floor_")).id`);
}

/**
 * Rolls to the tile that is farthest in the page's own search, by the program's moves.
 * @type {(solid: string, tiling: string, rule: string) => Promise<void>}
 */
async function assertRollsAsProgram(solid, tiling, rule) {
  await openUnder(`${solid}/${tiling}`, rule);
  const shown = await page.evaluate(`{
    const { area } = pairPage.play;
    ({ class: area.class, basis: area.lattice.basis(), goal: [...area.visits.values()].at(-1).tile.join() });
  }`);
  const words = [solid, tiling, "--fit", rule, "--from", join(folder, rule)];
  const [expected, { moves, positions }] = await Promise.all([
    inspect(...words),
    inspect(...words, "--to", shown.goal),
  ]);
  assert.deepEqual([shown.class, shown.basis], [expected.start_class, expected.basis]);
  assert.ok(moves.length > 0);
  for (const [i, side] of moves.entries()) {
    const [cell, x, y, face] = positions[i];
    if (i % 2) await page.keyboard.press("abcdef"[side]);
    else await page.mouse.click(...(await pixelOf([cell, x, y])));
    await shows(
      "#status",
      `Face ${face} is down, on cell ${cell} of period (${x},${y}), after ${i + 1} move`,
    );
  }
  await picture(`${rule}-${solid}`);
}

/** @returns {Promise<void>} Asserts that the page finds the program's class for each example start. */
async function assertClassesOfProgram() {
  const classes =
    await page.evaluate(`Promise.all(ATLAS.tilings.map(({ id }) => loadTiling(id))).then((tilings) =>
    tilings.flatMap((tiling) => tiling.pairs.flatMap((data, place) => (data?.starts ?? []).map((example) =>
      [new Pair(ATLAS.solids[place], tiling).area(positionOf(example.start)).class, example.class]))))`);
  assert.ok(classes.length > 0);
  for (const [shown, expected] of classes) assert.equal(shown, expected);
}

test("a box rolls on rectangles as in the program, and only in the turns that fit", async () => {
  const floor = await floorOf("shape");
  await picture("shape-matrix");
  await assertClassesOfProgram();
  await assertRollsAsProgram("box_1x1x2", floor, "shape");
  assert.deepEqual(await texts("#rule, #settled"), []);
  const [cell, face, side] = await page.evaluate(`{
    const { pair } = pairPage;
    const cell = pair.fitting.findIndex((faces) => faces.length === 4);
    const face = pair.fitting[cell][0];
    [cell, face, pair.turns([cell, 0, 0], face)[0]];
  }`);
  await openUnder(`box_1x1x2/${floor}?start=${cell},${face},${side}`, "shape");
  assert.equal((await texts("#start-side"))[0], `${side}${side + 2}`);
  await openUnder(`box_1x1x2/${floor}?start=${cell},${face},${side + 1}`, "shape");
  await shows("#trouble", `but not with its side ${side + 1} on side 0`);
});

test("a pair says its size, and a near miss is no fit", async () => {
  await openUnder("box_1x1x2/1u02", "shape");
  await shows("#fit", "longest edge is 2 × the tiling’s longest side");
  await openUnder("triakis_icosahedron/1u09_dual", "shape");
  // The face's base angles are 30.48°, and the tile's 30°. The difference is 0.0084 radians.
  await shows("#fit", "differ by 0.84%");
  await shows("#status", "no face fits any tile");
  assert.equal((await texts("#stability-legend li"))[0], "no face fits");
});

test("an irregular pair states the rule, names its shapes, and says what differs when a face does not fit", async () => {
  const rule = "only if it covers the tile exactly";
  await resize(PHONE);
  await openUnder("box_1x1x2/1u02", "shape");
  await shows("#fit", rule);
  await shows("#about-solid", /2 squares/);
  await shows("#about-solid", /4 rectangles/);
  await page.keyboard.press("a");
  await shows("#status", /^Blocked\. The rectangle of face \d does not fit the square of cell 0\./);
  await shows("#status", "The face’s sides are 1, 1, 2, 2, and the tile’s are 1, 1, 1, 1.");
  await assertOnScreen("#status");
  await picture("blocked");
  await openUnder("rhombic_triacontahedron/1u08_dual", "shape");
  await shows("#fit", rule);
  await shows("#about-solid", "30 rhombuses");
  // The golden rhombus has the angle arctan 2, and the rhombille tiling's is 60°.
  assert.match(
    await page.evaluate("whyNoFit({ ...pairPage.pair, shapes: { size: 1 } }, 0, 0)"),
    /The face’s angles are 63.4°, 63.4°, 116.6°, 116.6°, and the tile’s are 60°, 60°, 120°, 120°\.$/,
  );
  const floor = await floorOf("shape");
  await openUnder(`cube/${floor}`, "shape");
  await shows("#fit", rule);
  await shows("#start-cell", /^\d: square$/);
  await openUnder("cube/1u02", "shape");
  assert.deepEqual(await texts("#fit"), []);
});

test("the search knows the irregular names and families", async () => {
  for (const [query, rows, column] of [
    ["d30 rhombille", ["rhombic triacontahedron"], "V3.6.3.6"],
    ["d10 on Cairo", ["pentagonal trapezohedron"], "V3².4.3.4"],
    ["V3.5.3.5 on [3,3,4,3,4]", ["rhombic triacontahedron"], "V3².4.3.4"],
    ["box 1x1x2 on Cairo", ["1 × 1 × 2 box"], "V3².4.3.4"],
    ["catalan on V3.4.6.4", ["triakis icosahedron", "rhombic triacontahedron"], "V3.4.6.4"],
  ]) {
    await openUnder(`?${new URLSearchParams({ q: query })}`, "shape");
    assert.deepEqual([await texts("#matrix .name"), await texts("#matrix .types")], [rows, [column]], query);
  }
});

test("a run with --fit sides says so, and rolls as the program does, also on dented tiles", async () => {
  const floor = await floorOf("sides");
  await shows("#rule", "--fit sides");
  await picture("sides-matrix");
  await assertClassesOfProgram();
  await assertRollsAsProgram("rhombic_triacontahedron", "1u07_dual", "sides");
  await shows("#command", "--fit sides");
  await assertRollsAsProgram("cube", floor, "sides");
});

test("the summary keeps irregular pairs apart from the answers of settle", async () => {
  await openUnder("summary", "sides");
  await shows("#only-regular", "nothing about irregular faces or tiles");
  assert.deepEqual(await texts('[id^="settled-"] [href^="#?q="]'), ["Cube", "Truncated cube"]);
  await shows("#settled-never h2", "by regular polygons");
  await shows("#irregular li", /1 × 1 × 2 box.*It rolls the plane on/);
  await picture("sides-summary");
});
