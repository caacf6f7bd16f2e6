// What `settle` knows, and the atlas of a run that is larger than its matrix.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  PHONE,
  address,
  ask,
  click,
  count,
  fill,
  folder,
  go,
  inspect,
  open,
  page,
  picture,
  resize,
  rollatlas,
  shows,
  texts,
  until,
} from "./site.mjs";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("the embedded answers are the committed ones, and each solid is listed under its own", async () => {
  const table = read("results/settled/settled.csv");
  const rows = table.split("\n").map((row) => row.split(","));
  await open("summary");
  for (const answer of ["yes", "never", "open"]) {
    const expected = rows
      .filter(([id, settled]) => settled === answer && !id.endsWith("_mirror"))
      .map(([id]) => id);
    const listed = await ask(
      `#settled-${answer}`,
      `[...element.querySelectorAll('a[href^="#?q="]')].map((link) => link.hash.slice("#?q=".length))`,
    );
    assert.deepEqual(listed.sort(), expected.sort());
  }
  await picture("summary");
  await click('#settled-yes [href="#j3/3u15"]');
  await shows("#settled", "Yes.");
  await click("#settled a");
  await shows("#summary-view [open]", "k = 3");
});

test("the summary finds a solid by name, with the sentences of explain and a picture", async () => {
  await open("summary");
  assert.equal(await count("#summary-view details[open]"), 0);
  for (const [name, id] of [
    ["square cupola", "j4"],
    ["J20", "j20"],
    ["snub cube", "snub_cube"],
  ]) {
    await fill("#find input", name);
    await shows("#found", /^1 solid\./);
    const sentences = await texts("#summary-view [open] p:not(.note)");
    const printed = (await rollatlas("explain", id)).replace(/\s+/g, " ");
    assert.ok(sentences.length > 1);
    for (const sentence of sentences) assert.ok(printed.includes(sentence), sentence);
    await until(`document.querySelector('#summary-view [open] [src$="/${id}.svg"]')?.naturalWidth`);
    await picture(`summary-${id}`);
  }
  assert.equal(await address(), "#summary?q=snub+cube");
  await go();
  assert.equal((await texts(".cards > li")).length, 122);
  await fill("#find input", "kagome");
  await shows("#found", "no solid called “kagome”");
  await click("#found a");
  await shows("#count", "122 solids and 1 tiling.");
});

test("every witness is there to roll, and adds nothing to the matrix", async () => {
  await open("summary");
  const links = await ask(
    "#settled-yes",
    '[...element.querySelectorAll("li > p a")].map(({ hash }) => hash)',
  );
  assert.equal(links.length, await count("#settled-yes li"));
  const classes = await page.evaluate(`Promise.all(${JSON.stringify(links)}.map(async (link) => {
    const [solid, id] = link.slice(1).split("/");
    const place = ATLAS.solids.findIndex(({ id }) => id === solid);
    const tiling = await loadTiling(id);
    return new Pair(ATLAS.solids[place], tiling).area(positionOf(tiling.pairs[place].starts[0].start)).class;
  }))`);
  assert.deepEqual(new Set(classes), new Set(["plane"]));
  await click('#settled-yes [href^="#j18/16u-"]');
  await shows("#outcome", "plane: it reaches every tile");
  await page.keyboard.press((await texts("#area .keycap"))[0].toLowerCase());
  await shows("#status", "after 1 move");
  await shows("#command", "--from results/settled");
  await picture("witness");
  await open("?q=j18");
  await shows("#count", "70 pairs of 1 solid and 70 tilings");
});

test("a large run's atlas says what it leaves out, and rolls on tilings that have no label", async () => {
  await open("", "large");
  await shows("#part", "24 of this run’s 575 tilings");
  await shows("#count", "192 pairs of 8 solids");
  await picture("large");
  await open("summary", "large");
  assert.deepEqual(await texts("#settled-untried li a"), ["7-gonal prism", "23-gonal antiprism"]);
  await shows("#settled-yes", "The least k is 8. Roll it on a tiling with k = 8");
  await ask("#figures img", "element.scrollIntoView()");
  await until('document.querySelector("#figures img").naturalWidth > 0');

  await click('#settled-yes [href^="#j45/5u-"]');
  await shows("#outcome", "plane: it reaches every tile");
  const [solid, tiling] = (await texts("#ids"))[0].split(" on ");
  const from = ["--from", join(folder, "large")];
  const { moves, positions } = await inspect(solid, tiling, ...from, "--to", "0,1,0");
  const [cell, x, y, face] = positions.at(-1);
  await open(`${solid}/${tiling}?moves=${moves.map((side) => "abcd"[side]).join("")}`, "large");
  await shows("#status", `Face ${face} is down, on cell ${cell} of period (${x},${y})`);
});

test("the summary takes all the words for a solid's name, even if a tiling has that name", async () => {
  const names = () => texts(".cards > li > a");
  for (const words of ["square", "elongated triangular"]) {
    await open(`summary?q=${words}`);
    assert.ok(
      (await names()).some((name) => name.includes(`${words} pyramid`)),
      words,
    );
  }
  await open("summary?q=snub+cube+mirror");
  assert.deepEqual(await names(), []);
  await shows("#found", "no solid called “snub cube mirror”");
});

test("Back from a picture, a pair or a row of the matrix returns to the same place in the summary", async () => {
  await resize(PHONE);
  await open("summary");
  const card = '#settled-yes li:has([href="#?q=j18"])';
  await click(`${card} summary`);
  await until(`document.querySelector(${JSON.stringify(`${card} img`)})?.naturalWidth`);
  for (const link of [`${card} img`, `${card} > p a`, `${card} > a`]) {
    await ask(link, 'element.scrollIntoView({ block: "center" })');
    const place = await page.evaluate("scrollY");
    await click(link);
    await until('byId("summary-view").hidden');
    if (link.endsWith("img")) await until('document.querySelector("#picture-view img").width > innerWidth');
    await go();
    assert.equal(await page.evaluate("scrollY"), place, link);
    assert.ok(await ask(`${card} details`, "element.open"));
  }
  await click(`${card} summary`);
});
