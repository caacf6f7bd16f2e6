// Starts the browser that BROWSER_ENGINE names: chromium (the default), firefox or webkit.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { launchWebKit } from "./webkit.mjs";

/**
 * @typedef {object} Browser
 * @property {import("playwright-core").Page} page
 * @property {(size: {width: number, height: number}) => Promise<void>} resize Sets the size of the screen.
 * @property {(isWanted: boolean) => Promise<void>} [paint] Restores or minimises the window.
 * @property {() => Promise<void>} close
 */

/** Parts of Chromium's own window that are web pages, and are drawn again at each change of address. */
const UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"];

/** @type {(...names: string[]) => string | undefined} */
function onPath(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((path) => names.map((name) => join(path, name)));
  return paths.find(existsSync);
}

/** @returns {Promise<Browser>} */
async function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  // Emulating a graphics card is slower than painting without one.
  const args = ["--disable-gpu", `--disable-features=${UNUSED_FEATURES}`];
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage({ offline: true, viewport: null });
  const session = await page.context().newCDPSession(page);
  const { windowId } = await session.send("Browser.getWindowForTarget");
  return {
    page,
    // Playwright's own way would also restore the window.
    resize: (size) =>
      session.send("Emulation.setDeviceMetricsOverride", { ...size, deviceScaleFactor: 1, mobile: false }),
    paint: (isWanted) =>
      session.send("Browser.setWindowBounds", {
        windowId,
        bounds: { windowState: isWanted ? "normal" : "minimized" },
      }),
    close: () => browser.close(),
  };
}

/** @returns {Promise<Browser>} The channel drives an ordinary Firefox, through WebDriver BiDi. */
async function launchFirefox() {
  const executablePath = onPath("firefox-esr", "firefox");
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  const page = await browser.newPage();
  return { page, resize: (size) => page.setViewportSize(size), close: () => browser.close() };
}

/** @type {() => Promise<Browser>} */
export const launch = { chromium: launchChromium, firefox: launchFirefox, webkit: launchWebKit }[
  process.env.BROWSER_ENGINE ?? "chromium"
];
