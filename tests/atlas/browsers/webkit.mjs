// WebKitGTK's own small browser, through its WebDriver server. It needs a display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pageOf } from "./webdriver.mjs";

/** @returns {Promise<number>} */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** @type {(profile: string) => Promise<import("./webdriver.mjs").Browser>} */
export async function launch(profile) {
  // With its usual toolbar the window cannot be as narrow as a phone.
  for (const toolkit of ["gtk-3.0", "gtk-4.0"]) {
    mkdirSync(join(profile, toolkit));
    writeFileSync(join(profile, toolkit, "gtk.css"), "button, entry { padding: 0; margin: 0; min-width: 0 }");
  }
  const port = await freePort();
  const env = { ...process.env, XDG_CONFIG_HOME: profile };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore", env });
  process.on("exit", () => driver.kill());
  let root = `http://127.0.0.1:${port}`;
  const send = async (method, path, body) => {
    const response = await fetch(root + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  while (driver.exitCode === null && !(await send("GET", "/status").catch(() => null))) await setTimeout(50);
  root += `/session/${(await send("POST", "/session", { capabilities: {} })).sessionId}`;
  const page = pageOf({
    evaluate: (expression) => send("POST", "/execute/sync", { script: `return ${expression}`, args: [] }),
    perform: (actions) => send("POST", "/actions", { actions }),
    goto: (url) => send("POST", "/url", { url }),
    reload: () => send("POST", "/refresh", {}),
    screenshot: () => send("GET", "/screenshot"),
  });
  return {
    page,
    async resize({ width, height }) {
      const [wider, higher] = await page.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]");
      // Without a window manager the focus is where the pointer rests, in the middle of the screen.
      const x = Math.floor(((await page.evaluate("screen.width")) - width) / 2);
      await send("POST", "/window/rect", { x, y: 0, width: width + wider, height: height + higher });
    },
    close: () => send("DELETE", "").finally(() => driver.kill()),
  };
}
