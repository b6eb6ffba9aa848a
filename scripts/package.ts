// Builds dist/, which is what the tarball holds.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { fail, run } from "./environments.mjs";
import { compile } from "./native.ts";

/** All that a page fetches from the package before it runs a model, gzipped. */
const DOWNLOAD_BUDGET = 1_000_000;

async function bundle(glue: string): Promise<void> {
  const shared = { bundle: true, format: "esm", target: "es2022", logLevel: "warning" } as const;
  // Not minified: errors show class names, and Node prints the whole line that threw.
  await build({
    ...shared,
    entryPoints: ["js/index.ts"],
    outfile: "dist/index.js",
    alias: { "emscripten-glue": resolve(glue) },
  });
  await build({
    ...shared,
    entryPoints: ["js/command/main.ts"],
    outfile: "dist/command.js",
    platform: "node",
    plugins: [
      {
        name: "share the runtime",
        setup: (plugin) => {
          plugin.onResolve({ filter: /^\.\.\/index\.ts$/ }, () => ({ path: "./index.js", external: true }));
        },
      },
    ],
  });
  chmodSync("dist/command.js", 0o755);
}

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
  run("node_modules/.bin/tsc", ["--project", "js"], { stdio: ["ignore", 2, 2] });

  const gzipped = (file: string): number => gzipSync(readFileSync(`dist/${file}`)).length;
  const download = gzipped("index.js") + Math.max(...variants.map((variant) => gzipped(`torch-${variant}.wasm`)));
  console.error(`A page downloads ${String(Math.round(download / 1000))} KB gzipped.`);
  if (download > DOWNLOAD_BUDGET) fail(`That is over the budget of ${String(DOWNLOAD_BUDGET / 1000)} KB.`);
}
