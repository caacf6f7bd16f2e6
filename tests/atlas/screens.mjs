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
  await ask("#matrix a", "element.focus()");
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
  await ask("#matrix a", "element.focus({ preventScroll: true })");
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
