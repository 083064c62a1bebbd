// Every state of the page, each reached from the one before. Its strings are French.
import type { Page } from "playwright-core";
import { fr } from "../src/text/fr";
import {
  dropFiles,
  selectRadio,
  clickButton,
  writeTempFile,
  setOption,
  waitForResult,
  blockFileReads,
} from "./browser";
import {
  formatReaderFile,
  formatWideStudy,
  generateStudy,
  READERS,
  FRENCH_EXPORT,
  JUDGES,
  formatRows,
} from "./data";
import { buildWorkbook } from "./fileBuilders";

export async function expandAll(page: Page): Promise<void> {
  await waitForResult(page);
  const closed = page.locator("details:not([open]) > summary, .collapsed h2 button");
  while ((await closed.count()) > 0) await closed.first().click();
}

async function openView(page: Page, view: keyof typeof fr.views): Promise<void> {
  await page.locator(`.site-header [href="#${view}"]`).click();
  await page.locator(`[href="#${view}"][aria-current]`).waitFor();
}

const STEPS: Record<string, (page: Page) => Promise<unknown>> = {
  empty: () => Promise.resolve(),
  radiographs: (page) => clickButton(page, fr.seeExample),
  "invalid cell": (page) => page.locator("#cell-2-1").fill("dix"),
  judges: async (page) => {
    await clickButton(page, fr.seeExample);
    await clickButton(page, fr.examples.judges.name);
  },
  meters: (page) => clickButton(page, fr.examples.meters.name),
  readers: (page) => clickButton(page, fr.examples.readers.name),
  "no file yet": (page) => selectRadio(page, "file"),
  "ambiguous file": async (page) => {
    await selectRadio(page, "icc");
    await dropFiles(page, writeTempFile("radiologues.csv", FRENCH_EXPORT));
  },
  "several sheets": async (page) => {
    const sheets = ["Pilote", "Étude"].map((name) => ({ name, rows: JUDGES }));
    await dropFiles(page, writeTempFile("classeur.xlsx", await buildWorkbook(sheets)));
  },
  "study example": async (page) => {
    await clickButton(page, fr.seeExample);
    await clickButton(page, fr.examples.knees.name);
  },
  "one result": async (page) => {
    await page.locator("tr[data-result] button").nth(1).click();
    await page.locator(".variables summary").nth(1).click();
  },
  "rater files": (page) => {
    const study = generateStudy(3, 40);
    return dropFiles(
      page,
      ...READERS.map((name, index) => writeTempFile(`${name}.csv`, formatReaderFile(study, index))),
    );
  },
  "100 columns": (page) =>
    dropFiles(page, writeTempFile("irm.csv", formatWideStudy(generateStudy(33, 40)))),
  "groups and a failed variable": async (page) => {
    await dropFiles(page, writeTempFile("genoux.csv", formatWideStudy(generateStudy(3, 60))));
    await selectRadio(page, "study");
    await setOption(page, "by", "site");
    await page.locator(".variables summary", { hasText: "bone_edema" }).click();
    await setOption(page, "weights-for-bone_edema", "linear");
  },
  "error of one variable": (page) =>
    page.locator("tr[data-result] button", { hasText: "bone_edema" }).first().click(),
  "long file, expanded": async (page) => {
    const rows = JUDGES.flatMap((scores, subject) =>
      scores.map((score, judge) => [`P${subject}`, `J${judge}`, score]),
    );
    await dropFiles(
      page,
      writeTempFile("long.tsv", formatRows([["sujet", "évaluateur", "valeur"], ...rows])),
    );
    await setOption(page, "missing", "NC");
    await expandAll(page);
  },
  "in progress": async (page) => {
    await blockFileReads(page);
    await setOption(page, "level", "90");
    await page.getByRole("progressbar").waitFor();
  },
  cancelled: (page) => clickButton(page, fr.cancel),
  "readers, expanded": async (page) => {
    await clickButton(page, fr.seeExample);
    await clickButton(page, fr.examples.readers.name);
    await expandAll(page);
  },
  plan: (page) => openView(page, "plan"),
  guide: (page) => openView(page, "guide"),
};

/** Yields each state's name once the page is in it. */
export async function* visitStates(page: Page): AsyncGenerator<string> {
  for (const [name, enterState] of Object.entries(STEPS)) {
    await enterState(page);
    if (name !== "guide" && name !== "in progress") await waitForResult(page);
    yield name;
  }
}
