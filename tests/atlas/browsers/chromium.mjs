// Chromium, through Playwright.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Parts of the browser's own window that are web pages, and are drawn again at each change of address. */
const UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"];

/** @returns {Promise<import("./webdriver.mjs").Browser>} */
export async function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((path) => names.map((name) => join(path, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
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
