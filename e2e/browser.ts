// What the tests in a browser share. They are skipped if Chromium is not installed.
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { test as base, findTool } from "./sandbox.ts";

export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 } };

export async function expectNoSidewaysScroll(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize().width);
}

export const test = base.extend({
  /** Opens a blank page on a device such as `PHONE`. An error in the scripts of any such page fails the test. */
  newPage: async ({ need }, use) => {
    need("chromium");
    const browser = await chromium.launch({ executablePath: findTool("chromium") });
    const errors = [];
    await use(async (device) => {
      const page = await browser.newPage(device);
      page.on("pageerror", (error) => errors.push(error.message));
      return page;
    });
    await browser.close();
    expect(errors).toEqual([]);
  },

  /**
   * Opens an HTML file of the test's folder, and gives its page to `look`. The page must fit the device's width, request
   * nothing but HTML files, and write nothing to the console.
   */
  browse: async ({ box, newPage }, use) => {
    await use(async (name, device, look) => {
      const page = await newPage(device);
      const trouble = [];
      page.on("console", (message) => trouble.push(message.text()));
      page.on("request", (request) => {
        if (!/^file:.*\.html$/.test(request.url())) trouble.push(request.url());
      });
      await page.goto(pathToFileURL(box.path(name)).href);
      await look(page);
      await expectNoSidewaysScroll(page);
      expect(trouble).toEqual([]);
      await page.close();
    });
  },
});
