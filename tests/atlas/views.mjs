// The view of a pair's board: it stays where the visitor put it, and a link holds it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  address,
  assertOnScreen,
  boxOf,
  choose,
  click,
  drag,
  open,
  page,
  paint,
  picture,
  resize,
  shows,
  texts,
  until,
} from "./site.mjs";

const view = () => page.evaluate("pairPage.board.camera.view");

test("far from the solid, a start can be chosen, and only a roll brings the view back", async () => {
  await paint(true);
  await open("cube/1u02");
  for (let i = 0; i < 2; i++) await drag([800, 400], [100, 400]);
  const far = await view();
  await page.mouse.click(450, 400);
  await shows("#status", "not next to the solid");
  await page.keyboard.press("p");
  assert.deepEqual(await view(), far);
  await page.mouse.click(450, 400);
  assert.match(await address(), /at=-?\d\d/);
  assert.deepEqual(await view(), far);

  await drag([800, 400], [100, 400]);
  await page.keyboard.press("a");
  await assertOnScreen("#area .solid");
});

test("a link holds the view, on any screen", async () => {
  await paint(true);
  const framing = () => page.evaluate("pairPage.board.camera.framing()");
  for (const pair of ["j1/1u06", "cube/1u01"]) {
    await open(pair);
    await drag([800, 400], [100, 500]);
    await page.keyboard.press("-");
    const { centre, span } = await framing();
    await until(`location.hash.endsWith(",${Number(span.toFixed(2))}")`);
    const link = await address();
    await open("j2/1u01");
    if (pair === "cube/1u01") await resize(PHONE);
    await open(link.slice(1));
    const shared = await framing();
    const gaps = [shared.span - span, shared.centre[0] - centre[0], shared.centre[1] - centre[1]];
    assert.ok(Math.hypot(...gaps) < 0.01, link);
    assert.deepEqual(await texts("#trouble"), []);
  }
});

test("zoomed out, the letters of the rolls stay legible and apart, and a click on one rolls", async () => {
  await open("j1/1u06");
  const letters = await texts("#area .keycap");
  await open("j1/1u06?view=0,0,90");
  assert.deepEqual(await texts("#area .keycap"), letters);
  const boxes = await page.evaluate(
    '[...document.querySelectorAll("#area .keycap rect")].map((key) => key.getBoundingClientRect().toJSON())',
  );
  for (const [i, box] of boxes.entries()) {
    assert.ok(box.width >= 16);
    for (const other of [await boxOf("#area .solid"), ...boxes.slice(0, i)])
      assert.ok(
        box.left >= other.right ||
          box.right <= other.left ||
          box.top >= other.bottom ||
          box.bottom <= other.top,
      );
  }
  await picture("zoomed-out");
  await click("#area .keycap");
  assert.match(await address(), new RegExp(`moves=${letters[0].toLowerCase()}&`));
});

test("a reload keeps the view that followed the solid", async () => {
  await open("cube/1u02");
  const opening = await view();
  await page.evaluate(`for (const key of [...Array(25).fill("arrowright"), ...Array(5).fill("arrowleft")])
    pairPage.press(key)`);
  await page.keyboard.press("u");
  const followed = await view();
  assert.notDeepEqual(followed, opening);
  await page.reload();
  await shows("#status", "after 29 moves");
  assert.deepEqual(await view(), followed);
});

test("a link to a start from the lists, or to a picked one, opens in the same view", async () => {
  const pick = async () => {
    await page.keyboard.press("p");
    await page.mouse.click(300, 300);
  };
  for (const change of [() => choose("#start-cell", "1"), pick]) {
    await open("j1/1u06");
    await change();
    const [link, before] = [await address(), await view()];
    await open("cube/1u02");
    await open(link.slice(1));
    const { centre, scale } = await view();
    const gaps = [scale / before.scale - 1, centre[0] - before.centre[0], centre[1] - before.centre[1]];
    assert.ok(link.includes("start=") && Math.hypot(...gaps) < 0.01, link);
  }
});
