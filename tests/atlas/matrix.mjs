// The first page.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ask,
  assertOnScreen,
  choose,
  click,
  count,
  fill,
  go,
  open,
  page,
  picture,
  shows,
  texts,
  until,
} from "./site.mjs";

const focused = () => page.evaluate("document.activeElement.hash");

test("the first screen says what the site is about, with an example of each class", async () => {
  await open("");
  await page.evaluate("scrollTo(0, 0)");
  await shows("#count", "8,540 pairs");
  await until('document.querySelectorAll("#classes .example[href]").length === 6');
  await assertOnScreen("#matrix-view h1", "#classes", "#results > .note", "#matrix tbody tr:first-child");
  assert.deepEqual(await texts("#classes strong"), [
    "Plane. ",
    "Quasi. ",
    "Hollow. ",
    "Band. ",
    "Bounded. ",
    "Incompatible. ",
  ]);
  await shows("#about-stable", "A pair of class Plane or Quasi is stable");
  await picture("matrix");
  await click("#classes li:nth-child(4) .example");
  await shows("#verdict", /^Band/);
});

test("the matrix is filtered and searched, and the filter can be linked", async () => {
  await open("?class=stable+plane");
  await shows("#count", /^33 pairs/);
  await choose('[name="property"]', "orientation-complete");
  await fill('[name="faces"]', "12");
  await shows("#count", /^3 pairs/);
  await page.reload();
  await shows("#count", /^3 pairs/);
  assert.deepEqual(await texts("#matrix .name"), [
    "J50 biaugmented triangular prism",
    "J62 metabidiminished icosahedron",
    "J84 snub disphenoid",
  ]);
  assert.deepEqual(await texts("#marks .mark"), ["✓"]);
});

test("the matrix is one tab stop, and the arrow keys move in it", async () => {
  await open("?q=platonic&k=1");
  await ask('[type="reset"]', "element.focus()");
  for (const [key, pair] of [
    ["Tab", "#tetrahedron/1u01"],
    ["ArrowLeft", "#tetrahedron/1u01"],
    ["End", "#tetrahedron/1u11"],
    ["PageDown", "#icosahedron/1u11"],
    ["Home", "#icosahedron/1u01"],
    ["PageUp", "#tetrahedron/1u01"],
    ["ArrowDown", "#cube/1u01"],
    ["ArrowRight", "#cube/1u02"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await focused(), pair, key);
  }
  await shows("#readout", "Cube on 4⁴: stable plane");
  assert.equal(await count('#matrix a:not([tabindex="-1"])'), 1);
  await page.keyboard.press("Enter");
  await shows("#title", "Cube on 4⁴");
  await go();
  assert.equal(await focused(), "#cube/1u02");

  await open("?q=platonic&k=1&class=stable+plane");
  await ask("#matrix td a", "element.focus()");
  for (const pair of ["#cube/1u02", "#octahedron/1u01"]) {
    await page.keyboard.press("ArrowDown");
    assert.equal(await focused(), pair, "the nearest match of the next row");
  }
});

test("the arrow keys reach every match of a sparse matrix", async () => {
  await open("?class=unstable+plane");
  const matches = await ask("#matrix", '[...element.querySelectorAll("td a")].map(({ hash }) => hash)');
  assert.equal(matches.length, 62);
  await ask("#matrix td a", "element.focus()");
  for (const match of matches) {
    assert.equal(await focused(), match);
    await page.keyboard.press("ArrowRight");
  }
});

test("each tick leads to a tiling on which the solid rolls the plane, also if its row has none", async () => {
  await open("");
  const rows = await ask(
    "#matrix",
    `[...element.querySelectorAll("tr:has(.mark.yes)")].map((row) => ({
    link: row.querySelector("th a").hash,
    hasPlane: Boolean(row.querySelector('[aria-label$=" plane"]')),
  }))`,
  );
  const links = rows.filter(({ hasPlane }) => !hasPlane).map(({ link }) => link);
  assert.equal(links.length, 9);
  await click(`#matrix th [href="${links[0]}"]`);
  await shows("#verdict", /table plane/);
  for (const link of links) {
    await open(link.slice(1));
    await shows("#outcome", "plane: it reaches every tile");
  }
  await open("?q=j4");
  await click("#matrix th a");
  await shows("#summary-view [open] summary", "Why not?");
});
