import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";

/** The program that CHROMIUM names, else the first that is installed. */
export function findChromium() {
  const names = ["chromium-headless-shell", "google-chrome", "chromium"];
  return process.env.CHROMIUM || names.find((name) => spawnSync(name, ["--version"]).status === 0);
}

/** One tab of a headless browser, driven through the DevTools protocol on a pipe. */
export async function openBrowser(program, profileDir) {
  // Chromium will not start as root with its sandbox on.
  const flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-pipe"];
  const child = spawn(program, [...flags, `--user-data-dir=${profileDir}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  await once(child, "spawn");
  const waiting = new Map();
  const events = [];
  let unread = "";
  child.stdio[4].setEncoding("utf8").on("data", (chunk) => {
    const texts = (unread + chunk).split("\0");
    unread = texts.pop();
    for (const message of texts.map((text) => JSON.parse(text))) {
      if (message.method) events.push(message);
      waiting.get(message.id ?? message.method)?.(message);
    }
  });
  const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
  let lastId = 0;
  let sessionId;
  const send = async (method, params = {}) => {
    child.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const { result, error } = await next(lastId);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  };
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  for (const domain of ["Page", "Network", "Log"]) await send(`${domain}.enable`);
  const paramsOf = (name) => events.filter(({ method }) => method === name).map(({ params }) => params);

  return {
    async load(path) {
      events.length = 0;
      await Promise.all([next("Page.loadEventFired"), send("Page.navigate", { url: pathToFileURL(path).href })]);
    },
    async evaluate(expression) {
      const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, returnByValue: true });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
    prefer: (value) => send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value }] }),
    requests: () => paramsOf("Network.requestWillBeSent").map(({ request }) => request.url),
    complaints: () => paramsOf("Log.entryAdded").map(({ entry }) => entry.text),
    async close() {
      sessionId = undefined;
      void send("Browser.close");
      await once(child, "exit");
    },
  };
}
