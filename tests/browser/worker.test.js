import { launchBrowser } from "../support/browser.js";

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close());

test.each([
  ["crashes", "/tests/support/worker-methods.js", "out of order"],
  ["has no script", "/nowhere.js", "its script cannot be loaded"],
])("a Web Worker that %s rejects what was pending", async (_, script, cause) => {
  const page = await browser.open();
  const rejection = expect.stringMatching(`^the worker has stopped: .*${cause}`);
  expect(await page.call("/tests/support/worker-page.js", "crash", script)).toEqual([rejection, rejection]);
});
