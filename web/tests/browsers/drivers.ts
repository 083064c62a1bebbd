// Starts Firefox and WebKitGTK, each behind the few operations that the smoke test needs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "puppeteer-core";

const TIMEOUT_MS = 120_000;
const POLL_INTERVAL_MS = 100;

export interface Driver {
  navigate(url: string): Promise<unknown>;
  /** Evaluates the JavaScript `expression` in the page, and awaits its value. */
  evaluate(expression: string): Promise<unknown>;
  /** Gives the file at `path` to the file input that `selector` matches. */
  uploadFile(selector: string, path: string): Promise<unknown>;
  close(): Promise<unknown>;
}

/** Calls `probe` until it resolves to a truthy value, which it returns. */
export async function waitUntil<Value>(
  description: string,
  probe: () => Promise<Value>,
): Promise<Value> {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline;) {
    const value = await probe();
    if (value) return value;
    await sleep(POLL_INTERVAL_MS);
  }
  throw new Error(`timeout after ${TIMEOUT_MS} ms: ${description}`);
}

/** Debian has no geckodriver, so Firefox is driven over WebDriver BiDi. */
export async function startFirefox(): Promise<Driver> {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  const browser = await launch({ browser: "firefox", executablePath, timeout: TIMEOUT_MS });
  const page = await browser.newPage();
  return {
    navigate: (url) => page.goto(url, { timeout: TIMEOUT_MS }),
    evaluate: (expression) => page.evaluate(expression),
    uploadFile: async (selector, path) =>
      (await page.$(`input${selector}` as "input"))?.uploadFile(path),
    close: () => browser.close(),
  };
}

async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** WebKitWebDriver starts its MiniBrowser, which needs a display. */
export async function startWebKit(): Promise<Driver> {
  const port = await findFreePort();
  const server = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  await once(server, "spawn");
  const sendCommand = async (method: string, path: string, body?: object): Promise<unknown> => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(`${method} ${path}: ${JSON.stringify(value)}`);
    return value;
  };
  process.on("exit", () => server.kill());
  server.unref();
  await waitUntil("WebKitWebDriver listens", () => sendCommand("GET", "/status").catch(() => null));
  const { sessionId } = (await sendCommand("POST", "/session", { capabilities: {} })) as {
    sessionId: string;
  };
  const post = (path: string, body: object): Promise<unknown> =>
    sendCommand("POST", `/session/${sessionId}${path}`, body);
  return {
    navigate: (url) => post("/url", { url }),
    evaluate: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    async uploadFile(selector, path) {
      const reference = await post("/element", { using: "css selector", value: selector });
      const [id] = Object.values(reference as Record<string, string>);
      return post(`/element/${id ?? ""}/value`, { text: path });
    },
    close: () => sendCommand("DELETE", `/session/${sessionId}`),
  };
}
