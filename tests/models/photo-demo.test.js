import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { environment } from "../../scripts/environments.ts";
import { openSite } from "../support/site.js";

const folder = mkdtempSync(join(tmpdir(), "torch-wasm-"));
let site;

beforeAll(async () => {
  execFileSync(join(environment("oracle"), "bin/python"), ["-B", "web/photo/export.py", folder], { stdio: "pipe" });
  site = await openSite({ photo: folder });
});

afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

test("the photo demo classifies a photo, and learns new classes", () =>
  site.visit("photo", async ({ page, press, settle, textOf }) => {
    await press("Pagoda");
    expect(await textOf("#scores .largest")).toMatch(/palace|stupa|monastery|bell cote/);
    await press("Teach");
    expect(await textOf("#teach-status.failed")).toContain("at least two classes");

    for (const [index, name] of ["pagoda", "dahlia"].entries()) {
      await page.getByLabel(`The name of class ${index + 1}`).fill(name);
      await page.getByLabel(`Add photos to class ${index + 1}`).setInputFiles(join(folder, `${name}.jpg`));
      await settle();
    }
    await press("Teach");
    expect(await textOf("#own-scores .largest")).toMatch(/pagoda\s+(9\d|100)\.\d%/);
    await page.locator("#drop input").setInputFiles(join(folder, "labels.json"));
    await settle();
    expect(await textOf("#status.failed")).toContain("is not an image");
    await press("Dahlia");
    expect(await textOf("#own-scores .largest")).toMatch(/dahlia\s+(9\d|100)\.\d%/);
  }));
