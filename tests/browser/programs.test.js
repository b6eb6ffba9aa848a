import { launchBrowser } from "../support/browser.js";
import { casesOf } from "../support/cases.js";

const PAGE = "/tests/support/page.js";
const cases = casesOf("program_cases");
let browser;

beforeAll(async () => {
  browser = await launchBrowser({ cases: cases.folder });
});

afterAll(() => browser.close());

test.each([
  ["relaxed", {}],
  ["plain", { simd: "plain" }],
])("the %s binary matches PyTorch in Chromium", async (simd, options) => {
  const page = await browser.open();
  expect(await page.call(PAGE, "start", options)).toMatchObject({ simd });
  for (const name of cases.names) {
    expect({ name, ...(await page.call(PAGE, "checkProgram", `/cases/${name}`)) }).toEqual({
      name,
      differences: [],
      liveHandles: 0,
    });
  }
});
