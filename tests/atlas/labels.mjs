// Labels and numbers are whole and legible.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESK, PHONE, open, page, resize, shows } from "./site.mjs";

test("a small run's labels are whole, and its opening names only its own classes", async () => {
  await open("", "small");
  await shows("#about-stable", "A pair of class Plane is stable");
  await shows("#matrix .name", "cupolarotunda (mirror)");
  await shows("#matrix .label", "2u10 (3³.4²; 3².4.3.4)₂");
  for (const screen of [DESK, PHONE]) {
    await resize(screen);
    const cut = await page.evaluate(`[...document.querySelectorAll("#matrix th *")]
      .filter((label) => getComputedStyle(label).display !== "inline")
      .filter((label) => label.scrollWidth > label.clientWidth + 2 || label.scrollHeight > label.clientHeight + 2)
      .map((label) => label.textContent)`);
    assert.deepEqual(cut, []);
  }
});

test("the numbers of neighbouring tiles, and of faces, stand apart", async () => {
  await open("j35/3u09");
  for (const [picture, count] of [
    ["#stability", 28],
    ["#net", 20],
  ]) {
    const boxes = await page.evaluate(
      `[...document.querySelectorAll("${picture} text")].map((text) => text.getBoundingClientRect().toJSON())`,
    );
    assert.equal(boxes.length, count);
    for (const [i, one] of boxes.entries()) {
      for (const other of boxes.slice(0, i)) {
        const gap = Math.max(
          one.left - other.right,
          other.left - one.right,
          one.top - other.bottom,
          other.top - one.bottom,
        );
        assert.ok(gap >= 3, `${picture} has numbers ${gap} px apart`);
      }
    }
  }
});
