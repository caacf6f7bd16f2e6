// Addresses, and the browser's history.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { address, ask, choose, click, fill, folder, go, open, page, shows, texts } from "./site.mjs";

test("a malformed address gives a message, as text, above a page that works", async () => {
  for (const [malformed, message] of [
    ["j1/1u06?start=1,2", "A start is a cell, a face and a side"],
    ["j1/1u06?start=9,0,0", "cells 0 to 5, not 9"],
    ["j1/1u06?start=0,9,0", "faces 0 to 4, not 9"],
    ["j1/1u06?start=1,2,3", "sides 0 to 2, not 3"],
    ["prism_7/1u06?start=0,0,0", "does not fit the triangle"],
    ["j1/1u06?at=1e99,0", "two whole numbers"],
    ["j1/1u06?moves=ae", "Move 2, “e”"],
    ["j1/1u06?moves=%", "Move 1, “%”"],
    ["j1/1u06?start=<img src=x>", "“<img src=x>”"],
    ["j1/1u06?view=1e99,0,5", "A view is a point and a width"],
    ["prism_7/1u01?view=0,0", "A view is a point and a width"],
    ["summary?k=1", "no filter “k=1”"],
    ["j1/8u-2a0cb679fc4ae02e", "no pair"],
    ["j1/1u06?move=a", "no “move”"],
    ["prism_7/1u01?start=0,0,0", "no start"],
    ["?q=j1&class=round&k=9", "“class=round” or “k=9”"],
    ["<img src=x>/1u01", "no pair"],
    ["j1/constructor", "no pair"],
    ["j1", "no pair"],
  ]) {
    await open(malformed, "large");
    await shows("#trouble", message);
    assert.deepEqual(await texts("#trouble *"), []);
    assert.equal((await texts("main h1")).length, 1);
  }
  await open("J1/1U06", "large");
  assert.ok(await ask("#trouble", "!element.checkVisibility()"));
});

test("a missing file is named", async () => {
  await open("", "large");
  const id = await page.evaluate("ATLAS.tilings.findLast(({ id }) => !(id in TILINGS)).id");
  const file = join(folder, `large/atlas/tilings/${id}.js`);
  renameSync(file, `${file}.away`);
  await open(`j1/${id}`, "large");
  await shows("#trouble", `tilings/${id}.js is missing`);
  renameSync(`${file}.away`, file);
});

test("Clear drops the filters of the address, and a search leads on to a pair", async () => {
  await open("?q=j1&k=1&class=band", "large");
  await click('[type="reset"]');
  await shows("#count", "192 pairs");
  await fill('[name="q"]', "J1 3²·4·3·4 1u06");
  await shows("#count", /^1 pair /);
  await click("#matrix td a");
  await shows("#verdict", "Unstable plane");
});

test("Back undoes each change of a filter, and the typing of a word at once", async () => {
  const form = () => ask("#filters", "String(new URLSearchParams(new FormData(element)))");
  const state = async () => [await address(), await form(), await texts("#count")];
  await open("?faces=99", "small");
  const states = [];
  for (const change of [
    async () => {
      await ask('#filters [name="q"]', "element.focus()");
      for (const key of "cube") await page.keyboard.press(key);
    },
    () => choose('[name="k"]', "1"),
    () => choose('[name="k"]', "2"),
    () => click('[value="stable plane"]'),
    () => click('#filters [type="reset"]'),
  ]) {
    states.push(await state());
    await change();
  }
  for (const before of states.reverse()) {
    await go();
    assert.deepEqual(await state(), before);
  }
});

test("Back, Forward and a reload lose neither filters, start nor moves", async () => {
  await open("?q=j47", "small");
  await fill('[name="q"]', "cube");
  await click('[value="stable plane"]');
  await click('#matrix [href="#cube/1u02"]');
  await shows("#status", "after 0 moves");
  for (const key of "aab") await page.keyboard.press(key);
  assert.equal(await address(), "#cube/1u02?start=0,0,0&moves=aab");
  const first = await texts("#status");
  await choose("#start-face", "3");
  await page.keyboard.press("c");
  assert.equal(await address(), "#cube/1u02?start=0,3,0&moves=c");
  const second = await texts("#status");
  assert.equal(await ask("#home", "element.hash"), "#?class=stable+plane&q=cube");

  await go();
  await shows("#status", first[0]);
  await go();
  await shows("#matrix", "cube");
  assert.equal(await ask('[name="q"]', "element.value"), "cube");
  assert.ok(await ask('[value="stable plane"]', "element.checked"));
  await go(1);
  await go(1);
  await shows("#status", second[0]);
  await page.reload();
  await shows("#status", second[0]);
  assert.equal(await ask("#start-face", "element.value"), "3");
});
