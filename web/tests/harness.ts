// A test on a fresh page. Each also fails on any request, dialog, error or policy violation.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchBrowser, openPage, type PageOptions } from "./browser";

const browser = await launchBrowser();
after(() => browser.close());

export function testPage(
  name: string,
  body: (page: Page) => Promise<void>,
  pageOptions?: PageOptions,
): void {
  test(name, async (context) => {
    const { page, failures } = await openPage(browser, pageOptions);
    try {
      await body(page);
      assert.deepEqual(failures, []);
    } catch (error) {
      context.diagnostic(
        [...failures, ...(await page.locator(".error").allInnerTexts())].join(" | "),
      );
      throw error;
    } finally {
      await page.context().close();
    }
  });
}
