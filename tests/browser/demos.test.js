// The demos, used as a visitor would use them. Screenshots go to build/screenshots.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as torch from "torch-wasm";
import { runOracle } from "../../scripts/oracle.ts";
import { casesOf } from "../support/cases.js";
import { openSite } from "../support/site.js";

let site;
beforeAll(async () => (site = await openSite()));
afterAll(() => site.close());

test("the home page leads to every demo", () =>
  site.visit("", async ({ page }) => {
    expect(await page.locator(".card").count()).toBe(await page.locator("nav a").count());
    await page.getByRole("link", { name: "Look inside" }).press("Enter");
    await page.waitForURL("**/file/");
  }));

describe("the file demo", () => {
  const open = async ({ page, settle }, files) => {
    await page.locator("input[type=file]").setInputFiles(files);
    await settle();
  };

  test("shows a program's tensors and graph, runs it, and charts its time", () =>
    site.visit("file", async ({ page, press, textOf }) => {
      await press("Open the sample model");
      expect(await textOf("#contents")).toMatch(/3\.weight\s+float32\s+\[32, 16, 3, 3\]/);
      expect(await page.locator(".graph g").count()).toBe(12);
      expect(await page.locator(".graph path").count()).toBe(11);
      await page.getByLabel("input", { exact: true }).fill("float32[1, 2]");
      await press("Run");
      expect(await textOf("#run-status.failed")).toContain("input");
      await page.getByLabel("input", { exact: true }).fill("float32[5, 1, 8, 8]");
      await press("Run");
      expect(await textOf("#profile")).toMatch(/convolution\s+[\d.]+%[^]*output: float32\[5, 10\]/);
    }));

  test("runs a program with nested inputs on its sample", () =>
    site.visit("file", async (visit) => {
      await open(visit, casesOf("program_cases").path("nested.pt2"));
      await visit.press("Run");
      expect(await visit.textOf("#profile")).toContain("output.total: float32[3]");
    }));

  test("shows a checkpoint's values, and a sharded model", () =>
    site.visit("file", async (visit) => {
      await open(visit, casesOf("checkpoint_cases").path("training_2.pt"));
      expect(await visit.textOf("#contents")).toMatch(/model\.0\.weight\s+float32[^]*args\.lr\s+0\.1/);
      const cases = casesOf("safetensors_cases");
      const index = readFileSync(cases.path("sharded.model"));
      const shards = [...new Set(Object.values(JSON.parse(index).weight_map))];
      const file = (name, buffer) => ({ name, buffer, mimeType: "application/octet-stream" });
      await open(visit, [
        ...shards.map((name) => file(name, readFileSync(cases.path(name)))),
        file("model.index.json", index),
      ]);
      expect(await visit.textOf("#overview")).toContain("Sharded model");
    }));

  test("shows names as text, and says what is wrong with a bad file", () =>
    site.visit("file", async (visit) => {
      const name = "<b id=bold>name";
      await open(visit, { name, mimeType: "text/html", buffer: Buffer.from(await torch.save({ [name]: name })) });
      expect(await visit.textOf("#contents")).toContain(`${name}\t"${name}"`);
      expect(await visit.page.locator("#bold").count()).toBe(0);
      await open(visit, { name: "model.pt", mimeType: "text/html", buffer: Buffer.from("<!doctype html>") });
      expect(await visit.textOf("#status.failed")).toContain("HTML page");
    }));
});

test("the digit demo reads a drawing, trains, and gives a checkpoint that Python opens", () =>
  site.visit("digits", async ({ page, press, textOf }) => {
    const pad = await page.locator("#pad").boundingBox();
    const moveTo = (x, y) => page.mouse.move(pad.x + x * pad.width, pad.y + y * pad.height);
    await moveTo(0.3, 0.25);
    await page.mouse.down();
    for (const point of [
      [0.45, 0.17],
      [0.62, 0.2],
      [0.66, 0.33],
      [0.48, 0.48],
      [0.67, 0.58],
      [0.68, 0.74],
      [0.5, 0.84],
      [0.3, 0.77],
    ])
      await moveTo(...point);
    await page.mouse.up();
    await page.getByText("It reads 3").waitFor();

    await press("Train");
    const accuracy = Number(/accuracy\s+([\d.]+)%/.exec(await textOf("#training"))[1]);
    expect(accuracy).toBeGreaterThan(90);
    expect(await page.locator(".curve polyline").evaluate(({ points }) => points.length)).toBeGreaterThan(100);

    const folder = mkdtempSync(join(tmpdir(), "torch-wasm-"));
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download the checkpoint").press("Enter"),
    ]);
    await download.saveAs(join(folder, "digits.pt"));
    runOracle("demo_checkpoint", [folder, await textOf("#python")]);
    const inPython = JSON.parse(readFileSync(join(folder, "accuracy.json"), "utf8"));
    rmSync(folder, { recursive: true });
    expect(100 * inPython).toBeCloseTo(accuracy, 0);
  }));

test("the photo demo says how to get its model if that is missing", () =>
  site.visit("photo", async ({ textOf }) => {
    expect(await textOf("#status.failed")).toContain("npm run demo:export -- photo");
  }));

test("the benchmark can be stopped, and times every workload", () =>
  site.visit("benchmark", async ({ page, press, textOf }) => {
    await page.getByRole("button", { name: "Run the benchmark" }).press("Enter");
    await press("Stop");
    expect(await textOf("#status")).toBe("");
    await press("Run the benchmark");
    expect(await textOf("#results")).toMatch(/on 1 thread(\s+[A-Za-z ]+\s+\d+\.\d){5}/);
  }));
