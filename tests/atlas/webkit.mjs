// As much of Playwright's page as the tests use, over WebDriver. Playwright drives only its own build of WebKit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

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
/** Evaluates its argument. WebDriver has no events, so errors in the page wait there for the next call. */
const EVALUATE = `
  if (!window.faults) addEventListener("error", ({ message }) => faults.push(message));
  window.faults ??= [];
  return Promise.resolve((0, eval)(arguments[0])).then((value) => ({ value, faults: faults.splice(0) }));`;

/** @returns {Promise<number>} */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** @returns {Promise<import("./browsers.mjs").Browser>} */
export async function launchWebKit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  process.on("exit", () => driver.kill());
  let root = `http://127.0.0.1:${port}`;
  const send = async (method, path, body) => {
    const response = await fetch(root + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const post = (path, body = {}) => send("POST", path, body);
  while (driver.exitCode === null && !(await send("GET", "/status").catch(() => null))) await setTimeout(50);
  root += `/session/${(await post("/session", { capabilities: {} })).sessionId}`;

  const listeners = {};
  const evaluate = async (script) => {
    const { value, faults } = await post("/execute/sync", { script: EVALUATE, args: [script] });
    for (const message of faults) listeners.pageerror({ message });
    return value;
  };
  const act = (type, ...actions) => post("/actions", { actions: [{ id: type, type, actions }] });
  const to = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const page = {
    on: (event, listener) => (listeners[event] = listener),
    evaluate,
    goto: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    screenshot: async ({ path }) => writeFileSync(path, await send("GET", "/screenshot"), "base64"),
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
  return {
    page,
    async resize({ width, height }) {
      const [wider, higher] = await evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]");
      await post("/window/rect", { width: width + wider, height: height + higher });
    },
    close: () => send("DELETE", "").finally(() => driver.kill()),
  };
}
