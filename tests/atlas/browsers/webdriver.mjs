// As much of Playwright's page as the tests use, over WebDriver. Playwright needs its own builds of Firefox and WebKit.
import { writeFileSync } from "node:fs";

/**
 * @typedef {object} Browser
 * @property {import("playwright-core").Page} page
 * @property {(size: {width: number, height: number}) => Promise<void>} resize Sets the size of the screen.
 * @property {(isWanted: boolean) => Promise<void>} [paint] Restores or minimises the window.
 * @property {() => Promise<void>} close
 */

/**
 * @typedef {object} Driver
 * @property {(expression: string) => Promise<string>} evaluate
 * @property {(actions: object[]) => Promise<void>} perform
 * @property {(url: string) => Promise<void>} goto
 * @property {() => Promise<void>} reload
 * @property {() => Promise<string>} screenshot A PNG file, in base 64.
 */

/** WebDriver's codes for keys that have a name. */
const KEYS = {
  Tab: "\uE004",
  Enter: "\uE006",
  PageUp: "\uE00E",
  PageDown: "\uE00F",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

/**
 * An expression for the script's value as JSON, with the page's errors since the last one.
 * @type {(script: string) => string}
 */
const reporting = (script) => `(async () => {
  if (!window.faults) addEventListener("error", ({ message }) => faults.push(message));
  window.faults ??= [];
  return JSON.stringify({ value: await (0, eval)(${JSON.stringify(script)}), faults: faults.splice(0) });
})()`;

/** @type {(driver: Driver) => Browser["page"]} */
export function pageOf(driver) {
  const listeners = {};
  const evaluate = async (script) => {
    const { value, faults } = JSON.parse(await driver.evaluate(reporting(script)));
    for (const message of faults) listeners.pageerror({ message });
    return value;
  };
  const act = (type, ...actions) => driver.perform([{ id: type, type, actions }]);
  const to = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  return {
    on: (event, listener) => (listeners[event] = listener),
    evaluate,
    goto: driver.goto,
    reload: driver.reload,
    screenshot: async ({ path }) => writeFileSync(path, await driver.screenshot(), "base64"),
    keyboard: {
      press: (key) => act("key", ...["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }))),
      insertText: (text) => evaluate(`document.execCommand("insertText", false, ${JSON.stringify(text)})`),
    },
    mouse: {
      move: (x, y) => act("pointer", to(x, y)),
      down: () => act("pointer", down),
      up: () => act("pointer", up),
      click: (x, y) => act("pointer", to(x, y), down, up),
    },
  };
}
