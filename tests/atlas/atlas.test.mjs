// The atlas, opened from disk in headless Chromium. SCREENSHOTS=DIR keeps pictures of its pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "atlas-"));
const rollatlas = (...words) =>
  execFileSync(process.env.ROLLATLAS, words, { encoding: "utf8", stdio: "pipe" });
const faults = [];
let browser, page;

before(async () => {
  rollatlas("run", "--tables-only", "--out", join(folder, "run"));
  rollatlas("atlas", join(folder, "run"));
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((path) => names.map((name) => join(path, name)));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? paths.find(existsSync) });
  page = await browser.newPage({ offline: true, viewport: { width: 1250, height: 1150 } });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("requestfailed", (request) => faults.push(request.url()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
});

afterEach(() => assert.deepEqual(faults, []));

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(address, view) {
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(join(folder, "run/atlas/index.html"))}#${address}`);
  await page.waitForSelector(view);
}

const shows = (id, text) => page.locator(id).filter({ hasText: text }).waitFor({ timeout: 10000 });
const picture = (name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });

test("the matrix is filtered and searched, and the filter can be linked", async () => {
  await open("", "#matrix-view");
  await shows("#count", "8,540 pairs");
  await picture("matrix");
  await page.getByLabel("stable plane", { exact: true }).check();
  await shows("#count", /^33 pairs/);
  await page.getByLabel("Property").selectOption("orientation-complete");
  await page.getByLabel("Faces at most").fill("12");
  await shows("#count", /^3 pairs/);
  await page.reload();
  await shows("#count", /^3 pairs/);
  assert.deepEqual(await page.locator("#matrix tbody th").allTextContents(), ["j50", "j62", "j84"]);
  await page.getByRole("button", { name: "Clear" }).click();
  await shows("#count", "8,540 pairs");
  await page.getByLabel("Search").fill("J1 3²·4·3·4 1u06");
  await shows("#count", /^1 pair\./);
  await page.locator("#matrix a").click();
  await shows("#subtitle", "j1 on 1u06: unstable plane");
});

test("every class has a linkable view with its properties", async () => {
  for (const [pair, fact] of [
    ["j44/2u05", "68/77 of all tiles"],
    ["j26/2u09", "a band along"],
    ["j74/2u09", "17 tiles"],
    ["cube/1u01", "none"],
  ]) {
    await open(pair, "#pair-view");
    await shows("#facts", fact);
    for (const panel of ["area", "stability", "net", "solid"])
      assert.ok(await page.locator(`#${panel} path`).count());
  }
  await open("summary", "#summary-view");
  await shows("#witnesses", "j3 on 3u15");
  await picture("summary");
  await open("<img src=x>/1u01", "#trouble");
  assert.equal(await page.locator("#trouble img").count(), 0);
});

test("clicks and keys roll the solid exactly as the program does", async () => {
  for (const [solid, tiling, goal] of [
    ["snub_cube", "1u01", "0,9,-7"],
    ["hexagonal_antiprism", "1u04", "3,1,1"],
    ["j1", "1u06", "2,2,1"],
  ]) {
    const { moves, positions } = JSON.parse(rollatlas("inspect", solid, tiling, "--to", goal, "--json"));
    await open(`${solid}/${tiling}`, "#pair-view");
    for (const [i, side] of moves.entries()) {
      await (i % 2 ? page.keyboard.press(String(side)) : page.locator(`[data-side="${side}"]`).click());
      const [cell, x, y, face] = positions[i];
      await shows(
        "#status",
        `Face ${face} is down, on cell ${cell} of period (${x},${y}), after ${i + 1} move`,
      );
    }
  }
  await picture("pair");
});

test("arrow keys roll, a blocked roll says so, and moves can be undone", async () => {
  await open("cube/1u02", "#pair-view");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "ArrowLeft", "u"]) await page.keyboard.press(key);
  await shows("#status", "period (2,1), after 3 moves");
  await page.getByRole("button", { name: "Restart" }).click();
  await shows("#status", "period (0,0), after 0 moves");
  await open("tetrahedron/1u08", "#pair-view");
  await page.locator('[data-side="0"]').click();
  await shows("#status", /^Blocked.*after 0 moves/);
});
