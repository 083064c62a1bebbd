// Drives the built page in Chromium from file://, and runs the command to compare with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

function getBuildPath(name: string): string {
  return fileURLToPath(new URL(`../../build/${name}`, import.meta.url));
}

export const PAGE_PATH = process.env.ACCORD_PAGE ?? getBuildPath("accord.html");
export const COMMAND_PATH = process.env.ACCORD ?? getBuildPath("accord");

const tempDirectory = mkdtempSync(join(tmpdir(), "accord-page-"));
process.on("exit", () => rmSync(tempDirectory, { recursive: true, force: true }));

export function writeTempFile(name: string, content: string | Uint8Array): string {
  const path = join(tempDirectory, name);
  writeFileSync(path, content);
  return path;
}

export function launchBrowser(): Promise<Browser> {
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(executablePath, "Install Chromium, or give its path in CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export interface PageOptions extends BrowserContextOptions {
  /** What follows the file's name in the URL. */
  urlSuffix?: string;
  /** Another copy of the page. */
  path?: string;
}

export async function openPage(
  browser: Browser,
  pageOptions: PageOptions = {},
): Promise<{ page: Page; failures: string[] }> {
  const { urlSuffix = "?lang=en", path = PAGE_PATH, ...options } = pageOptions;
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(path).href;
  const failures: string[] = [];
  page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT_MS ?? 60_000));
  context.on("request", (request) => {
    const target = request.url();
    if (!target.startsWith(url) && !/^(blob|data):/.test(target))
      failures.push(`request: ${target}`);
  });
  page.on("pageerror", (error) => failures.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") failures.push(message.text());
  });
  page.on("dialog", (dialog) => {
    failures.push(`dialog: ${dialog.type()}`);
    void dialog.dismiss();
  });
  await page.goto(url + urlSuffix);
  await page.locator("main").waitFor();
  return { page, failures };
}

export async function waitForResult(page: Page): Promise<void> {
  await page.locator(".result[aria-busy=false]").waitFor({ state: "attached" });
}

export async function getText(page: Page, selector: string): Promise<string> {
  await waitForResult(page);
  return (await page.locator(selector).first().textContent()) ?? "";
}

export function getEstimate(page: Page): Promise<string> {
  return getText(page, ".report .value");
}

export function getErrorMessage(page: Page): Promise<string> {
  return getText(page, "#error");
}

export async function clickButton(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).first().click();
}

export async function selectRadio(page: Page, value: string): Promise<void> {
  await page.locator(`[type=radio][value="${value}"]`).check();
}

/** Opens the disclosures around the option's field, and gives the field `value`. */
export async function setOption(page: Page, name: string, value: string | true): Promise<void> {
  await waitForResult(page);
  const field = page.locator(`[id="option-${name}"]`);
  await field.waitFor({ state: "attached" });
  const closed = page.locator("details:not([open])", { has: field }).locator("> summary");
  while ((await closed.count()) > 0) await closed.first().click();
  if (value === true) await field.check();
  else if (await field.evaluate((element) => element.localName === "select"))
    await field.selectOption(value);
  else await field.fill(value);
  await field.blur();
}

/** Pastes through the real clipboard, into whatever has the focus. */
export async function pasteText(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
}

/** Drops the files at `paths`, and waits until the page lists the first. */
export async function dropFiles(page: Page, ...paths: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await page
    .locator(".files li", { hasText: basename(paths[0] ?? "") })
    .first()
    .waitFor();
}

export async function typeCells(page: Page, cells: (string | number)[]): Promise<void> {
  await page.locator("#cell-1-1").focus();
  for (const cell of cells) {
    await page.keyboard.type(String(cell));
    await page.keyboard.press("Enter");
  }
}

export async function readClipboard(page: Page, type: string): Promise<string> {
  return page.evaluate(async (mimeType) => {
    const [item] = await navigator.clipboard.read();
    return (await item?.getType(mimeType))?.text() ?? "";
  }, type);
}

/** Clicks the first remedy whose label matches `label`. */
export async function clickRemedy(page: Page, label = /./): Promise<void> {
  await waitForResult(page);
  await page.locator(".remedies").getByRole("button", { name: label }).first().click();
}

export async function downloadFile(page: Page, button: string): Promise<Buffer> {
  await waitForResult(page);
  const [saved] = await Promise.all([page.waitForEvent("download"), clickButton(page, button)]);
  return readFileSync(await saved.path());
}

export async function downloadJson(page: Page): Promise<Record<string, unknown>> {
  return JSON.parse(String(await downloadFile(page, "JSON"))) as Record<string, unknown>;
}

export function runCommand(...parameters: string[]): { status: number | null; output: string } {
  const run = spawnSync(COMMAND_PATH, ["--lang", "en", ...parameters], { encoding: "utf8" });
  assert.ifError(run.error);
  return { status: run.status, output: run.status === 0 ? run.stdout : run.stderr };
}

/** The two builds use different mathematical libraries, so the last digits may differ. */
function assertClose(actual: unknown, expected: unknown, path: string): void {
  if (typeof actual === "number" && typeof expected === "number") {
    const close = Math.abs(actual - expected) <= 1e-9 * Math.abs(expected) + 1e-13;
    assert.ok(close, `${path}: ${actual} in the page, ${expected} in the command`);
  } else if (actual && expected && typeof actual === "object" && typeof expected === "object") {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
    for (const [key, value] of Object.entries(expected))
      assertClose(Reflect.get(actual, key), value, `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

export async function assertSameAsCommand(page: Page, ...parameters: string[]): Promise<void> {
  const { status, output } = runCommand(...parameters, "--format", "json");
  assert.equal(status, 0, output);
  assertClose(await downloadJson(page), JSON.parse(output), "report");
}

/** Makes the worker's reads block, so that "slow" does not depend on the machine. */
export async function blockFileReads(page: Page): Promise<void> {
  await waitForResult(page);
  const worker = page.workers().at(-1);
  assert.ok(worker);
  await worker.evaluate(`void (File.prototype.stream = function () {
    const start = this.slice(0, this.size / 2).arrayBuffer();
    return new ReadableStream({ start: async (to) => to.enqueue(new Uint8Array(await start)) });
  })`);
}
