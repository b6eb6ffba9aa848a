// The tarball in pages that have no bundler.
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ISOLATION, sendFile, startServer } from "../../scripts/server.ts";
import { expectedOn } from "../package/job.js";
import { ENGINE_NAMES } from "../support/browser.js";
import { readOutcome } from "../support/outcome.js";
import { installPackage } from "../support/tarball.js";

const DIST = "node_modules/torch-wasm/dist";
const folder = mkdtempSync(join(tmpdir(), "torch-wasm-"));
const write = (name, text) => writeFileSync(join(folder, name), text);
const policy = (text) => ({ ...ISOLATION, "Content-Security-Policy": text });
let cdn;

beforeAll(async () => {
  installPackage(folder);
  cdn = await startServer((path, response) =>
    sendFile(response, join(folder, DIST), path, { "Access-Control-Allow-Origin": "*" }),
  );
  const prelude = (base) => `import * as torch from "${base}/index.js"; import * as worker from "${base}/worker.js";
    import { runJob, printOutcome } from "./job.js";`;
  const scripts = {
    local: `${prelude(`./${DIST}`)} printOutcome(runJob(torch, worker, "digits.pt2"));`,
    cdn: `${prelude(cdn.origin)} printOutcome(runJob(torch, worker, "digits.pt2"));`,
    inner: `${prelude(`./${DIST}`)} worker.expose({ run: (url) => runJob(torch, worker, url) });`,
    outer: `${prelude(`./${DIST}`)} printOutcome(worker.connect(new Worker("inner.js", { type: "module" })).call("run", "digits.pt2"));`,
  };
  for (const [name, script] of Object.entries(scripts)) {
    write(`${name}.js`, script);
    write(`${name}.html`, `<!doctype html><body><script type="module" src="${name}.js"></script>`);
  }
  copyFileSync("tests/package/job.js", join(folder, "job.js"));
});

afterAll(() => {
  cdn.close();
  rmSync(folder, { recursive: true });
});

describe.each(ENGINE_NAMES)("in %s", (engine) => {
  async function visit(page, headers) {
    const site = await startServer((path, response) => sendFile(response, folder, path, headers));
    return readOutcome(engine, `${site.origin}/${page}.html`).finally(site.close);
  }

  const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

  test.each([
    ["as a plain module", "local", {}, 1],
    ["with isolation", "local", ISOLATION, 2],
    ["from another origin", "cdn", {}, 1],
    ["from another origin, with isolation", "cdn", ISOLATION, 2],
    ["inside a Web Worker", "outer", {}, 1],
    ["inside a Web Worker, with isolation", "outer", ISOLATION, 2],
    ["under a policy with no unsafe-eval", "local", policy(`${STRICT}; worker-src 'self' blob:`), 2],
    ["under a policy that also forbids blob: workers", "local", policy(STRICT), 1],
  ])("it runs %s", async (_, page, headers, threads) => {
    expect(await visit(page, headers)).toEqual(expectedOn(threads));
  });

  test("a policy that forbids WebAssembly is named as the cause", async () => {
    expect((await visit("local", policy("default-src 'self'"))).error).toContain(
      "allow 'wasm-unsafe-eval' in script-src",
    );
  });
});
