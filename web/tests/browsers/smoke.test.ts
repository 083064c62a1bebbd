// In Firefox and WebKitGTK: an example, MathML, a PNG export, a workbook and a whole study.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PAGE_PATH, writeTempFile } from "../browser";
import { formatWideStudy, generateStudy, JUDGES } from "../data";
import { buildWorkbook } from "../fileBuilders";
import { type Driver, startFirefox, startWebKit, waitUntil } from "./drivers";

/** Keeps the exported PNG in `window.png`, in place of a download that the drivers cannot see. */
const CAPTURE_PNG = `(() => {
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => (blob.type === "image/png" && (window.png = blob), createObjectURL(blob));
  HTMLAnchorElement.prototype.click = () => {};
})()`;

const DESCRIBE_PNG = `window.png && createImageBitmap(window.png).then((image) => {
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return { isLarge: image.width > 1000, corner: [...data.slice(0, 4)], hasDarkPixels: data.some((channel) => channel < 80) };
})`;

const IS_FRACTION_STACKED = `(() => {
  const [numerator, denominator] = [...document.querySelector("math mfrac").children].map((part) => part.getBoundingClientRect());
  return numerator.height > 0 && numerator.bottom <= denominator.top + 1;
})()`;

async function checkPage(driver: Driver): Promise<void> {
  const waitForValue = (expression: string): Promise<unknown> =>
    waitUntil(expression, () => driver.evaluate(expression));
  const query = (selector: string): string => `document.querySelector(${JSON.stringify(selector)})`;
  const clickElement = async (selector: string): Promise<void> => {
    await waitForValue(`${query(selector)} !== null`);
    await driver.evaluate(`${query(selector)}.click()`);
  };
  const uploadFile = async (name: string, content: string | Uint8Array): Promise<void> => {
    await waitForValue(`${query("#open-files")} !== null`);
    await driver.uploadFile("#open-files", writeTempFile(name, content));
  };

  await driver.navigate(`${pathToFileURL(PAGE_PATH).href}?lang=en`);
  await clickElement(".placeholder .primary");
  assert.equal(await waitForValue(`${query(".report .value")}?.textContent`), "0.400");

  await clickElement(".steps h2 button");
  await waitForValue(`${query("math mfrac")} !== null`);
  assert.equal(await driver.evaluate(IS_FRACTION_STACKED), true);

  await driver.evaluate(CAPTURE_PNG);
  await clickElement('[title="Save as PNG"]');
  assert.deepEqual(await waitForValue(DESCRIBE_PNG), {
    isLarge: true,
    corner: [255, 255, 255, 255],
    hasDarkPixels: true,
  });

  await clickElement("[value=icc]");
  await clickElement("[value=file]");
  await waitForValue(`${query(".report")} === null`);
  await uploadFile(
    "judges.xlsx",
    await buildWorkbook([{ name: "Scores", rows: [["A", "B", "C", "D"], ...JUDGES] }]),
  );
  assert.equal(await waitForValue(`${query(".report .value")}?.textContent`), "0.290");

  await clickElement("[value=kappa]");
  await uploadFile("study.csv", formatWideStudy(generateStudy(3, 40)));
  assert.equal(await waitForValue('document.querySelectorAll("tr[data-result]").length'), 3);
}

for (const [name, startDriver] of Object.entries({
  Firefox: startFirefox,
  WebKitGTK: startWebKit,
})) {
  test(`the page works in ${name}`, async () => {
    const driver = await startDriver();
    try {
      await checkPage(driver);
    } finally {
      await driver.close();
    }
  });
}
