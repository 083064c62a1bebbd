// Takes docs/page.png, or with a directory as its argument, screenshots of every state.
import { join } from "node:path";
import { en } from "../src/text/en";
import { launchBrowser, openPage, clickButton, waitForResult } from "../tests/browser";
import { visitStates } from "../tests/states";

const [directory, ...variants] = process.argv.slice(2);
const browser = await launchBrowser();

if (directory) {
  for (const variant of variants.length > 0
    ? variants
    : ["1280-light", "1280-dark", "360-light", "360-dark"]) {
    const { page } = await openPage(browser, {
      urlSuffix: "?lang=fr",
      viewport: { width: parseInt(variant), height: 900 },
      colorScheme: variant.endsWith("dark") ? "dark" : "light",
    });
    for await (const name of visitStates(page)) {
      await page.evaluate(() => scrollTo(0, 0));
      const path = join(directory, `${name.replace(/\W+/g, "-")}-${variant}`);
      await page.screenshot({ path: `${path}.png`, fullPage: true });
      if (variant === "1280-dark") await page.pdf({ path: `${path}.pdf`, format: "A4" });
    }
  }
} else {
  const { page } = await openPage(browser, { viewport: { width: 1280, height: 920 } });
  await clickButton(page, en.seeExample);
  await waitForResult(page);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "../docs/page.png" });
}
await browser.close();
