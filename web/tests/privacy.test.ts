// Nothing leaves the page, nothing is kept, and a user's text stays text.
import assert from "node:assert/strict";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { en } from "../src/text/en";
import {
  getEstimate,
  downloadFile,
  dropFiles,
  openPage,
  PAGE_PATH,
  pasteText,
  selectRadio,
  clickButton,
  getErrorMessage,
  writeTempFile,
  getText,
} from "./browser";
import { JUDGES, formatRows, expandCounts, RADIOGRAPHS } from "./data";
import { testPage } from "./harness";

const MARKUP = "<img src=x onerror=alert(1)>";

test("the page is at most 2 MB", () => {
  assert.ok(statSync(PAGE_PATH).size <= 2_000_000);
});

testPage("the policy stops the page and its worker from connecting", async (page) => {
  let received = 0;
  const server = createServer((_, response) => response.end(String(++received)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  try {
    await clickButton(page, en.seeExample);
    await getEstimate(page);
    // The browser reports each refusal as an error, which is here the point.
    await page.removeAllListeners("console", { behavior: "wait" });
    const attempt = `fetch("${url}", { mode: "no-cors" }).then(() => "sent", () => "refused")`;
    assert.equal(await page.evaluate(attempt), "refused");
    assert.equal(await page.workers().at(-1)?.evaluate(attempt), "refused");
    assert.equal(received, 0);
  } finally {
    server.close();
  }
});

testPage("data go neither into the URL nor into storage", async (page) => {
  const url = page.url();
  await pasteText(
    page,
    formatRows([["Ana", "Bruno"], ...expandCounts(["yes", "no"], RADIOGRAPHS)]),
  );
  assert.equal(await getEstimate(page), "0.400");
  assert.equal(page.url(), url);
  const kept = await page.evaluate(async () => [
    localStorage.length,
    sessionStorage.length,
    document.cookie.length,
    (await indexedDB.databases()).length,
  ]);
  assert.deepEqual(kept, [0, 0, 0, 0]);
});

testPage("the page's copy of itself works, and holds none of the data", async (page) => {
  await pasteText(
    page,
    formatRows([["Dr Zyx", "Bruno"], ...expandCounts(["yes", "no"], RADIOGRAPHS)]),
  );
  const copy = await downloadFile(page, en.downloadPage);
  assert.ok(!copy.includes("Dr Zyx"));
  for (const library of ["Boost.Math", "ReadStat", "Expat"])
    assert.ok(
      String(copy).toLowerCase().includes(library.toLowerCase()),
      `the licence of ${library}`,
    );
  const browser = page.context().browser();
  assert.ok(browser);
  const saved = await openPage(browser, { path: writeTempFile("copy.html", copy) });
  await clickButton(saved.page, en.seeExample);
  assert.equal(await getEstimate(saved.page), "0.400");
  assert.deepEqual(saved.failures, []);
});

testPage("markup as a rater's name or a category shows as text everywhere", async (page) => {
  const rows = [[MARKUP, "Bruno"], ...expandCounts(["<b>yes</b>", "</svg><b>no"], RADIOGRAPHS)];
  await dropFiles(page, writeTempFile(`${MARKUP}.tsv`, formatRows(rows)));
  assert.equal(await getEstimate(page), "0.400");
  await page.locator(".details h2 button").click();
  await page.locator(".steps h2 button").click();
  for (const selector of [".report", ".columns", ".files"])
    assert.ok((await getText(page, selector)).includes(MARKUP), selector);
  assert.equal(await page.locator("img, b").count(), 0);
  for (const button of ["HTML", en.saveAs("SVG")])
    assert.doesNotMatch(String(await downloadFile(page, button)), /<img|<b>/);
});

testPage("markup in an error message shows as text", async (page) => {
  await selectRadio(page, "icc");
  await pasteText(page, formatRows([["A", "B", "C", "D"], ...JUDGES, [1, MARKUP, 2, 3]]));
  assert.ok((await getErrorMessage(page)).includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);
});
