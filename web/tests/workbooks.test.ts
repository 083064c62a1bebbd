// Workbooks and data sets give what the command gives. The native tests cover the readers in depth.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  getEstimate,
  assertSameAsCommand,
  runCommand,
  dropFiles,
  selectRadio,
  downloadJson,
  getErrorMessage,
  writeTempFile,
  setOption,
} from "./browser";
import { JUDGES, expandCounts, RADIOGRAPHS } from "./data";
import { testPage } from "./harness";
import { buildDta, buildOds, buildSav, buildWorkbook, type Cell } from "./fileBuilders";

const SCORES: Cell[][] = [["A", "B", "C", "D"], ...JUDGES];

/** The scores, with another cell instead of the 9 at A2. */
function buildScores(cell: Cell): Promise<Uint8Array> {
  return buildWorkbook([
    { name: "Scores", rows: SCORES.map((row, index) => (index === 1 ? [cell, 2, 5, 8] : row)) },
  ]);
}

async function dropAsIcc(page: Page, bytes: Uint8Array, name = "book.xlsx"): Promise<string> {
  const path = writeTempFile(name, bytes);
  await selectRadio(page, "icc");
  await dropFiles(page, path);
  return path;
}

async function buildCorruptScores(): Promise<Uint8Array> {
  const stored = Buffer.from(await buildWorkbook([{ name: "Scores", rows: SCORES }], 0));
  stored.write("<v>1<", stored.indexOf("<v>9<"));
  return stored;
}

/** Each file, and what both hosts must say of it. */
const REFUSED: [string, () => Promise<Uint8Array>, RegExp][] = [
  ["a formula with no result", () => buildScores({ xml: "<f>4+5</f><v/>" }), /formula/],
  ["a truncated file", async () => (await buildScores(9)).slice(0, -200), /damaged/],
  ["a digit changed on disk", buildCorruptScores, /damaged/],
  ["an old workbook", () => Promise.resolve(Buffer.from("d0cf11e0a1b11ae10000", "hex")), /\.xls\b/],
];

testPage("what the command refuses is refused, for the same cause", async (page) => {
  for (const [name, make, message] of REFUSED) {
    const path = await dropAsIcc(page, await make(), name);
    assert.match(await getErrorMessage(page), message, name);
    assert.match(runCommand("icc", path).output, message, name);
  }
});

testPage("empty and hidden sheets need no choice", async (page) => {
  const sheets = [
    { name: "Empty", rows: [] },
    { name: "Old", rows: SCORES.slice(0, 4), hidden: true },
    { name: "Scores", rows: [["A title"], [], ...SCORES] },
  ];
  const path = await dropAsIcc(page, await buildWorkbook(sheets));
  assert.equal(await getEstimate(page), "0.290");
  await assertSameAsCommand(page, "icc", path);
});

testPage("several sheets with data need a choice", async (page) => {
  const sheets = [
    { name: "Pilot", rows: SCORES.slice(0, 4) },
    { name: "1", rows: SCORES },
  ];
  const path = await dropAsIcc(page, await buildWorkbook(sheets));
  assert.match(await getErrorMessage(page), /Pilot/);
  await setOption(page, "sheet", "1");
  assert.equal(await getEstimate(page), "0.290");
  await setOption(page, "sheet", "Pilot");
  await assertSameAsCommand(page, "icc", path, "--sheet", "Pilot");
});

testPage("an OpenDocument spreadsheet gives the command's numbers", async (page) => {
  const path = await dropAsIcc(
    page,
    await buildOds([["A", "B", "C", "D"], ...JUDGES]),
    "scores.ods",
  );
  assert.equal(await getEstimate(page), "0.290");
  await assertSameAsCommand(page, "icc", path);
});

testPage(
  "an SPSS file gives the command's numbers, with its labels and missing code",
  async (page) => {
    const rows = [...expandCounts(["1", "2"], RADIOGRAPHS).map((row) => row.map(Number)), [9, 1]];
    const path = writeTempFile(
      "readers.sav",
      buildSav(["ANA", "BRUNO"], rows, ["abnormal", "normal"], 9),
    );
    await dropFiles(page, path);
    assert.equal(await getEstimate(page), "0.400");
    assert.deepEqual((await downloadJson(page)).categories, ["abnormal", "normal"]);
    await assertSameAsCommand(page, "kappa", path);
  },
);

testPage("a Stata file gives the command's numbers", async (page) => {
  const path = await dropAsIcc(page, buildDta(["a", "b", "c", "d"], JUDGES), "scores.dta");
  assert.equal(await getEstimate(page), "0.290");
  await assertSameAsCommand(page, "icc", path);
});

testPage("a sheet per rater is joined by identifier", async (page) => {
  const sheets = [0, 1, 2, 3].map((judge) => {
    const rows = JUDGES.map((scores, index) => [`P${index}`, scores[judge] ?? 0]);
    return {
      name: `Judge ${judge}`,
      rows: [["patient", "score"], ...(judge % 2 ? rows.reverse() : rows)],
    };
  });
  await dropAsIcc(page, await buildWorkbook(sheets));
  await setOption(page, "sheet", "all");
  assert.equal(await getEstimate(page), "0.290");
});
