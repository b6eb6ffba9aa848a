// Where a benchmark runs: Chromium, Firefox or Node. Each call gets a fresh page or process.
import { execFile } from "node:child_process";
import { cpus } from "node:os";
import { promisify } from "node:util";
import { launchBrowser, serve } from "../support/browser.js";

async function inNode(folders) {
  const server = await serve(folders);
  async function call(module, name, ...args) {
    const script = `const { ${name} } = await import(${JSON.stringify(`.${module}`)});
      process.stdout.write(JSON.stringify(await ${name}(...${JSON.stringify(args)})), () => process.exit());`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--eval", `(async () => { ${script} })()`]);
    return JSON.parse(stdout);
  }
  return { version: process.versions.node, origin: server.origin, call, close: server.close };
}

async function inBrowser(folders, engine) {
  const browser = await launchBrowser(folders, engine);
  async function call(...args) {
    const page = await browser.open("/isolated");
    const result = await page.call(...args);
    await page.close();
    return result;
  }
  return { ...browser, call };
}

/** `call(module, name, ...args)` runs a function that a module of the checkout exports. */
export async function startHost(name, folders = {}) {
  const host = await (name === "node" ? inNode(folders) : inBrowser(folders, name));
  return { ...host, description: `${name} ${host.version} on ${cpus()[0].model}` };
}
