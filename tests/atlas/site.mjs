// The atlases and the one browser that all tests share. SCREENSHOTS=DIR keeps pictures of the pages, and
// BROWSER_ENGINE names another file of browsers/ than chromium.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

export const DESK = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };
export const folder = mkdtempSync(join(tmpdir(), "atlas-"));
export let page;
/** Milliseconds after which waiting fails. */
const PATIENCE = 15000;
const faults = [];
/** A promise for each atlas, so that a test waits only for its own. */
const written = {};
let browser;
let screen;
let isPainting;
/** The atlas that is loaded. */
let loaded;

export async function rollatlas(...words) {
  const { stdout } = await promisify(execFile)(process.env.ROLLATLAS, words);
  return stdout;
}

export async function inspect(...words) {
  return JSON.parse(await rollatlas("inspect", ...words, "--json"));
}

/** Writes the atlas that `open` then knows by this name. */
export function addAtlas(name, selection) {
  written[name] ??= writeAtlas(name, selection);
  return written[name];
}

async function writeAtlas(name, selection, options = []) {
  await rollatlas("run", "--tables-only", "--out", join(folder, name), ...selection);
  await rollatlas("atlas", join(folder, name), ...options);
}

/** Sets the size of the screen. */
export async function resize(size) {
  if (size === screen) return;
  screen = size;
  await browser.resize(size);
  await until(`innerWidth === ${size.width} && innerHeight === ${size.height}`);
}

/**
 * Restores or minimises Chromium's window. Minimised, the page is laid out and takes input as usual, but gets a
 * frame only once a second, which saves painting each step. A test that waits for frames asks for them.
 */
export async function paint(isWanted) {
  const state = isWanted || Boolean(process.env.SCREENSHOTS);
  if (state === isPainting) return;
  isPainting = state;
  await browser.paint?.(state);
}

async function start() {
  const { launch } = await import(`./browsers/${process.env.BROWSER_ENGINE ?? "chromium"}.mjs`);
  browser = await launch(mkdtempSync(join(folder, "profile-")));
  ({ page } = browser);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await resize(DESK);
  await paint(false);
}

before(() => {
  const large = "j1,j45,j45_mirror,snub_cube,snub_cube_mirror,j23,prism_7,antiprism_23";
  written.thesis = writeAtlas("thesis", []);
  written.large = writeAtlas("large", ["--max-k", "5", "--solids", large], ["--max-tilings", "24"]);
  written.small = writeAtlas("small", ["--solids", "cube,j47,j47_mirror", "--tilings", "1u02,2u09,2u10"]);
  return start();
});

afterEach(async () => {
  await paint(false);
  await resize(DESK);
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser?.close();
  await Promise.allSettled(Object.values(written));
  rmSync(folder, { recursive: true });
});

/** Goes to an address, and waits until the page has followed it. A site that is open is not loaded again. */
export async function open(address, run = "thesis") {
  await written[run];
  if (run !== loaded) await page.goto(`${pathToFileURL(join(folder, run, "atlas/index.html"))}#${address}`);
  loaded = run;
  await page.evaluate(`writeAddress(${JSON.stringify(`#${address}`)}, "push"); route()`);
}

/** Presses Back, or with 1 Forward, and waits for the page to follow. */
export function go(steps = -1) {
  return page.evaluate(`new Promise((resolve) => {
    addEventListener("hashchange", () => setTimeout(resolve), { once: true });
    history.go(${steps});
  })`);
}

/** The value of an expression in `element`, the first that matches. A locator would load a large script. */
export function ask(selector, expression) {
  return page.evaluate(`{
    const element = document.querySelector(${JSON.stringify(selector)});
    ${expression};
  }`);
}

/** Types over what a box holds. */
export async function fill(selector, text) {
  await ask(selector, "element.focus(); element.select()");
  await page.keyboard.insertText(text);
}

/** Chooses from a list, which then has the focus. */
export function choose(selector, value) {
  return ask(
    selector,
    `element.focus();
    element.value = ${JSON.stringify(value)};
    for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }))`,
  );
}

/** The text of each element that matches and is not hidden. */
export function texts(selector) {
  return page.evaluate(`[...document.querySelectorAll(${JSON.stringify(selector)})]
    .filter((element) => element.checkVisibility())
    .map((element) => element.textContent.replace(/\\s+/g, " "))`);
}

/** Waits until an element shows a text or a pattern. This takes a fraction of a locator's time. */
export async function shows(selector, wanted) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const seen = await texts(selector);
    if (seen.some((text) => (wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted)))) return;
    assert.ok(Date.now() < deadline, `${selector} shows “${seen}”, and not “${wanted}”`);
    await setTimeout(10);
  }
}

/** Waits until an expression holds in the page. */
export async function until(expression) {
  const deadline = Date.now() + PATIENCE;
  while (!(await page.evaluate(`Boolean(${expression})`))) {
    assert.ok(Date.now() < deadline, `never true: ${expression}`);
    await setTimeout(10);
  }
}

export const count = (selector) =>
  page.evaluate(`document.querySelectorAll(${JSON.stringify(selector)}).length`);

export const address = () => page.evaluate("location.hash");

export async function picture(name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** Where the middle of a tile is on the screen. */
export function pixelOf(tile) {
  return page.evaluate(`{
    const { left, top } = byId("area").getBoundingClientRect();
    const [x, y] = pairPage.board.scene.pixel(tileCentre(pairPage.pair.tiling, [${tile}]));
    [left + x, top + y];
  }`);
}

export const boxOf = (selector) => ask(selector, "element.getBoundingClientRect().toJSON()");

/** Clicks with the mouse, on a link's first line. A locator would first wait for several frames. */
export async function click(selector) {
  const { x, y, width, height } = await ask(
    selector,
    'element.scrollIntoView({ block: "nearest" }); element.getClientRects()[0].toJSON()',
  );
  await page.mouse.click(x + width / 2, y + height / 2);
}

/** Drags the mouse between two points of the screen. */
export async function drag(from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

/** Whether an element is on the screen, with nothing over its top, middle or bottom. */
export function isUncovered(selector) {
  return ask(
    selector,
    `const { x, y, width, height } = element.getBoundingClientRect();
    [2, height / 2, height - 2].every((down) => element.contains(document.elementFromPoint(x + width / 2, y + down)))`,
  );
}

/** Asserts that each element can be seen whole without scrolling. */
export async function assertOnScreen(...selectors) {
  const { width, height } = screen;
  for (const selector of selectors) {
    const box = await boxOf(selector);
    const isInside =
      box.width && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(isInside, `${selector} is at ${JSON.stringify(box)}`);
  }
}
