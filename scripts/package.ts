// Builds dist/, which is what the tarball holds.
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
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

/** One binary, linked without optimization, and no types: for the edit-and-test loop. */
export async function buildQuickly(): Promise<void> {
  const folder = compile("wasm", ["quick"]);
  resetOutput();
  copyFileSync(`${folder}/quick/module.wasm`, "dist/torch-relaxed.wasm");
  await bundle(`${folder}/quick/module.mjs`);
}

export async function buildPackage(): Promise<void> {
  const variants = ["plain", "relaxed"];
  const folder = compile("wasm", variants);
  const glues = new Set(variants.map((variant) => readFileSync(`${folder}/${variant}/module.mjs`, "utf8")));
  if (glues.size > 1) fail("The binaries need different JS glue, but the package ships only one.");
  resetOutput();
  for (const variant of variants) copyFileSync(`${folder}/${variant}/module.wasm`, `dist/torch-${variant}.wasm`);
  await bundle(`${folder}/plain/module.mjs`);
  run("node_modules/.bin/tsc", ["--project", "js"], { stdio: ["ignore", 2, 2] });

  const gzipped = (file: string): number => gzipSync(readFileSync(`dist/${file}`)).length;
  const download = gzipped("index.js") + Math.max(...variants.map((variant) => gzipped(`torch-${variant}.wasm`)));
  console.error(`A page downloads ${String(Math.round(download / 1000))} KB gzipped.`);
  if (download > DOWNLOAD_BUDGET) fail(`That is over the budget of ${String(DOWNLOAD_BUDGET / 1000)} KB.`);
}
