// Data and settings have one owner: nothing leaks from one dataset to the next, and nothing is lost.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { en } from "../src/text/en";
import {
  assertSameAsCommand,
  clickButton,
  clickRemedy,
  downloadJson,
  dropFiles,
  getErrorMessage,
  getEstimate,
  getText,
  pasteText,
  selectRadio,
  setOption,
  typeCells,
  waitForResult,
  writeTempFile,
} from "./browser";
import { expandCounts, formatRows, GRADES, JUDGES, RADIOGRAPHS } from "./data";
import { testPage } from "./harness";

const JUDGES_TEXT = formatRows([["A", "B", "C", "D"], ...JUDGES]);
const judges = writeTempFile("judges.tsv", JUDGES_TEXT);
const otherJudges = writeTempFile("other.tsv", JUDGES_TEXT);
const GRADE_ROWS = [["Ana", "Bruno"], ...expandCounts(["low", "medium", "high"], GRADES)];

/** Dispatches the event that closing the tab does, and tells whether the page asks to stay. */
function isUnloadPrevented(page: Page): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

testPage(
  "a new file starts from the default settings, and can reuse the previous ones",
  async (page) => {
    await selectRadio(page, "compare");
    await dropFiles(page, judges);
    await setOption(page, "acceptable", "60");
    await dropFiles(page, otherJudges);
    assert.equal(await page.locator("#option-acceptable").inputValue(), "");
    await assertSameAsCommand(page, "compare", otherJudges);
    await clickButton(page, en.reuseSettings);
    await assertSameAsCommand(page, "compare", otherJudges, "--acceptable", "60");
  },
);

testPage("new data inherit neither weights, a matrix nor a selection of columns", async (page) => {
  await typeCells(page, RADIOGRAPHS.flat());
  await setOption(page, "weights", "matrix");
  await setOption(page, "matrix", "1 0.5\n0.5 1");
  await dropFiles(page, judges);
  await assertSameAsCommand(page, "kappa", judges);
  await setOption(page, "weights", "linear");
  await page.getByRole("checkbox", { name: "B", exact: true }).uncheck();
  assert.equal((await downloadJson(page)).raters, 3);
  await pasteText(page, JUDGES_TEXT);
  await assertSameAsCommand(page, "kappa", judges);
});

testPage("settings chosen before any data apply to the first data", async (page) => {
  await setOption(page, "weights", "linear");
  await selectRadio(page, "file");
  await dropFiles(page, judges);
  await assertSameAsCommand(page, "kappa", judges, "--weights", "linear");
});

testPage(
  "an acceptable difference does not become a ratio, nor a ratio a difference",
  async (page) => {
    await selectRadio(page, "compare");
    await dropFiles(page, judges);
    await setOption(page, "acceptable", "20");
    await setOption(page, "ratio", true);
    await assertSameAsCommand(page, "compare", judges, "--ratio");
    await setOption(page, "acceptable", "10%");
    await page.locator("#option-ratio").uncheck();
    await assertSameAsCommand(page, "compare", judges);
  },
);

testPage("Measurements and Methods share one typed grid", async (page) => {
  await selectRadio(page, "icc");
  await typeCells(page, [1, 2, 3, 40, 5, 6, 7, 8, 9]);
  await selectRadio(page, "compare");
  await page.locator("#cell-2-1").fill("4");
  await selectRadio(page, "icc");
  assert.equal(await page.locator("#cell-2-1").inputValue(), "4");
});

testPage("Clear empties only the data on screen", async (page) => {
  await typeCells(page, RADIOGRAPHS.flat());
  await selectRadio(page, "icc");
  await typeCells(page, [1, 2, 3, 4, 5, 6]);
  await clickButton(page, en.clear);
  assert.equal(await page.locator("#cell-1-1").inputValue(), "");
  await selectRadio(page, "kappa");
  assert.equal(await getEstimate(page), "0.400");
});

testPage("undo goes back through examples, two Clears and a removed column", async (page) => {
  await page.locator("#cell-1-1").focus();
  await clickButton(page, en.addCategory);
  await typeCells(page, GRADES.flat());
  await clickButton(page, en.removeLastColumn);
  await clickButton(page, en.clear);
  await typeCells(page, [7]);
  await clickButton(page, en.clear);
  await clickButton(page, en.seeExample);
  await clickButton(page, en.examples.judges.name);
  assert.equal(await getEstimate(page), "0.290");
  for (let step = 0; step < 4; step++) await clickButton(page, en.undo);
  assert.equal(await getEstimate(page), "0.417"); // the table 3 1 / 1 2 gives 5/12
  await page.keyboard.press("ControlOrMeta+Z");
  assert.equal(await getEstimate(page), "0.500");
  await page.keyboard.press("ControlOrMeta+Y");
  assert.equal(await getEstimate(page), "0.417");
});

testPage("undo restores a setting, and a replaced file with its settings", async (page) => {
  await dropFiles(page, judges);
  await setOption(page, "weights", "linear");
  await setOption(page, "weights", "quadratic");
  await dropFiles(page, otherJudges);
  await clickButton(page, en.undo);
  await clickButton(page, en.undo);
  await assertSameAsCommand(page, "kappa", judges, "--weights", "linear");
});

testPage("closing the page warns of pasted text, but not of an example", async (page) => {
  await clickButton(page, en.seeExample);
  await clickButton(page, en.examples.readers.name);
  assert.equal(await isUnloadPrevented(page), false);
  await pasteText(page, JUDGES_TEXT);
  await waitForResult(page);
  assert.equal(await isUnloadPrevented(page), true);
});

testPage("rows pasted under typed rows join them", async (page) => {
  await selectRadio(page, "icc");
  await clickButton(page, en.addRater);
  await typeCells(page, JUDGES.slice(0, 2).flat());
  await pasteText(page, formatRows(JUDGES.slice(2, 5)));
  await page.locator("#cell-6-1").focus();
  await pasteText(page, formatRows(JUDGES.slice(5)));
  await page.locator("#name-1").focus();
  await pasteText(page, "Ana\tBruno\tClara\tDavid");
  assert.equal(await getEstimate(page), "0.290");
  assert.equal(await page.locator("#name-4").inputValue(), "David");
});

testPage("typed rows and a paste too long for the grid become one text", async (page) => {
  await selectRadio(page, "icc");
  await typeCells(page, [1, 2, 3, 4, 6, 5]);
  await pasteText(page, formatRows(JUDGES.map((row) => row.slice(0, 3))).repeat(100));
  assert.equal((await downloadJson(page)).subjects, 602);
});

testPage("names and single rows can be pasted into the table of counts", async (page) => {
  await page.locator("#name-1").focus();
  await pasteText(page, "Abnormal\tNormal");
  for (const [index, row] of RADIOGRAPHS.entries()) {
    await page.locator(`#cell-${index + 1}-1`).focus();
    await pasteText(page, formatRows([row]));
  }
  assert.equal(await getEstimate(page), "0.400");
  assert.equal(await page.locator("#name-2").inputValue(), "Normal");
});

for (const name of ["Total", ""]) {
  testPage(
    `a table typed with totals named "${name}" is not read as three categories`,
    async (page) => {
      await clickButton(page, en.addCategory);
      await page.locator("#name-3").fill(name);
      await typeCells(page, [20, 5, 25, 10, 15, 25, 30, 20, 50]);
      await waitForResult(page);
      if (await page.locator(".error").isVisible()) await clickRemedy(page);
      assert.equal(await getEstimate(page), "0.400");
    },
  );
}

testPage("a typed column of patient numbers is not a rater", async (page) => {
  await selectRadio(page, "icc");
  await clickButton(page, en.addRater);
  await clickButton(page, en.addRater);
  await page.locator("#name-1").fill("Patient");
  await typeCells(
    page,
    JUDGES.flatMap((scores, index) => [index + 1, ...scores]),
  );
  assert.equal(await getEstimate(page), "0.290");
  assert.equal(await getText(page, ".measurements small"), en.roles.id);
});

testPage("a corrected misspelling leaves the scale, and an added category stays", async (page) => {
  const text = formatRows(GRADE_ROWS);
  await pasteText(page, text.replace("low\tmedium", "low\tmdm"));
  await waitForResult(page);
  await clickButton(page, en.confirmOrder);
  await setOption(page, "weights", "linear");
  await page.locator("#pasted-text").fill(text);
  assert.equal(await getEstimate(page), "0.625");
  assert.deepEqual(await page.locator(".order li span").allTextContents(), [
    "low",
    "medium",
    "high",
  ]);
  await page.locator(".order summary").click();
  await page.getByLabel(en.unusedCategory).fill("extreme");
  await page.keyboard.press("Enter");
  assert.deepEqual((await downloadJson(page)).categories, ["low", "medium", "high", "extreme"]);
});

testPage(
  "switching analysis and back keeps the raters, the order and the weights",
  async (page) => {
    await pasteText(
      page,
      formatRows(GRADE_ROWS.map((row, index) => [...row, index ? (row[0] ?? "") : "Clara"])),
    );
    await page.getByRole("checkbox", { name: "Clara" }).uncheck();
    await waitForResult(page);
    await clickButton(page, en.confirmOrder);
    await setOption(page, "weights", "linear");
    for (const command of ["icc", "compare", "study", "kappa"]) await selectRadio(page, command);
    assert.equal(await getEstimate(page), "0.625");
  },
);

testPage("a remedy sets the same option as its field, and spares other analyses", async (page) => {
  await dropFiles(page, judges);
  await setOption(page, "coefficient", "cohen");
  await clickRemedy(page, /Conger/i);
  assert.equal(await page.locator("#option-coefficient").inputValue(), "conger");
  await setOption(page, "coefficient", "gwet");
  assert.match(await getText(page, ".answer h2"), /Gwet/);
  await selectRadio(page, "icc");
  assert.equal(await getEstimate(page), "0.290");
});

testPage("an option that an error names has a field, in the grid and in the plan", async (page) => {
  await selectRadio(page, "icc");
  await clickButton(page, en.addRater);
  await typeCells(page, [...JUDGES.flat(), 5, "absent", 4, 6]);
  assert.doesNotMatch(await getErrorMessage(page), /--|accord /);
  await page.locator(".error .link").last().click();
  assert.equal(await page.locator(":focus").getAttribute("id"), "option-missing");
  await page.getByRole("link", { name: en.views.plan }).click();
  await setOption(page, "expect", "2");
  assert.doesNotMatch(await getErrorMessage(page), /--|accord /);
  await page.locator(".error .link").click();
  assert.equal(await page.locator(":focus").getAttribute("id"), "option-expect");
  assert.doesNotMatch(await getText(page, ".inputs"), /--|%,\d/);
});

testPage(
  "Back leaves the guide after a language change, and restores the scroll position",
  async (page) => {
    await page.getByRole("link", { name: en.views.guide }).click();
    await clickButton(page, "FR Français");
    const link = page.locator('[href="#example-meters"]');
    await link.scrollIntoViewIfNeeded();
    const offset = await page.evaluate(() => scrollY);
    assert.ok(offset > 1000);
    await link.click();
    await page.locator(".report").waitFor();
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.goBack();
    await page.locator(".guide").waitFor();
    assert.equal(await page.evaluate(() => scrollY), offset);
    await page.goBack();
    await page.locator(".report").waitFor();
    assert.equal(await page.locator("html").getAttribute("lang"), "fr");
  },
);
