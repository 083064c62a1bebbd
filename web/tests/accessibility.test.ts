// Every state passes axe and fits its window, and the keyboard alone is enough.
import assert from "node:assert/strict";
import axe from "axe-core";
import { fr } from "../src/text/fr";
import { clickButton, getEstimate, getText } from "./browser";
import { testPage } from "./harness";
import { expandAll, visitStates } from "./states";

for (const [width, colorScheme] of [
  [1280, "light"],
  [360, "dark"],
] as const) {
  testPage(
    `no state has an axe violation or overflows (${width} px, ${colorScheme})`,
    async (page) => {
      await page.evaluate(axe.source);
      for await (const name of visitStates(page)) {
        const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${id}: ${html}`),
        );
        assert.deepEqual(found, [], name);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
      }
    },
    { urlSuffix: "?lang=fr", viewport: { width, height: 800 }, colorScheme },
  );
}

testPage("the keyboard reaches the table, and the answer is announced", async (page) => {
  const { keyboard } = page;
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  // From the start of the content: the analysis, the example, the source, a name, the first cell.
  for (let stop = 0; stop < 5; stop++) await keyboard.press("Tab");
  for (const [count, key] of [
    ["20", "ArrowRight"],
    ["5", "ArrowDown"],
    ["15", "Shift+Tab"],
    ["10", "ArrowUp"],
  ] as const) {
    await keyboard.type(count);
    await keyboard.press(key);
  }
  assert.equal(await getEstimate(page), "0.400");
  assert.match(await getText(page, ".inputs > [role=status]"), /0\.400.*fair/i);
});

testPage(
  "at 360 px figure text is legible, and no heading, verdict or step is cut off",
  async (page) => {
    await clickButton(page, fr.seeExample);
    for (const { name } of Object.values(fr.examples)) {
      await clickButton(page, name);
      await expandAll(page);
      const sizes = await page
        .locator(".report svg[role=img] text:visible")
        .evaluateAll((labels: SVGTextElement[]) =>
          labels.map(
            (label) =>
              parseFloat(getComputedStyle(label).fontSize) *
              Math.hypot(label.getScreenCTM()?.a ?? 0, label.getScreenCTM()?.b ?? 0),
          ),
        );
      assert.ok(Math.min(...sizes) >= 9, `${name}: text of ${Math.min(...sizes)} px`);
      const clipped = await page
        .locator(".counts th, .status-bar span, .verdict, .report h2, .formula")
        .evaluateAll((elements) =>
          elements
            .filter((element) => element.scrollWidth > element.clientWidth + 1)
            .map(({ textContent }) => textContent),
        );
      assert.deepEqual(clipped, [], name);
    }
  },
  { urlSuffix: "?lang=fr", viewport: { width: 360, height: 800 } },
);
