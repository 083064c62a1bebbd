// The examples, the languages and the guide.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LANGUAGES } from "../src/protocol";
import { en } from "../src/text/en";
import { es } from "../src/text/es";
import { fr } from "../src/text/fr";
import { getEstimate, selectRadio, clickButton, getText, waitForResult } from "./browser";
import { testPage } from "./harness";

const STRINGS = { fr, en, es };

for (const language of LANGUAGES) {
  const { seeExample, examples, views } = STRINGS[language];
  const localizeNumber = (number: string): string =>
    language === "en" ? number : number.replace(".", ",");

  testPage(
    `the examples give their known answers (${language})`,
    async (page) => {
      await clickButton(page, seeExample);
      assert.equal(await getEstimate(page), localizeNumber("0.400"));
      assert.equal(await page.locator(".report").getAttribute("lang"), language);
      await clickButton(page, examples.paradox.name);
      assert.equal(await getEstimate(page), localizeNumber("0.444")); // 0.08 / 0.18
      await clickButton(page, examples.judges.name);
      assert.equal(await getEstimate(page), localizeNumber("0.290"));
      await clickButton(page, examples.meters.name);
      assert.ok((await getText(page, ".report")).includes(localizeNumber("2.1"))); // the bias is -36/17
      await clickButton(page, examples.readers.name);
      assert.equal(await page.locator(".columns :checked").count(), 3);
      await clickButton(page, examples.knees.name);
      await waitForResult(page);
      assert.equal(await page.locator("tr[data-result]").count(), 3);
    },
    { urlSuffix: `?lang=${language}` },
  );

  testPage(
    `the guide opens its examples, and uses the report's words (${language})`,
    async (page) => {
      await page.getByRole("link", { name: views.guide, exact: true }).click();
      assert.equal(await page.locator(".guide nav a").count(), 13);
      const band =
        (await page
          .locator(".guide tr", { hasText: localizeNumber("0.40") })
          .first()
          .locator("td")
          .last()
          .textContent()) ?? "?";
      await page.locator('[href="#example-radiographs"]').click();
      assert.equal(await getEstimate(page), localizeNumber("0.400"));
      assert.match(await getText(page, ".verdict"), new RegExp(band, "i"));
      await page.goBack();
      await page.locator('[href="#example-judges"]').click();
      assert.equal(await getEstimate(page), localizeNumber("0.290"));
    },
    { urlSuffix: `?lang=${language}` },
  );
}

testPage("the questions lead to the six forms of Shrout and Fleiss's table 4", async (page) => {
  await selectRadio(page, "icc");
  await clickButton(page, en.seeExample);
  const assertForm = async (form: string, published: string): Promise<void> => {
    assert.equal(await getText(page, ".icc-form strong"), form);
    assert.ok(Math.abs(Number(await getEstimate(page)) - Number(published)) <= 0.005001, form);
  };
  await assertForm("ICC(2,1)", "0.29");
  await selectRadio(page, "fixed");
  await assertForm("ICC(3,1)", "0.71");
  await selectRadio(page, "3a");
  await assertForm("ICC(3A,1)", "0.29");
  await selectRadio(page, "3");
  await selectRadio(page, "average");
  await assertForm("ICC(3,k)", "0.91");
  await selectRadio(page, "random");
  await assertForm("ICC(2,k)", "0.62");
  await selectRadio(page, "different");
  await assertForm("ICC(1,k)", "0.44");
  await selectRadio(page, "single");
  await assertForm("ICC(1,1)", "0.17");
});

for (const [locale, urlSuffix, expected] of [
  ["fr-CA", "", "fr"],
  ["es-MX", "", "es"],
  ["de-DE", "", "en"],
  ["en-GB", "?lang=fr", "fr"],
  ["es-ES", "?lang=xx", "es"],
] as const) {
  testPage(
    `a browser in ${locale} at "${urlSuffix}" gets ${expected}`,
    async (page) => {
      assert.equal(await page.locator("html").getAttribute("lang"), expected);
      assert.equal(await page.locator("h1").textContent(), STRINGS[expected].heading);
    },
    { locale, urlSuffix },
  );
}

testPage("the switch translates the form, the example and the report", async (page) => {
  await clickButton(page, en.seeExample);
  await clickButton(page, "FR Français");
  assert.equal(await getEstimate(page), "0,400");
  assert.equal(await page.locator("#name-1").inputValue(), "Anormale");
  assert.match(await getText(page, "[for=option-weights]"), /Pondération/);
  assert.ok(page.url().endsWith("?lang=fr"));
});

test("French text has its no-break spaces and typographic apostrophes", () => {
  const guide = readFileSync(new URL("../src/text/guide.fr.md", import.meta.url), "utf8");
  for (const text of [guide, JSON.stringify(fr)])
    assert.doesNotMatch(text, /[ \n][;:?!»%]|«[ \n]|\p{L}[;?!»]|'/u);
});
