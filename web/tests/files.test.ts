// Dropped text files, the preview and its corrections. The command is the reference.
import assert from "node:assert/strict";
import { en } from "../src/text/en";
import {
  getEstimate,
  assertSameAsCommand,
  runCommand,
  dropFiles,
  pasteText,
  selectRadio,
  clickButton,
  getErrorMessage,
  downloadJson,
  clickRemedy,
  writeTempFile,
  setOption,
  waitForResult,
  blockFileReads,
  getText,
} from "./browser";
import { FRENCH_EXPORT, GRADES, JUDGES, formatRows, expandCounts, RADIOGRAPHS } from "./data";
import { testPage } from "./harness";

const judges = writeTempFile("judges.csv", formatRows([["A", "B", "C", "D"], ...JUDGES], ","));

for (const analysis of ["kappa", "icc", "compare"]) {
  testPage(`a dropped file gives the command's numbers (${analysis})`, async (page) => {
    await selectRadio(page, analysis);
    await dropFiles(page, judges);
    await setOption(page, "level", "90");
    await assertSameAsCommand(page, analysis, judges, "--level", "90");
  });
}

testPage("methods are compared on ratios, against an acceptable difference", async (page) => {
  await selectRadio(page, "compare");
  await selectRadio(page, "file");
  await page.locator("#open-files").setInputFiles(judges);
  await setOption(page, "acceptable", "2,5");
  await assertSameAsCommand(page, "compare", judges, "--acceptable", "2.5");
  await setOption(page, "ratio", true);
  await setOption(page, "acceptable", "2,5");
  await assertSameAsCommand(page, "compare", judges, "--acceptable", "2.5", "--ratio");
  await clickButton(page, en.reverseMethods);
  const reversed = ["--acceptable", "2.5", "--ratio", "--columns", "D,C,B,A"];
  await assertSameAsCommand(page, "compare", judges, ...reversed);
});

testPage(
  "an ambiguity is resolved by one of the buttons under its message",
  async (page) => {
    await pasteText(
      page,
      formatRows([
        ["Ana", "Bruno", "Clara"],
        [1, 2, 3],
        [2, 2, 3],
        [1, 1, 2],
      ]),
    );
    await getErrorMessage(page);
    await clickRemedy(page, /une colonne par/);
    assert.equal((await downloadJson(page)).raters, 3);
    assert.equal(await page.locator("#option-layout").inputValue(), "wide");
  },
  { urlSuffix: "?lang=fr" },
);

testPage("every coefficient and weighting can be chosen", async (page) => {
  await dropFiles(page, judges);
  const listChoices = (name: string): Promise<string[]> =>
    page
      .locator(`#option-${name} option`)
      .evaluateAll((all: HTMLOptionElement[]) => all.map(({ value }) => value));
  const coefficients = (await listChoices("coefficient")).filter(
    (name) => name && name !== "cohen",
  );
  const weightings = (await listChoices("weights")).filter((name) => name !== "matrix");
  assert.deepEqual([coefficients.length, weightings.length], [6, 9]);
  for (const [index, weights] of weightings.entries()) {
    const coefficient = coefficients[index % coefficients.length] ?? "";
    await setOption(page, "weights", weights);
    await setOption(page, "coefficient", coefficient);
    const { output } = runCommand(
      "kappa",
      judges,
      "--weights",
      weights,
      "--coefficient",
      coefficient,
    );
    assert.ok(
      output.split("\n")[0]?.includes(await getEstimate(page)),
      `${coefficient}, ${weights}`,
    );
  }
});

testPage(
  "a French export is corrected step by step: encoding, columns, missing code",
  async (page) => {
    const path = writeTempFile("export.csv", Buffer.from(FRENCH_EXPORT, "latin1"));
    await selectRadio(page, "icc");
    await dropFiles(page, path);
    assert.match(await getErrorMessage(page), /UTF-8/);
    await page.getByRole("button", { name: "windows-1252" }).click();
    await waitForResult(page);
    await selectRadio(page, "icc");
    await waitForResult(page);
    await clickButton(page, en.deselectAll);
    assert.equal(await getErrorMessage(page), en.errors.noColumns);
    assert.equal(await page.locator(".columns :checked").count(), 0);
    for (const rater of [1, 2, 3])
      await page.getByRole("checkbox", { name: `Diamètre R${rater}` }).check();
    assert.match(await getErrorMessage(page), /NC/);
    await page.locator(".error .link").last().click();
    assert.equal(await page.locator(":focus").getAttribute("id"), "option-missing");
    await setOption(page, "missing", "NC; 999");
    const corrections = ["--encoding", "windows-1252", "--columns", "4,5,6", "--missing", "NC,999"];
    await assertSameAsCommand(page, "icc", path, ...corrections);
  },
);

testPage("words are weighted only once ordered, which the keyboard can do", async (page) => {
  const rows = expandCounts(["low", "medium", "high"], GRADES);
  await pasteText(page, formatRows([["Ana", "Bruno"], ["low", "low"], ...rows.slice(1).reverse()]));
  assert.equal(await getEstimate(page), "0.500");
  await setOption(page, "weights", "linear");
  assert.match(await getErrorMessage(page), /order/);
  assert.deepEqual(await page.locator(".order li span").allTextContents(), [
    "low",
    "high",
    "medium",
  ]);
  await clickButton(page, en.confirmOrder);
  assert.equal(await getEstimate(page), "0.438");
  await page.getByRole("button", { name: en.moveDown("high") }).focus();
  await page.keyboard.press("Enter");
  assert.equal(await getEstimate(page), "0.625");
  await page.keyboard.press("ArrowUp");
  assert.equal(await getEstimate(page), "0.438");
  await page.locator(".order li").nth(2).dragTo(page.locator(".order li").nth(1));
  assert.equal(await getEstimate(page), "0.625");
});

testPage("the three columns of a long file can be chosen", async (page) => {
  const rows = JUDGES.flatMap((scores, subject) =>
    scores.map((score, judge) => [score, `J${judge}`, "north", `S${subject}`]),
  );
  await selectRadio(page, "icc");
  await pasteText(page, formatRows([["x", "y", "site", "z"], ...rows]));
  await setOption(page, "id", "z");
  await setOption(page, "rater", "y");
  await clickButton(page, en.deselectAll);
  await page.getByRole("checkbox", { name: "x", exact: true }).check();
  assert.equal(await getEstimate(page), "0.290");
});

testPage("spellings merge as in the command", async (page) => {
  const rows = [
    ["Ana", "Bruno"],
    ["Sévère", "se\u0301ve\u0300re"],
    ["GROSS", "groß"],
    ["ΟΔΟΣ", "οδος"],
    ["ﬁn", "FIN"],
    ["ılık", "ilik"],
    ["mo\u00ADdéré", "modéré\u00A0"],
    ["fin", "gross"],
  ];
  const path = writeTempFile("spellings.tsv", formatRows(rows));
  await dropFiles(page, path);
  await assertSameAsCommand(page, "kappa", path);
});

for (const byteOrder of ["little", "big"]) {
  testPage(`${byteOrder}-endian UTF-16 is decoded as by the command`, async (page) => {
    const text = `\uFEFF${formatRows([["Ana", "Zoé"], ...expandCounts(["sí", "no"], RADIOGRAPHS)])}`;
    const bytes = Buffer.from(text, "utf16le");
    const path = writeTempFile("unicode.txt", byteOrder === "big" ? bytes.swap16() : bytes);
    await dropFiles(page, path);
    await clickRemedy(page, /utf-16/i);
    assert.equal(await getEstimate(page), "0.400");
    await assertSameAsCommand(page, "kappa", path, "--encoding", "utf-16");
  });
}

testPage("Shift JIS is decoded by the browser", async (page) => {
  const rows = formatRows([
    ["Ana", "Bruno"],
    ...expandCounts(["\x82\xa0", "\x82\xa2"], RADIOGRAPHS),
  ]);
  await dropFiles(page, writeTempFile("japanese.txt", Buffer.from(rows, "latin1")));
  await setOption(page, "encoding", "shift_jis");
  assert.deepEqual(
    new Set((await downloadJson(page)).categories as string[]),
    new Set(["あ", "い"]),
  );
});

testPage("a large file is read whole, and not again for another language", async (page) => {
  const block = formatRows(expandCounts(["présent", "absent"], RADIOGRAPHS), ";");
  await dropFiles(page, writeTempFile("large.csv", `Ana;Bruno\n${block.repeat(40_000)}`));
  assert.equal((await downloadJson(page)).subjects, 2_000_000);
  // The browser refuses to read a file that changed.
  writeTempFile("large.csv", "gone");
  await clickButton(page, "ES Español");
  assert.equal(await getEstimate(page), "0,400");
  await clickButton(page, "EN English");
  await setOption(page, "level", "90");
  assert.equal(await getErrorMessage(page), en.errors.unreadableFile);
});

testPage("a reading that takes long can be cancelled, and started again", async (page) => {
  await dropFiles(page, judges);
  await blockFileReads(page);
  await selectRadio(page, "icc");
  await page.getByRole("progressbar").waitFor();
  assert.equal(await page.locator(".report").count(), 0);
  await clickButton(page, en.cancel);
  assert.equal(await getText(page, ".placeholder h2"), en.cancelled);
  await clickButton(page, en.restart);
  assert.equal(await getEstimate(page), "0.290");
});
