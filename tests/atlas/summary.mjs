// What `settle` knows, and the atlas of a run that is larger than its matrix.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, click, folder, inspect, open, picture, shows, texts, until } from "./site.mjs";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("the embedded answers are the committed ones, and each solid is listed under its own", async () => {
  const table = read("results/settled/settled.csv");
  const rows = table.split("\n").map((row) => row.split(","));
  await open("summary");
  for (const answer of ["yes", "never", "open"]) {
    const expected = rows.filter(([id, own]) => own === answer && !id.endsWith("_mirror")).map(([id]) => id);
    const listed = await ask(
      `#settled-${answer}`,
      `[...element.querySelectorAll('a[href^="#?q="]')].map((link) => link.hash.slice("#?q=".length))`,
    );
    assert.deepEqual(listed.sort(), expected.sort());
  }
  await picture("summary");
  await click('#settled-yes [href="#j3/3u15"]');
  await shows("#settled", "It reaches every tile on a tiling with k = 3");
});

test("a large run's atlas says what it leaves out, and rolls on tilings that have no label", async () => {
  await open("", "large");
  await shows("#part", "24 of this run’s 575 tilings");
  await shows("#count", "192 pairs of 8 solids");
  await picture("large");
  await open("summary", "large");
  assert.deepEqual(await texts("#settled-untried li a"), ["7-gonal prism", "23-gonal antiprism"]);
  await shows("#settled-yes", "Least k: 8. Its tiling is not in this atlas.");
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
