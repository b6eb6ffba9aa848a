import { launchBrowser } from "../support/browser.js";
import { casesOf } from "../support/cases.js";

const PAGE = "/tests/support/page.js";
let browser;

beforeAll(async () => {
  browser = await launchBrowser({ cases: casesOf("checkpoint_cases").folder });
});

afterAll(() => browser.close());

// An isolated page has threads, and so a shared heap.
test.each(["/", "/isolated"])("checkpoints load and save in Chromium, on the page %s", async (path) => {
  const page = await browser.open(path);
  for (const name of ["views_2", "dtypes_4", "deflated", "legacy_training"]) {
    const result = await page.call(PAGE, "checkCheckpoint", `/cases/${name}`);
    expect({ name, ...result }).toEqual({ name, failed: [], liveHandles: 0 });
  }
});
