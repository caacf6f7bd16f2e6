// The site on a small desktop and on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DESK,
  PHONE,
  ask,
  assertOnScreen,
  boxOf,
  click,
  isUncovered,
  open,
  page,
  picture,
  pixelOf,
  resize,
  shows,
} from "./site.mjs";

test("instructions, Blocked and Undo lie above the fold, and a tile is large enough to tap", async () => {
  for (const screen of [DESK, PHONE]) {
    await resize(screen);
    await open("j1/1u06");
    await open("j39/2u09");
    await assertOnScreen("#area", "#status", "#undo", "#controls .note");
    assert.ok((await boxOf("#area .solid")).width > 30);
    if (screen === DESK) await assertOnScreen("#area-legend", "#starting");
    await picture(`pair-${screen.width}`);
  }
});

test("on a phone no page is wider than the screen, and the panned matrix keeps its labels", async () => {
  await resize(PHONE);
  for (const address of ["summary", "summary?q=j20", "j47/3u15", "?k=3&faces=14"]) {
    await open(address);
    assert.ok(await ask("html", "element.scrollWidth <= element.clientWidth"), address);
  }
  await ask("#matrix td a", "element.focus()");
  await page.keyboard.press("End");
  for (let i = 0; i < 3; i++) await page.keyboard.press("PageDown");
  await page.evaluate("scrollTo(0, document.body.scrollHeight)");
  await shows("#readout", " on ");
  assert.ok(await page.evaluate('byId("panes").scrollLeft > 500 && byId("panes").scrollTop > 100'));
  await assertOnScreen(":focus", "#matrix tr:focus-within th", '#matrix [scope="col"]:last-child');
  await picture("matrix-panned");
});

test("on a phone the readout is whole, and neither it nor the labels hide the focused square", async () => {
  await resize(PHONE);
  await open("?k=3&q=elongated");
  await page.evaluate("scrollTo(0, 0)");
  await ask("#matrix td a", "element.focus({ preventScroll: true })");
  const isWhole =
    "element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight";
  const keys = ["ArrowDown", "End", "PageDown", "PageDown", ...Array(4).fill("ArrowDown"), "ArrowRight"];
  for (const key of [...keys, "PageDown", "PageUp", "PageUp", "PageUp", "ArrowUp", "ArrowLeft"]) {
    await page.keyboard.press(key);
    assert.ok(await isUncovered(":focus"), key);
    assert.ok((await isUncovered("#readout")) && (await ask("#readout", isWhole)), key);
  }
  await picture("readout");
});

test("on a phone each control that chooses a start is in view with the floor", async () => {
  await resize(PHONE);
  await open("j1/1u06");
  for (const block of ["end", "start"]) {
    await ask("#starting", `element.scrollIntoView({ block: "${block}" })`);
    for (const selector of ["#board", "#outcome", '[data-class="bounded"]', "#start-side", "#place"])
      assert.ok(await isUncovered(selector), selector);
  }
  await click('[data-class="bounded"]');
  await shows("#outcome", "bounded");
  assert.ok((await isUncovered("#board")) && (await isUncovered("#outcome")));
  await picture("starting");
});

test("on a short phone the prompt to pick a tile, and each refusal, show beside the pinned floor", async () => {
  await resize({ width: 390, height: 720 });
  await open("j47/3u04");
  await ask("#starting", 'element.scrollIntoView({ block: "end" })');
  await click("#place");
  await shows("#status", "Pick the tile");
  assert.ok(await isUncovered("#status"));
  const hexagon = await page.evaluate(`{
    const { pair, board: { scene } } = pairPage;
    tilesIn(pair.tiling, scene.view.centre, [2, 2])
      .find((tile) => pair.tiling.cells[tile[0]].length === 6 && scene.shows(tileCentre(pair.tiling, tile)));
  }`);
  await page.mouse.click(...(await pixelOf(hexagon)));
  await shows("#status", "No face fits that tile");
  for (const selector of ["#area", "#status", "#place"]) assert.ok(await isUncovered(selector), selector);
  await picture("refusal");
});

test("on a phone a button on the first screen jumps to the matrix", async () => {
  await resize(PHONE);
  await open("");
  await page.evaluate("scrollTo(0, 0)");
  await assertOnScreen("#jump button");
  await picture("matrix-390");
  await click("#jump button");
  assert.ok(await isUncovered("#matrix td a"));
  await picture("jumped");
});
