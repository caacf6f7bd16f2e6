// Firefox, which speaks WebDriver BiDi itself.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { pageOf } from "./webdriver.mjs";

/** @type {(profile: string) => Promise<import("./webdriver.mjs").Browser>} */
export async function launch(profile) {
  // It would otherwise look for updates of its settings.
  writeFileSync(
    join(profile, "user.js"),
    'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);',
  );
  const args = ["--headless", "--remote-debugging-port=0", "--profile", profile];
  const firefox = spawn("firefox", args, { stdio: ["ignore", "ignore", "pipe"] });
  process.on("exit", () => firefox.kill());
  const url = await new Promise((resolve, reject) => {
    firefox.stderr.on("data", (text) =>
      String(text)
        .match(/ws:\S+/)
        ?.forEach(resolve),
    );
    firefox.on("error", reject).on("exit", () => reject(new Error("Firefox did not start")));
  });
  const socket = new WebSocket(`${url}/session`);
  await once(socket, "open");
  const replies = new EventEmitter();
  socket.on("message", (text) => replies.emit(JSON.parse(text).id, JSON.parse(text)));
  let id = 0;
  const send = async (method, params) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    const [{ result, message }] = await once(replies, String(id));
    if (!result || result.exceptionDetails) throw new Error(message ?? result.exceptionDetails.text);
    return result;
  };
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  const page = pageOf({
    evaluate: async (expression) =>
      (await send("script.evaluate", { expression, target: { context }, awaitPromise: true })).result.value,
    perform: (actions) => send("input.performActions", { context, actions }),
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    reload: () => send("browsingContext.reload", { context, wait: "complete" }),
    screenshot: async () => (await send("browsingContext.captureScreenshot", { context })).data,
  });
  return {
    page,
    resize: (viewport) => send("browsingContext.setViewport", { context, viewport }),
    close: () => Promise.all([once(firefox, "exit"), send("browser.close", {})]),
  };
}
