// The letter of every possible roll is in sight: on the screen, inside the floor, and under nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESK, PHONE, click, open, page, picture, resize } from "./site.mjs";

/** Runs in the page, and returns what is wrong with the letters that it shows now. */
const FAULTS = `(() => {
  const { pair, path, play } = pairPage;
  const floor = byId("area").getBoundingClientRect();
  const keys = [...document.querySelectorAll("#area .keycap")];
  const boxes = keys.map((key) => key.firstChild.getBoundingClientRect());
  const legal = pair.rolls(play.here).map((to, over) => (to ? SIDE_KEYS[over].toUpperCase() : "")).join("");
  const faults = keys.map((key) => key.textContent).join("") === legal ? [] : ["the letters are not " + legal];
  if (document.querySelector("#area .keycap ~ :not(.keycap)")) faults.push("the letters are not drawn last");
  for (const [i, { left, right, top, bottom }] of boxes.entries()) {
    if (left < floor.left || right > floor.right || top < floor.top || bottom > floor.bottom)
      faults.push(legal[i] + " is outside the floor");
    if (!byId("area").contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2)))
      faults.push(legal[i] + " is covered");
    if (boxes.slice(0, i).some((box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom))
      faults.push(legal[i] + " overlaps another");
  }
  return faults.map((fault) => pairAddress(path, play.journey, null) + ": " + fault);
})`;

/**
 * Runs in the page, and returns the letters of a seeded walk. A letter is at risk only near the edge of the view,
 * so the walk keeps to one direction. It avoids the positions that it has been in, to get out of dead ends.
 */
const WALK = `((pair, here, seed) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const angle = 2 * Math.PI * random();
  const visits = {};
  return Array.from({ length: 60 }, () => {
    const rolls = pair.rolls(here);
    const merits = rolls.map((to) => {
      if (!to) return -Infinity;
      const [x, y] = tileCentre(pair.tiling, to.tile);
      return x * Math.cos(angle) + y * Math.sin(angle) + random() - 3 * (visits[Object.values(to)] ?? 0);
    });
    const over = merits.indexOf(Math.max(...merits));
    here = rolls[over];
    visits[Object.values(here)] = (visits[Object.values(here)] ?? 0) + 1;
    return SIDE_KEYS[over];
  }).join("");
})`;

/**
 * Runs in the page, and returns the faults of each roller on one tiling. Drawing takes nearly all the time, so
 * the page opens near the end of the walk, and only the last roll is a key press.
 */
const TRY_ROLLERS = `(async (column) => {
  const name = ATLAS.tilings[column];
  const tiling = await loadTiling(name.id);
  return ATLAS.solids.flatMap((solid, row) => {
    if (!/plane|quasi|hollow/.test(name.entries[row].verdict)) return [];
    const start = positionOf(tiling.pairs[row].starts[0].start);
    const moves = ${WALK}(new Pair(solid, tiling), start, 7919 * (1 + row + 1000 * column));
    const query = new URLSearchParams({ moves: moves.slice(0, -1) });
    const trouble = pairPage.show(solid, name, name.entries[row], tiling, query);
    const before = ${FAULTS}();
    pairPage.press(moves.at(-1));
    return [trouble + [...before, ...${FAULTS}()]];
  });
})`;

for (const screen of [DESK, PHONE]) {
  test(`at ${screen.width} px, each letter is in sight after seeded rolls on every roller`, async (context) => {
    await resize(screen);
    await open("j1/1u06");
    // Browsers refuse hundreds of changes of address in quick succession.
    await page.evaluate("void (pairPage.record = () => {})");
    context.after(() => page.evaluate("delete pairPage.record"));
    const faults = [];
    for (const column of await page.evaluate("[...ATLAS.tilings.keys()]"))
      faults.push(...(await page.evaluate(`${TRY_ROLLERS}(${column})`)));
    assert.equal(faults.length, 457);
    assert.deepEqual(faults.filter(Boolean), []);
  });

  test(`at ${screen.width} px, the letters round a large tile are in sight at each roll and each zoom`, async () => {
    await resize(screen);
    for (const [pair, keys] of [
      ["truncated_cube/1u11", "b++++"],
      ["truncated_octahedron/1u03", "dc--"],
    ]) {
      await open(pair);
      for (const key of keys) {
        await page.keyboard.press(key);
        assert.deepEqual(await page.evaluate(`pairPage.board.draw(); ${FAULTS}()`), [], key);
      }
      await click("#area .keycap");
      assert.deepEqual(await page.evaluate(`${FAULTS}()`), []);
    }
    await picture(`letters-${screen.width}`);
  });
}
