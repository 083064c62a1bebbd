// Whole studies: several variables, groups and files. The command is the reference.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { en } from "../src/text/en";
import {
  assertSameAsCommand,
  clickButton,
  downloadFile,
  downloadJson,
  dropFiles,
  getErrorMessage,
  getEstimate,
  getText,
  readClipboard,
  runCommand,
  selectRadio,
  setOption,
  waitForResult,
  writeTempFile,
} from "./browser";
import {
  formatReaderFile,
  formatRows,
  formatWideStudy,
  generateStudy,
  READERS,
  SCALE,
} from "./data";
import { testPage } from "./harness";

const study = generateStudy(3, 40);
const wide = writeTempFile("wide.csv", formatWideStudy(study));
const readerFiles = READERS.map((name, index) =>
  writeTempFile(`${name}.csv`, formatReaderFile(study, index)),
);
const WEIGHTED = ["--for", "bone_edema", "--weights", "linear", "--categories", SCALE.join()];

async function listSummaryRows(page: Page): Promise<string[]> {
  await waitForResult(page);
  return page.locator("tr[data-result] button").allTextContents();
}

/** Gives bone_edema linear weights, and moves its grades into the order of SCALE. */
async function weightEdema(page: Page): Promise<void> {
  await page.locator(".variables summary", { hasText: "bone_edema" }).click();
  await setOption(page, "weights-for-bone_edema", "linear");
  await waitForResult(page);
  await clickButton(page, en.confirmOrder);
  for (const [index, grade] of SCALE.entries())
    while ((await page.locator(".order li span").allTextContents()).indexOf(grade) > index)
      await clickButton(page, en.moveUp(grade));
}

for (const [name, paths] of [
  ["one wide file", [wide]],
  ["a file per rater", readerFiles],
] as const) {
  testPage(
    `${name} gives a summary table and a Methods paragraph to paste, with no setting`,
    async (page) => {
      await dropFiles(page, ...paths);
      assert.deepEqual(await listSummaryRows(page), study.variables);
      assert.ok(await page.locator("[type=radio][value=study]").isChecked());
      await assertSameAsCommand(page, "study", ...paths);
      await clickButton(page, en.copyTable);
      await page.getByText(en.copied).waitFor();
      const html = await readClipboard(page, "text/html");
      assert.match(html, /<table border="1"[^]*>bone_edema<\/t[hd]>/);
      assert.doesNotMatch(html, /<button/);
      await page
        .locator(".paper")
        .getByRole("button", { name: en.copy, exact: true })
        .first()
        .click();
      await page.locator(".paper").getByText(en.copied).waitFor();
      assert.match(await readClipboard(page, "text/plain"), /Fleiss[^]*(ICC|intraclass)/);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );
}

testPage("rater files can be opened one at a time", async (page) => {
  const [first = "", second = "", third = ""] = readerFiles;
  await dropFiles(page, first);
  await dropFiles(page, second);
  await clickButton(page, en.joinPrevious("ann.csv"));
  await page.locator("#add-files").setInputFiles(third);
  await assertSameAsCommand(page, "study", ...readerFiles);
});

testPage("a row of the summary opens the report of its variable alone", async (page) => {
  await dropFiles(page, wide);
  await clickButton(page, "size");
  const { output } = runCommand("icc", wide, "--columns", "size_*");
  assert.ok(output.split("\n")[0]?.includes(await getEstimate(page)));
  await clickButton(page, en.previousResult);
  assert.match(await getText(page, ".answer"), /bone_edema/);
  await clickButton(page, en.backToSummary);
  assert.deepEqual(await listSummaryRows(page), study.variables);
});

testPage(
  "a variable has its own scale and weights, and its error costs no other result",
  async (page) => {
    await dropFiles(page, wide);
    await page.locator(".variables summary", { hasText: "bone_edema" }).click();
    await setOption(page, "weights-for-bone_edema", "quadratic");
    assert.deepEqual(await listSummaryRows(page), study.variables);
    await page.locator(".variables summary", { hasText: "bone_edema" }).click();
    await clickButton(page, "bone_edema");
    assert.match(await getErrorMessage(page), /order/);
    await page.locator(".order").waitFor();
    await clickButton(page, en.backToSummary);
    await page.locator(".variables summary", { hasText: "bone_edema" }).click();
    await weightEdema(page);
    await assertSameAsCommand(page, "study", wide, ...WEIGHTED);
  },
);

testPage("100 columns are searched, and selected all at once", async (page) => {
  await dropFiles(page, writeTempFile("large.csv", formatWideStudy(generateStudy(33, 30))));
  assert.equal((await listSummaryRows(page)).length, 33);
  assert.deepEqual(await page.locator(".columns li").last().locator(".part").allTextContents(), [
    "size_j",
    "cleo",
  ]);
  await clickButton(page, en.deselectAll);
  assert.equal(await getErrorMessage(page), en.errors.noColumns);
  await page.getByRole("searchbox").fill("EDEMA");
  await clickButton(page, en.selectMatches);
  assert.equal((await listSummaryRows(page)).length, 11);
  await page.getByRole("searchbox").fill("cleo");
  await clickButton(page, en.deselectMatches);
  const { results } = (await downloadJson(page)) as { results: { raters: number }[] };
  assert.deepEqual(
    results.map(({ raters }) => raters),
    Array(11).fill(2),
  );
});

testPage("headings are split another way without typing a pattern", async (page) => {
  const headings = ["T1", "T2"].flatMap((sequence) =>
    READERS.map((reader) => `${sequence}_${reader}`),
  );
  const rows = generateStudy(5, 40).ratings.map(([, first = [], , , second = []], index) => [
    `P${index}`,
    ...first,
    ...second,
  ]);
  const path = writeTempFile("sequences.csv", formatRows([["patient", ...headings], ...rows], ","));
  await dropFiles(page, path);
  await selectRadio(page, "{variable}_{rater}");
  await waitForResult(page);
  await page.locator(".pattern summary").click();
  await page.getByLabel(en.patternPart(1), { exact: true }).selectOption("group");
  await selectRadio(page, "kappa");
  await assertSameAsCommand(page, "kappa", path, "--pattern", "{group}_{rater}", "--by", "group");
});

testPage("groups, clusters and filters give the command's numbers", async (page) => {
  await dropFiles(page, wide);
  await setOption(page, "by", "site");
  await assertSameAsCommand(page, "study", wide, "--by", "site");
  await setOption(page, "by", "");
  await setOption(page, "cluster", "site");
  await assertSameAsCommand(page, "study", wide, "--cluster", "site");
  await setOption(page, "cluster", "");
  await setOption(page, "where", "site");
  await page.getByLabel(en.filterValues).fill("north");
  await page.keyboard.press("Enter");
  await assertSameAsCommand(page, "study", wide, "--where", "site=north");
});

testPage("replicates in JSON Lines give the command's numbers", async (page) => {
  const records = study.ratings.flatMap(([, , sizes = []], subject) =>
    sizes.flatMap((size, reader) =>
      [1, 2].map((visit) => ({
        knee: `P${subject}`,
        by: READERS[reader],
        visit,
        mm: Number(size) + ((subject * visit + reader) % 3) / 2,
      })),
    ),
  );
  const path = writeTempFile(
    "visits.jsonl",
    records.map((record) => JSON.stringify(record)).join("\n"),
  );
  await dropFiles(page, path);
  await waitForResult(page);
  await selectRadio(page, "icc");
  await setOption(page, "rater", "by");
  await setOption(page, "replicate", "visit");
  await setOption(page, "id", "knee");
  await assertSameAsCommand(
    page,
    "icc",
    path,
    ..."--id knee --rater by --replicate visit --value mm".split(" "),
  );
});

testPage("the subjects to re-read are those that the command lists", async (page) => {
  await dropFiles(page, wide);
  await setOption(page, "keep", "site");
  const path = writeTempFile("disagreements.csv", "");
  assert.equal(runCommand("study", wide, "--keep", "site", "--disagreements", path).status, 0);
  const csv = String(await downloadFile(page, en.disagreements));
  assert.match(csv, /north/);
  assert.equal(csv, readFileSync(path, "utf8"));
});

testPage("the page and the command read each other's settings file", async (page) => {
  await dropFiles(page, wide);
  await weightEdema(page);
  const fromPage = writeTempFile("page.json", await downloadFile(page, en.saveSettings));
  await assertSameAsCommand(page, "study", wide, "--settings", fromPage);
  await assertSameAsCommand(page, "study", wide, ...WEIGHTED);
  const fromCommand = writeTempFile("command.json", "");
  const options = ["--level", "90", "--where", "site!=south", ...WEIGHTED];
  runCommand("study", wide, "--save-settings", fromCommand, ...options);
  await clickButton(page, en.clear);
  await selectRadio(page, "kappa");
  await page.locator("#settings-file").setInputFiles(fromCommand);
  await page.locator("[type=radio][value=study]:checked").waitFor();
  await dropFiles(page, wide);
  await assertSameAsCommand(page, "study", wide, ...options);
});

testPage("a file that holds no settings is refused, and changes nothing", async (page) => {
  await dropFiles(page, wide);
  await waitForResult(page);
  await page.locator("#settings-file").setInputFiles(writeTempFile("other.json", '{"a": 1}'));
  assert.match((await page.locator(".notice").textContent()) ?? "", /settings/);
  assert.deepEqual(await listSummaryRows(page), study.variables);
});
