// Choosing a start. Each area is held against `rollatlas inspect --start`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, choose, click, inspect, open, page, picture, pixelOf, shows, texts } from "./site.mjs";

/** Asserts that the page says and knows of its start what the program does, and returns the class. */
async function assertAreaOfProgram(solid, tiling) {
  const start = await page.evaluate(
    `["cell", "face", "side"].map((name) => byId("start-" + name).value).join()`,
  );
  const [expected, shown] = await Promise.all([
    inspect(solid, tiling, "--start", start),
    page.evaluate(`{
      const { area } = pairPage.play;
      ({
        class: byId("start-class").textContent,
        basis: area.lattice.basis(),
        unused: [...area.pair.solid.faces.keys()].filter((face) => !area.usedFaces.has(face)),
      });
    }`),
  ]);
  assert.deepEqual(
    shown,
    {
      class: expected.start_class,
      basis: expected.basis,
      unused: expected.unused_faces,
    },
    `${solid} ${tiling} --start ${start}`,
  );
  const { tiles, density_exact: share } = expected;
  const reach =
    { plane: "every tile", band: "strip", bounded: ` ${tiles} tile` }[shown.class] ?? ` ${share} of all`;
  await shows("#outcome", reach);
  return shown.class;
}

test("starts of every class have the program's area", async () => {
  const classes = new Set();
  for (const pair of ["j1/1u06", "j44/2u05", "j26/2u09", "tetrahedron/1u04"]) {
    await open(pair);
    classes.add(await assertAreaOfProgram(...pair.split("/")));
    for (const other of (await texts("#examples button")).slice(1)) {
      await click(`[data-class="${other}"]`);
      assert.equal(await assertAreaOfProgram(...pair.split("/")), other);
      classes.add(other);
    }
  }
  assert.deepEqual([...classes].sort(), ["band", "bounded", "hollow", "plane", "quasi"]);
});

test("the lists choose cell, face and side, and show an unstable pair to be so", async () => {
  await open("j1/1u06");
  await shows("#outcome", "plane: it reaches every tile");
  for (const [name, value] of [
    ["cell", "1"],
    ["face", "2"],
    ["side", "1"],
  ]) {
    await choose(`#start-${name}`, value);
  }
  await assertAreaOfProgram("j1", "1u06");
  assert.equal(await address(), "#j1/1u06?start=1,2,1");
  await shows("#outcome", "bounded: it reaches 1 tile.");
  await shows("#status", "cannot roll from this start");
  const legend = await texts("#area-legend li");
  assert.ok(
    legend.includes("not reached") && !legend.some((key) => /translation|fits|moves/.test(key)),
    String(legend),
  );
  await picture("start");
});

test("a click puts the solid on any tile, and the tiles drawn as reached are those that the program reaches", async () => {
  await open("j26/2u09");
  const [, start] = (await texts("#command"))[0].match(/--start (\S+)/);
  const cell = Number(start.split(",")[0]);
  await click("#zoom-area");
  await click("#place");
  await page.mouse.click(...(await pixelOf([cell, 0, 1])));
  assert.ok((await address()).startsWith(`#j26/2u09?start=${start}&at=0,1&view=`));

  const drawn = await page.evaluate(`{
    const { scene } = pairPage.board;
    const { tiling } = pairPage.pair;
    const paths = [...document.querySelectorAll("#area .tiles")];
    tilesIn(tiling, scene.view.centre, scene.half()).map((tile) => {
      const point = new DOMPoint(...scene.pixel(tileCentre(tiling, tile)));
      return { tile, meaning: paths.find((path) => path.isPointInFill(point)).dataset.meaning };
    });
  }`);
  for (const reached of [true, false]) {
    const tiles = drawn.filter(
      ({ meaning }) => meaning !== "incompatible" && (meaning !== "notReached") === reached,
    );
    assert.ok(tiles.length >= 6);
    const sample = tiles.filter((_, i) => i % Math.floor(tiles.length / 3) === 0);
    const ask = ({ tile: [to, x, y] }) =>
      inspect("j26", "2u09", "--start", start, "--to", `${to},${x},${y - 1}`);
    for (const answer of await Promise.all(sample.map(ask))) assert.equal(answer.reachable, reached);
  }
});

test("every pair's best start has the program's class, basis and unused faces", async () => {
  await open("j1/1u06");
  const wrong = await page.evaluate(`(async () => {
    const wrong = [];
    for (const entry of ATLAS.tilings.filter(({ k }) => k <= 2)) {
      const tiling = await loadTiling(entry.id);
      for (const [place, solid] of ATLAS.solids.entries()) {
        const data = tiling.pairs[place];
        if (!data) continue;
        const pair = new Pair(solid, tiling);
        const areas = data.starts.map(({ start }) => pair.area(positionOf(start)));
        const facts = new Map(data.facts);
        const unused = [...solid.faces.keys()].filter((face) => !areas[0].usedFaces.has(face));
        const basis = areas[0].lattice.basis().map((row) => "(" + row + ")");
        const agrees =
          areas.every((area, i) => area.class === data.starts[i].class) &&
          (basis.join(" ") || "none") === facts.get("symmetry basis") &&
          (unused.join(" ") || "none") === facts.get("unused faces") &&
          data.facts.every(([label]) => label in FACT_WORDS);
        if (!agrees) wrong.push(solid.id + "/" + entry.id);
      }
    }
    return wrong;
  })()`);
  assert.deepEqual(wrong, []);
});

test("complete tiles have the program's share", async () => {
  for (const [solid, tiling] of [
    ["j1", "1u06"],
    ["cube", "1u02"],
    ["tetrahedron", "1u01"],
  ]) {
    const [expected] = await Promise.all([inspect(solid, tiling), open(`${solid}/${tiling}`)]);
    const meanings = await page.evaluate(
      "[...pairPage.play.area.visits.values()].map(({ tile }) => pairPage.play.area.meaningOf(tile))",
    );
    const share = (pattern) =>
      Number((meanings.filter((meaning) => pattern.test(meaning)).length / meanings.length).toFixed(6));
    assert.equal(share(/Complete/), expected.face_complete_share);
    assert.equal(share(/orientationComplete/), expected.orientation_complete_share);
  }
});

test("an example's button is lit for that start alone, and leads back to the best one", async () => {
  await open("j35/3u09?start=1,4,0");
  assert.deepEqual(await texts('#examples [aria-pressed="true"]'), []);
  await click("#examples button");
  await shows('#examples [aria-pressed="true"]', "(best)");
  assert.equal(await address(), `#j35/3u09?start=${(await inspect("j35", "3u09")).start}`);
});
