// What the first page calls things, in a run of a few pairs.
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
