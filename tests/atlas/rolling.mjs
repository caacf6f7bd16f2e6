// Rolling the solid, and looking round the board.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  address,
  ask,
  assertOnScreen,
  boxOf,
  click,
  count,
  drag,
  inspect,
  open,
  page,
  paint,
  picture,
  pixelOf,
  resize,
  shows,
  texts,
  until,
} from "./site.mjs";

test("every class has a linkable view with its properties", async () => {
  for (const [pair, selector, fact] of [
    ["j44/2u05", "#facts", "68/77 of all tiles"],
    ["j26/2u09", "#facts", "a band along"],
    ["j74/2u09", "#facts", "17 tiles"],
    ["cube/1u01", "#status", "no face fits any tile"],
  ]) {
    await open(pair);
    await shows(selector, fact);
    for (const panel of ["area", "stability", "net", "solid"])
      assert.ok((await texts(`#${panel} path`)).length);
  }
});

test("clicks and keys roll the solid exactly as the program does, and the view follows it", async () => {
  await resize(PHONE);
  let hasFollowed = false;
  for (const [solid, tiling, goal] of [
    ["snub_cube", "1u01", "0,7,-1"],
    ["hexagonal_antiprism", "1u04", "3,1,1"],
    ["j1", "1u06", "2,2,1"],
  ]) {
    const [{ moves, positions }] = await Promise.all([
      inspect(solid, tiling, "--to", goal),
      open(`${solid}/${tiling}`),
    ]);
    for (const [i, side] of moves.entries()) {
      const [cell, x, y, face] = positions[i];
      if (i % 4) await page.keyboard.press("abcdefghijkl"[side]);
      else await page.mouse.click(...(await pixelOf([cell, x, y])));
      const [status] = await texts("#status");
      assert.ok(
        status.startsWith(`Face ${face} is down, on cell ${cell} of period (${x},${y}), after ${i + 1} move`),
        status,
      );
    }
    await assertOnScreen("#area .solid");
    const showsStart =
      "pairPage.board.scene.shows(tileCentre(pairPage.pair.tiling, pairPage.play.journey.start.tile))";
    if (!(await page.evaluate(showsStart))) hasFollowed = true;
  }
  assert.ok(hasFollowed, "some journey leaves its start out of view");
  await picture("pair");
});

test("arrow keys roll, a blocked roll says so, and moves can be undone", async () => {
  await open("cube/1u02");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "ArrowLeft", "u"]) await page.keyboard.press(key);
  await shows("#status", "period (2,1), after 3 moves");
  await click("#restart");
  await shows("#status", "period (0,0), after 0 moves");
  await open("tetrahedron/1u08");
  await page.keyboard.press("a");
  await shows("#status", /^Blocked\. The triangle .* hexagon of cell \d\.$/);
});

test("a list takes the arrow keys until a roll", async () => {
  await open("cube/1u02");
  await ask("#start-face", "element.focus()");
  for (const key of ["ArrowDown", "a", "b", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await address(), /start=0,1,0&moves=ab.$/);
  await page.keyboard.press("Tab");
  assert.equal(await ask(":focus", "element.id"), "undo");
});

test("a solid that cannot roll is offered no roll", async () => {
  await open("truncated_cube/1u01");
  await shows("#status", "cannot roll from any start");
  assert.ok(await ask("#controls", "!element.checkVisibility()"));
  assert.ok(!(await texts("#area-legend li")).includes("reached"), "the solid covers its only tile");
  assert.equal(await count("#area .keycap"), 0);
});

test("the board is zoomed and dragged, and a drag is no click", async () => {
  const solid = () => boxOf("#area .solid");
  const drawn = () => page.evaluate("new Promise(requestAnimationFrame)");
  await paint(true);
  await open("j39/2u09");
  const opening = await solid();
  assert.ok(opening.width > 30);
  await click("#zoom-area");
  await drawn();
  assert.ok((await solid()).width < opening.width / 2);
  await click("#zoom-solid");
  await drawn();
  await drag([300, 300], [400, 350]);
  await drawn();
  assert.equal(Math.round((await solid()).x - opening.x), 100);
  await shows("#status", "after 0 moves");
  await page.keyboard.press("+");
  await drawn();
  assert.ok((await solid()).width > 1.3 * opening.width);
});

test("keys roll only while the floor is in sight, and bring all of it into sight", async () => {
  await open("octahedron/1u01");
  await page.evaluate("scrollTo(0, 200)");
  await page.keyboard.press("ArrowDown");
  await shows("#status", "after 1 move");
  await assertOnScreen("#area", "#status");

  await paint(true);
  await page.evaluate("scrollTo(0, 650)");
  for (const key of ["a", "u", "ArrowDown"]) await page.keyboard.press(key);
  await until("scrollY > 650");
  await shows("#status", "after 1 move");
});
