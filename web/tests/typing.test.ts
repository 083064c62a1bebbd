// Typing into the grids, and pasting.
import assert from "node:assert/strict";
import { en } from "../src/text/en";
import {
  getEstimate,
  pasteText,
  selectRadio,
  clickButton,
  getErrorMessage,
  downloadJson,
  typeCells,
  clickRemedy,
  waitForResult,
  setOption,
  getText,
} from "./browser";
import { GRADES, JUDGES, formatRows, expandCounts, RADIOGRAPHS } from "./data";
import { testPage } from "./harness";

testPage("the result follows each edit of the table", async (page) => {
  await typeCells(page, RADIOGRAPHS.flat());
  assert.equal(await getEstimate(page), "0.400");
  await page.locator("#cell-2-1").fill("5");
  assert.equal(await getEstimate(page), "0.550"); // (35/45 - 41/81) / (40/81)
});

testPage("the table grows, and a category counts only once it is named or used", async (page) => {
  await typeCells(page, RADIOGRAPHS.flat());
  await clickButton(page, en.addCategory);
  assert.deepEqual((await downloadJson(page)).categories, ["Category 1", "Category 2"]);
  await page.locator("#name-3").fill('Total, "all"');
  assert.deepEqual((await downloadJson(page)).categories, [
    "Category 1",
    "Category 2",
    'Total, "all"',
  ]);
  await page.locator("#cell-1-1").focus();
  await pasteText(page, formatRows(GRADES));
  assert.equal(await getEstimate(page), "0.500");
  await setOption(page, "weights", "linear");
  assert.equal(await getEstimate(page), "0.625");
  await setOption(page, "weights", "matrix");
  await setOption(page, "matrix", "1 0.75 0\n0.75 1 0.75\n0 0.75 1");
  assert.equal(await getEstimate(page), "0.750"); // 1 - (1/12) / (1/3)
});

testPage(
  "an error points at its cell, hides the last result and keeps what was typed",
  async (page) => {
    await typeCells(page, RADIOGRAPHS.flat());
    await page.locator("#cell-2-1").fill("1O");
    assert.match(await getErrorMessage(page), /1O/);
    assert.equal(await page.locator(".report").count(), 0);
    assert.equal(await page.locator("[aria-invalid=true]").getAttribute("id"), "cell-2-1");
    assert.equal(await page.locator("#cell-2-1").inputValue(), "1O");
    await clickButton(page, en.showCell);
    await page.keyboard.type("10");
    assert.equal(await getEstimate(page), "0.400");
  },
);

testPage("measurements take decimal commas, and rows come as they are needed", async (page) => {
  await selectRadio(page, "icc");
  await clickButton(page, en.addRater);
  await typeCells(
    page,
    JUDGES.flat().map((score) => `${score},5`),
  );
  assert.equal(await getEstimate(page), "0.290");
  assert.equal(await page.locator(".measurements tbody tr").count(), 7);
  await page.locator("#cell-5-3").fill("six");
  assert.match(await getErrorMessage(page), /\b5\b.*\b3\b.*six/);
  assert.equal(await page.locator("[aria-invalid=true]").getAttribute("id"), "cell-5-3");
});

testPage("a typed comma that could group thousands is asked about", async (page) => {
  await selectRadio(page, "compare");
  await typeCells(page, ["1,250", "1,150", "2,100", "2,000", "3,300", "2,900"]);
  await getErrorMessage(page);
  await clickRemedy(page, /comma/);
  const { bias } = (await downloadJson(page)) as { bias: { estimate: number } };
  assert.equal(bias.estimate.toFixed(9), "0.200000000");
});

testPage("a category can be named like a total, an identifier or a missing code", async (page) => {
  await typeCells(page, RADIOGRAPHS.flat());
  for (const names of [
    ["Partial", "Total"],
    ["2", "1"],
    ["NA", "id"],
    ["-", "+"],
  ]) {
    for (const [index, name] of names.entries())
      await page.locator(`#name-${index + 1}`).fill(name);
    await waitForResult(page);
    if (await page.locator(".error").isVisible()) await clickRemedy(page);
    assert.equal(await getEstimate(page), "0.400", String(names));
  }
});

testPage("measurements can be pasted column by column, past an empty one", async (page) => {
  await selectRadio(page, "icc");
  await clickButton(page, en.addRater);
  await clickButton(page, en.addRater);
  for (const [judge, column] of [1, 2, 4, 5].entries()) {
    await page.locator(`#name-${column}`).focus();
    await pasteText(
      page,
      formatRows([[`Judge ${judge}`], ...JUDGES.map((row) => row.slice(judge, judge + 1))]),
    );
  }
  assert.equal(await getEstimate(page), "0.290");
  assert.equal(await page.locator("#name-5").inputValue(), "Judge 3");
});

for (const [target, focus] of [
  ["on the page", "h1"],
  ["in a cell", "#cell-1-1"],
] as const) {
  testPage(`a spreadsheet's cells pasted ${target} are read whole`, async (page) => {
    await page.locator(focus).click();
    const forty = RADIOGRAPHS.map((row) => row.map((count) => 40 * count));
    await pasteText(
      page,
      formatRows([["Ana", "Bruno"], ...expandCounts(["yes", "no"], forty)]).replaceAll(
        "\n",
        "\r\n",
      ),
    );
    assert.equal(await getEstimate(page), "0.400");
    assert.equal((await downloadJson(page)).subjects, 2000);
  });
}

testPage("a paste too long for the text area is read as a file", async (page) => {
  await selectRadio(page, "text");
  await page.locator("#pasted-text").focus();
  await pasteText(
    page,
    `Ana\tBruno\n${formatRows(expandCounts(["yes", "no"], RADIOGRAPHS)).repeat(2000)}`,
  );
  assert.equal((await downloadJson(page)).subjects, 100_000);
  assert.equal(await getText(page, ".files strong"), en.pastedFileName);
});

testPage("an error in pasted text selects its cell", async (page) => {
  await selectRadio(page, "icc");
  await pasteText(page, formatRows([["A", "B", "C", "D"], ...JUDGES, [4, "oops", 5, 6]]));
  assert.match(await getErrorMessage(page), /oops/);
  assert.equal(await getText(page, ".preview .invalid"), "oops");
  await clickButton(page, en.showLine(8));
  const selected = await page
    .locator("#pasted-text")
    .evaluate((area: HTMLTextAreaElement) =>
      area.value.slice(area.selectionStart, area.selectionEnd),
    );
  assert.equal(selected, "oops");
});
