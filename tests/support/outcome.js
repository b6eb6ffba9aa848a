// Opens a page in a browser of its own, and waits for what the page's `printOutcome` prints.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createProfile, launch } from "@puppeteer/browsers";
import { executableOf, launchEngine } from "./browser.js";

const OUTCOME = /outcome=([^\s"]+)/;
const MOST_WAIT_MILLISECONDS = 120_000;

/** Each gives what follows "outcome=", and adds to `log` what may explain a failure. */
const VISITS = {
  async chromium(url, log) {
    const browser = await launchEngine("chromium");
    try {
      const page = await browser.newPage();
      page.on("pageerror", (error) => log.push(error.message));
      const predicate = (message) => OUTCOME.test(message.text());
      const [message] = await Promise.all([
        page.waitForEvent("console", { predicate, timeout: MOST_WAIT_MILLISECONDS }),
        page.goto(url),
      ]);
      return OUTCOME.exec(message.text())[1];
    } finally {
      await browser.close();
    }
  },

  // No driver is attached: under WebDriver, Firefox 153 deadlocks in a few of the `new Worker` calls that a worker makes.
  async firefox(url, log) {
    const path = mkdtempSync(join(tmpdir(), "torch-wasm-firefox-"));
    await createProfile("firefox", { path, preferences: { "devtools.console.stdout.content": true } });
    const args = ["--headless", "--no-remote", "--profile", path, url];
    const browser = launch({ executablePath: executableOf("firefox"), args, env: process.env });
    try {
      return await browser.waitForLineOutput(OUTCOME, MOST_WAIT_MILLISECONDS);
    } finally {
      log.push(...browser.getRecentLogs());
      await browser.close();
      rmSync(path, { recursive: true, maxRetries: 5 });
    }
  },
};

export async function readOutcome(engine, url) {
  const log = [];
  try {
    return JSON.parse(decodeURIComponent(await VISITS[engine](url, log)));
  } catch (cause) {
    throw new Error([`${url} has printed no outcome in ${engine}`, ...log].join("\n"), { cause });
  }
}
