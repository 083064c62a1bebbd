// Planning a study, and exporting the report.
import assert from "node:assert/strict";
import { en } from "../src/text/en";
import { fr } from "../src/text/fr";
import {
  getEstimate,
  assertSameAsCommand,
  runCommand,
  downloadFile,
  dropFiles,
  selectRadio,
  clickButton,
  getErrorMessage,
  downloadJson,
  readClipboard,
  writeTempFile,
  setOption,
  getText,
} from "./browser";
import { formatRows, RADIOGRAPHS } from "./data";
import { testPage } from "./harness";

const radiographs = writeTempFile("radiographs.csv", formatRows(RADIOGRAPHS, ","));

testPage(
  "a kappa study is sized from decimal commas",
  async (page) => {
    // Two even categories: the variance is 1 - 0.7², and 4 × 1.96² × 0.51 / 0.2² is 195.9.
    assert.equal(await page.locator("#option-expect").inputValue(), "0,7");
    assert.equal((await downloadJson(page)).subjects, 196);
    await page.locator("#option-prevalence").fill("0,3");
    assert.notEqual(await getErrorMessage(page), "");
    await clickButton(page, "Ajouter une catégorie");
    assert.equal(await getText(page, ".result h2"), fr.emptyHeading);
    await page.getByLabel("Catégorie 3", { exact: true }).fill("0,2");
    await setOption(page, "raters", "3");
    await setOption(page, "weights", "linear");
    const design = "--expect 0.7 --width 0.2 --raters 3 --prevalence 0.3,0.5,0.2 --weights linear";
    await assertSameAsCommand(page, "plan", "kappa", ...design.split(" "));
  },
  { urlSuffix: "?lang=fr#plan" },
);

testPage(
  "the ICC and limits of agreement are planned, in both directions",
  async (page) => {
    await selectRadio(page, "icc");
    // Bonett (2002): 8 × 1.96² × 0.2² × 1.8² / (2 × 0.2²) + 1 + 5 × 0.8 is 54.8.
    assert.match(await getEstimate(page), /^55\b/);
    await selectRadio(page, "compare");
    await selectRadio(page, "subjects");
    await setOption(page, "subjects", "60");
    await assertSameAsCommand(page, "plan", "compare", "--subjects", "60");
  },
  { urlSuffix: "?lang=en#plan" },
);

testPage("each download is the command's whole report", async (page) => {
  await dropFiles(page, radiographs);
  for (const button of ["Text", "Markdown", "HTML"]) {
    const whole = ["--details", "--steps", "--format", button.toLowerCase()];
    assert.equal(
      String(await downloadFile(page, button)),
      runCommand("kappa", radiographs, ...whole).output,
    );
  }
  assert.match(String(await downloadFile(page, "CSV")), /cohen.*0\.(4|39999)/i);
});

testPage("the calculation expands as MathML, and follows the next edit", async (page) => {
  await clickButton(page, en.seeExample);
  await page.locator(".report-navigation button").nth(-2).click();
  await page.locator(".steps:focus math mfrac").first().waitFor();
  assert.equal(await getText(page, ".report-navigation .estimate"), "0.400");
  await page.locator("#cell-2-1").fill("5");
  assert.match(await getText(page, ".steps ol"), /0\.550/);
});

testPage("a figure saves as SVG, and as a PNG four times its size", async (page) => {
  await clickButton(page, en.seeExample);
  const svg = String(await downloadFile(page, en.saveAs("SVG")));
  assert.match(svg, /^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"[^]*Abnormal[^]*<\/svg>$/);
  const png = await downloadFile(page, en.saveAs("PNG"));
  const width = Number(/viewBox="0 0 ([\d.]+)/.exec(svg)?.[1]);
  assert.equal(png.readUInt32BE(16), Math.round(4 * width));
  const pixelSummary = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      const pixels = context?.getImageData(0, 0, image.width, image.height).data ?? [];
      return { corner: [...pixels.slice(0, 4)], dark: pixels.some((channel) => channel < 80) };
    },
    [...png],
  );
  assert.deepEqual(pixelSummary, { corner: [255, 255, 255, 255], dark: true });
});

testPage(
  "sentences copy as text, and tables as tables",
  async (page) => {
    await clickButton(page, en.seeExample);
    await clickButton(page, en.copy);
    await page.getByText(en.copied).waitFor();
    assert.equal(
      await readClipboard(page, "text/plain"),
      (await getText(page, "blockquote")).trim(),
    );
    await clickButton(page, en.copyTable);
    await page.locator(".results").getByText(en.copied).waitFor();
    assert.match(
      await readClipboard(page, "text/html"),
      /<table border="1"[^]*<td[^>]*>0\.400<\/td>/,
    );
    assert.match(await readClipboard(page, "text/plain"), /\t0\.400\s/);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

testPage("the printout is the report without the form", async (page) => {
  await clickButton(page, en.seeExample);
  await getEstimate(page);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("button:visible, input:visible, a:visible").count(), 0);
  assert.ok(await page.locator(".report .value").isVisible());
});
