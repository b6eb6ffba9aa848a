// What the npm scripts do. run.ts starts this, with the toolchain on PATH.
import { fail, run } from "./environments.ts";
import { fuzz } from "./fuzz.ts";
import { format, lint } from "./lint.ts";
import { buildPackage, buildQuickly } from "./package.ts";
import { buildSite, exportModels, serveSite } from "./site.ts";
import { findChromium, runBenchmark, runJest, runNativeTests } from "./testing.ts";

const [task = "", ...args] = process.argv.slice(2);

const TASKS: Readonly<Record<string, () => Promise<void> | void>> = {
  build: buildPackage,
  async start() {
    await buildPackage();
    run(process.execPath, ["scripts/classify-digit.ts"]);
  },
  async dev() {
    await buildQuickly();
    if (args.length > 0) runJest(args);
  },
  async demo() {
    await buildPackage();
    await buildSite();
    await serveSite(args);
  },
  async "demo:build"() {
    await buildPackage();
    await buildSite();
  },
  "demo:export"() {
    exportModels(args);
  },
  async test() {
    await buildPackage();
    if (args.length === 0) runNativeTests([]);
    const projects = findChromium() ? ["node", "package", "browser"] : ["node", "package"];
    runJest([...args, "--passWithNoTests", "--selectProjects", ...projects]);
    runJest([...args, "--passWithNoTests", "--selectProjects", "node"], "plain");
  },
  "test:native"() {
    runNativeTests(args);
  },
  async "test:models"() {
    await buildPackage();
    runJest([...args, "--selectProjects", "models", ...(findChromium() ? ["browser-models"] : [])]);
    runJest([...args, "--selectProjects", "models"], "plain");
  },
  async "test:bundlers"() {
    await buildPackage();
    if (!findChromium()) fail("These tests need Chromium.");
    runJest([...args, "--selectProjects", "bundlers"]);
  },
  async coverage() {
    await buildPackage();
    run(process.execPath, ["tests/coverage/report.js"]);
  },
  async bench() {
    await buildPackage();
    runBenchmark(args);
  },
  fuzz() {
    fuzz(args);
  },
  lint: () => lint(args),
  format,
};

await (TASKS[task] ?? fail(`There is no task '${task}'.`))();
