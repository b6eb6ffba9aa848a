// The built demos in Chromium.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ISOLATION, sendFile, startServer } from "../../scripts/server.ts";
import { launchEngine } from "./browser.js";

const PATIENCE = 240_000;
const PHONE = { width: 360, height: 700 };

function helpersFor(page) {
  const settle = () => page.waitForSelector("progress", { state: "detached", timeout: PATIENCE });
  return {
    page,
    /** Waits until the page's tasks have ended. */
    settle,
    /** Presses a button by keyboard, and waits for its task. */
    press: (name) => page.getByRole("button", { name, exact: true }).press("Enter").then(settle),
    textOf: (selector) => page.locator(selector).innerText(),
  };
}

/** `models` has folders that stand for those which `npm run demo:export` writes, by their demo's name. */
export async function openSite(models = {}) {
  const folder = mkdtempSync(join(tmpdir(), "torch-wasm-"));
  const build = `import("./scripts/site.ts").then(({ buildSite }) => buildSite(${JSON.stringify(folder)}))`;
  execFileSync(process.execPath, ["--eval", build], { stdio: "pipe" });
  const server = await startServer((path, response) => {
    const [, demo, file] = /^\/models\/([^/]+)\/(.*)/.exec(path) ?? [];
    if (!demo) sendFile(response, folder, path, ISOLATION);
    else if (models[demo]) sendFile(response, models[demo], file, ISOLATION);
    else response.writeHead(404).end();
  });
  const browser = await launchEngine("chromium");
  return {
    /** Also checks that the page threw nothing and ends up fitting a phone, and leaves screenshots of it. */
    async visit(demo, use) {
      const page = await browser.newPage({ viewport: { width: 1200, height: 760 } });
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      const photograph = (size) =>
        page.screenshot({ path: `build/screenshots/${demo || "home"}-${size}.png`, fullPage: true });
      try {
        await page.goto(`${server.origin}/${demo && `${demo}/`}`);
        const helpers = helpersFor(page);
        await helpers.settle();
        await use(helpers);
        await photograph("desktop");
        await page.setViewportSize(PHONE);
        await photograph("phone");
        expect({ errors, width: await page.evaluate("document.documentElement.scrollWidth") }).toEqual({
          errors: [],
          width: PHONE.width,
        });
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}
