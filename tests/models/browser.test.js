import { launchBrowser } from "../support/browser.js";
import { casesOfModel, MODELS } from "./models.js";

test.each(MODELS)("%s matches PyTorch in Chromium", async (name) => {
  const browser = await launchBrowser({ cases: casesOfModel(name).folder });
  try {
    const page = await browser.open();
    expect(await page.call("/tests/support/page.js", "checkProgram", "/cases/model")).toEqual({
      differences: [],
      liveHandles: 0,
    });
  } finally {
    await browser.close();
  }
});
