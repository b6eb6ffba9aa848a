// Builds dist/, which is what the tarball holds.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle.ts";
import { fail, run } from "./environments.ts";
import { compile } from "./native.ts";

/** All that a page fetches from the package before it runs a model, gzipped. */
const DOWNLOAD_BUDGET = 1_000_000;

function resetOutput(): void {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
}

/** A binary without threads differs from the one with them in one bit: whether the memory that it imports is shared. */
function writeBinaries(linked: string, simd: string): void {
  const [BOUNDED, SHARED] = [1, 2];
  const memoryImport = Buffer.from("\x03env\x06memory\x02");
  const bytes = readFileSync(linked);
  const flags = bytes.indexOf(memoryImport) + memoryImport.length;
  if (bytes[flags] !== (BOUNDED | SHARED)) fail(`${linked} imports no shared memory.`);
  writeFileSync(`dist/torch-${simd}-threads.wasm`, bytes);
  writeFileSync(`dist/torch-${simd}.wasm`, bytes.with(flags, BOUNDED));
}

export function writeTypes(): void {
  run("node_modules/.bin/tsc", ["--project", "js"], { stdio: ["ignore", 2, 2] });
  // TypeScript takes a declaration's kind of module from the nearest package.json.
  cpSync("dist/types", "dist/types-commonjs", { recursive: true });
  writeFileSync("dist/types-commonjs/package.json", '{ "type": "commonjs" }\n');
}

/** One SIMD level, linked without optimization, and no types: for the edit-and-test loop. */
export async function buildQuickly(): Promise<void> {
  const folder = compile("wasm", ["quick"]);
  resetOutput();
  writeBinaries(`${folder}/quick/module.wasm`, "relaxed");
  await bundle(`${folder}/quick/module.mjs`);
}

export async function buildPackage(): Promise<void> {
  const variants = ["plain", "relaxed"];
  const folder = compile("wasm", [...variants, "glue"]);
  resetOutput();
  for (const variant of variants) writeBinaries(`${folder}/${variant}/module.wasm`, variant);
  await bundle(`${folder}/glue/module.mjs`);
  writeTypes();

  const gzipped = (file: string): number => gzipSync(readFileSync(`dist/${file}`)).length;
  const scripts = Math.max(gzipped("index.js"), gzipped("worker.js") + gzipped("worker-thread.js"));
  const download = scripts + Math.max(...variants.map((variant) => gzipped(`torch-${variant}.wasm`)));
  console.error(`A page downloads ${String(Math.round(download / 1000))} KB gzipped.`);
  if (download > DOWNLOAD_BUDGET) fail(`That is over the budget of ${String(DOWNLOAD_BUDGET / 1000)} KB.`);
}
