import { launchBrowser } from "../support/browser.js";
import { casesOf } from "../support/cases.js";

const PAGE = "/tests/browser/training-page.js";
let browser;

beforeAll(async () => {
  browser = await launchBrowser({ cases: casesOf("digit_cases").folder });
});

afterAll(() => browser.close());

test("a CNN that is trained from scratch in Chromium gets 97% of held-out digits right", async () => {
  const page = await browser.open("/isolated");
  expect(await page.call(PAGE, "learnDigits", "/cases/digits.json", 360)).toBeGreaterThanOrEqual(0.97);
});

test("the heap is flat over 10,000 steps", async () => {
  const page = await browser.open();
  const [, { heapUsedBytes, ...settled }, ...later] = await page.call(PAGE, "watchMemory", 22, 500);
  for (const stats of later) {
    expect(stats).toMatchObject(settled);
    // The allocator rounds a block up where the rest would be too small to use. A byte for each step would show.
    expect(Math.abs(stats.heapUsedBytes - heapUsedBytes)).toBeLessThan(1000);
  }
});
