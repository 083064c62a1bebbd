// Times the built page: edits of 2,000 rows and of a study, and large files beside the command on one thread.
// All the data are invented, from a fixed seed. Times are medians.
import { appendFileSync, statSync } from "node:fs";
import { cpus } from "node:os";
import type { Page } from "playwright-core";
import {
  getEstimate,
  runCommand,
  launchBrowser,
  openPage,
  pasteText,
  selectRadio,
  writeTempFile,
  waitForResult,
} from "../tests/browser";
import { createRandom, formatWideStudy, generateStudy } from "../tests/data";
import { buildWorkbook } from "../tests/fileBuilders";

const EDITS = 31;
const KEY_INTERVAL_MS = 150;
const READINGS = 5;
const GRADES = ["absent", "minimal", "moderate", "important", "extreme"];

const nextRandom = createRandom(1);

function generateGrades(raters: number): string[] {
  const grade = (): string => GRADES[Math.floor(nextRandom() * GRADES.length)] ?? "";
  const truth = grade();
  return Array.from({ length: raters }, () => (nextRandom() < 0.7 ? truth : grade()));
}

function generateMeasurements(raters: number): string[] {
  const truth = 100 + 80 * nextRandom();
  return Array.from({ length: raters }, () => (truth + 10 * nextRandom()).toFixed(2));
}

interface Workload {
  analysis: string;
  subjects: number;
  raters: number;
  row: (raters: number) => string[];
}

function createHeader({ raters }: Workload): string[] {
  return Array.from({ length: raters }, (_, index) => `rater${index + 1}`);
}

function generateRows(workload: Workload, count: number): string {
  return Array.from({ length: count }, () => `${workload.row(workload.raters).join(",")}\n`).join(
    "",
  );
}

function writeCsv(workload: Workload): string {
  const path = writeTempFile("large.csv", `${createHeader(workload).join(",")}\n`);
  for (let done = 0; done < workload.subjects; done += 100_000)
    appendFileSync(path, generateRows(workload, 100_000));
  return path;
}

async function writeWorkbook(workload: Workload): Promise<string> {
  const rows = Array.from({ length: workload.subjects }, () =>
    workload.row(workload.raters).map(Number),
  );
  return writeTempFile(
    "large.xlsx",
    await buildWorkbook([{ name: "Data", rows: [createHeader(workload), ...rows] }]),
  );
}

function computeQuantile(times: number[], probability: number): number {
  return (
    [...times].sort((first, second) => first - second)[
      Math.floor(probability * (times.length - 1))
    ] ?? NaN
  );
}

function formatLatencies(times: number[]): string {
  const format = (probability: number): string => computeQuantile(times, probability).toFixed(0);
  return `${format(0.5)} ms (nine in ten within ${format(0.9)})`;
}

/** Milliseconds from the event that `act` causes until the new result has been painted. */
async function measureLatency(
  page: Page,
  event: string,
  act: () => Promise<void>,
): Promise<number> {
  await page.evaluate(`void (window.elapsed = new Promise((resolve) => {
    const result = document.querySelector(".result");
    addEventListener("${event}", ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (result.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(result, { attributeFilter: ["aria-busy"] });
    }, { once: true, capture: true });
  }))`);
  await act();
  return page.evaluate<number>("window.elapsed");
}

const EDIT_KINDS = ["a key typed", "a cell replaced", "a row added"] as const;
type EditKind = (typeof EDIT_KINDS)[number];

/** Works on the first cell of a line near the middle. A typed key replaces its last character. */
async function timeEdit(page: Page, workload: Workload, kind: EditKind): Promise<number> {
  const old = await page.locator("#pasted-text").evaluate((area: HTMLTextAreaElement, edit) => {
    const line = area.value.indexOf("\n", area.value.length / 2) + 1;
    const end = edit === "a row added" ? line : area.value.indexOf(",", line);
    const start = edit === "a key typed" ? end - 1 : line;
    area.focus();
    area.setSelectionRange(start, end);
    return area.value.slice(start, end);
  }, kind);
  let text = old;
  while (text === old) {
    text = kind === "a row added" ? generateRows(workload, 1) : workload.row(1).join("");
    if (kind === "a key typed") text = text.slice(-1);
  }
  await page.waitForTimeout(KEY_INTERVAL_MS);
  return measureLatency(page, "beforeinput", () =>
    kind === "a key typed" ? page.keyboard.press(text) : page.keyboard.insertText(text),
  );
}

async function timeEdits(page: Page, workload: Workload): Promise<string> {
  await pasteText(
    page,
    `${createHeader(workload).join(",")}\n${generateRows(workload, workload.subjects)}`,
  );
  await getEstimate(page);
  const summaries: string[] = [];
  for (const kind of EDIT_KINDS) {
    const times: number[] = [];
    for (let edit = 0; edit < EDITS; edit++) times.push(await timeEdit(page, workload, kind));
    await getEstimate(page);
    summaries.push(`${kind} ${formatLatencies(times)}`);
  }
  return summaries.join(", ");
}

async function timeFile(page: Page, workload: Workload, path: string): Promise<string> {
  await selectRadio(page, "file");
  const inPage: number[] = [];
  const inCommand: number[] = [];
  for (let reading = 0; reading < READINGS; reading++) {
    inPage.push(
      await measureLatency(page, "change", () => page.locator("#open-files").setInputFiles(path)),
    );
    await waitForResult(page);
    const start = performance.now();
    const { output } = runCommand(workload.analysis, path, "--threads", "1");
    inCommand.push(performance.now() - start);
    if (!output.includes(await getEstimate(page)))
      throw new Error(`the answers differ:\n${output}`);
  }
  const [pageTime, commandTime] = [computeQuantile(inPage, 0.5), computeQuantile(inCommand, 0.5)];
  return (
    `${(statSync(path).size / 1e6).toFixed(0)} MB, page ${pageTime.toFixed(0)} ms ` +
    `(first time ${inPage[0]?.toFixed(0) ?? ""}), command ${commandTime.toFixed(0)} ms, ` +
    `relative speed ${(commandTime / pageTime).toFixed(2)}`
  );
}

/** Changes the last digit of a size, in a study with `subjectCount` rows and `variableCount` variables. */
async function timeStudyEdits(variableCount: number, subjectCount: number): Promise<void> {
  const { page } = await openPage(browser);
  await pasteText(page, formatWideStudy(generateStudy(variableCount, subjectCount)));
  await page
    .locator("tr[data-result]")
    .nth(variableCount - 1)
    .waitFor();
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const digit = await page.locator("#pasted-text").evaluate((area: HTMLTextAreaElement) => {
      const end = area.value.indexOf("\n", area.value.length / 2);
      area.focus();
      area.setSelectionRange(end - 1, end);
      return Number(area.value[end - 1]);
    });
    await page.waitForTimeout(KEY_INTERVAL_MS);
    times.push(
      await measureLatency(page, "beforeinput", () =>
        page.keyboard.press(String((digit + 1) % 10)),
      ),
    );
  }
  console.log(
    `edit, study, ${subjectCount} × ${variableCount} variables × 3: ${formatLatencies(times)}`,
  );
  await page.context().close();
}

const browser = await launchBrowser();

async function runBenchmark(
  kind: string,
  workload: Workload,
  measure: (page: Page, workload: Workload) => Promise<string>,
): Promise<void> {
  const { page } = await openPage(browser);
  await selectRadio(page, workload.analysis);
  console.log(
    `${kind}, ${workload.analysis}, ${workload.subjects} × ${workload.raters}: ${await measure(page, workload)}`,
  );
  await page.context().close();
}

const timeCsv = (page: Page, workload: Workload): Promise<string> =>
  timeFile(page, workload, writeCsv(workload));
const timeWorkbook = async (page: Page, workload: Workload): Promise<string> =>
  timeFile(page, workload, await writeWorkbook(workload));

console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0]?.model ?? "unknown"}`);
await runBenchmark(
  "edit",
  { analysis: "kappa", subjects: 2000, raters: 3, row: generateGrades },
  timeEdits,
);
await runBenchmark(
  "edit",
  { analysis: "icc", subjects: 2000, raters: 4, row: generateMeasurements },
  timeEdits,
);
await runBenchmark(
  "edit",
  { analysis: "compare", subjects: 2000, raters: 2, row: generateMeasurements },
  timeEdits,
);
await timeStudyEdits(12, 200);
if (!process.argv.includes("edits")) {
  await runBenchmark(
    "CSV",
    { analysis: "kappa", subjects: 10_000_000, raters: 2, row: generateGrades },
    timeCsv,
  );
  await runBenchmark(
    "CSV",
    { analysis: "kappa", subjects: 1_000_000, raters: 8, row: generateGrades },
    timeCsv,
  );
  await runBenchmark(
    "CSV",
    { analysis: "icc", subjects: 1_000_000, raters: 10, row: generateMeasurements },
    timeCsv,
  );
  await runBenchmark(
    "xlsx",
    { analysis: "icc", subjects: 100_000, raters: 5, row: generateMeasurements },
    timeWorkbook,
  );
}
await browser.close();
