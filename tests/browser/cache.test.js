import { readFileSync } from "node:fs";
import { sendFile, startServer } from "../../scripts/server.ts";
import { ENGINE_NAMES, launchEngine } from "../support/browser.js";

const MODEL = readFileSync("web/models/digits.pt2");
const whole = (response) => response.end(MODEL);
const FAILURES = {
  "an HTTP error": (response) => response.writeHead(503).end(MODEL),
  "an HTML page with status 200": (response) => response.end("<!doctype html><title>Sign in</title>"),
  "a file that is cut short": (response) => response.end(MODEL.subarray(0, 9000)),
  "a connection that breaks": (response) =>
    response
      .writeHead(200, { "Content-Length": MODEL.length })
      .write(MODEL.subarray(0, 9000), () => response.destroy()),
};

describe.each(ENGINE_NAMES)("the cache in %s", (engine) => {
  let browser, server, page, answer, requests;

  beforeAll(async () => {
    server = await startServer((path, response) => {
      if (path === "/") response.setHeader("Content-Type", "text/html").end("<!doctype html>");
      else if (path !== "/model") sendFile(response, "dist", path);
      else {
        requests++;
        answer(response.setHeader("Cache-Control", "no-store"));
      }
    });
    browser = await launchEngine(engine);
    page = await browser.newPage();
    await page.goto(server.origin);
  });

  afterAll(async () => {
    await browser.close();
    server.close();
  });

  beforeEach(async () => {
    [answer, requests] = [whole, 0];
    await page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))");
  });

  const attempt = (entry, call) =>
    page.evaluate(
      `import("/${entry}.js").then((api) => ${call}).then((result) => (result.dispose?.(), "loaded"), (error) => error.name)`,
    );
  const load = (options) => attempt("index", `api.export.load("model", ${options})`);
  const isKept = (cacheName = "torch-wasm") =>
    page.evaluate(`caches.open("${cacheName}").then((cache) => cache.match("model")).then(Boolean)`);

  test("is used only if it is asked for", async () => {
    expect([await load("{}"), await isKept()]).toEqual(["loaded", false]);
  });

  test("serves later loads, in the page and in the worker", async () => {
    await load("{ cache: true }");
    answer = FAILURES["an HTTP error"];
    expect(await load("{ cache: true }")).toBe("loaded");
    expect(await attempt("worker", 'api.load("model", { cache: true })')).toBe("loaded");
    expect(requests).toBe(1);
  });

  test("can be named", async () => {
    await load('{ cache: "version-2" }');
    expect([await isKept("version-2"), await isKept()]).toEqual([true, false]);
  });

  test.each(Object.keys(FAILURES))("does not keep %s", async (failure) => {
    answer = FAILURES[failure];
    expect(await load("{ cache: true }")).toMatch(/^(Torch|Format)Error$/);
    expect(await isKept()).toBe(false);
    answer = whole;
    expect([await load("{ cache: true }"), await isKept()]).toEqual(["loaded", true]);
  });

  test("does not keep a load that was aborted, or a file that was only inspected", async () => {
    const aborting =
      "((control) => ({ cache: true, signal: control.signal, onProgress: () => control.abort() }))(new AbortController())";
    expect(await load(aborting)).toBe("AbortError");
    expect(await attempt("index", 'api.inspect("model", { cache: true })')).toBe("loaded");
    expect(await isKept()).toBe(false);
  });
});
