// The package's scripts.
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { fail } from "./environments.ts";

/** Gives an import this text, fully minified, since no user reads a dependency's names. */
function dependency(filter: RegExp, text: string): Plugin {
  const namespace = filter.source;
  return {
    name: namespace,
    setup(plugin) {
      plugin.onResolve({ filter }, ({ path }) => ({ path, namespace }));
      plugin.onLoad({ filter, namespace }, async () => {
        const stdin = { contents: text, resolveDir: "." };
        const { outputFiles } = await build({ stdin, bundle: true, format: "esm", minify: true, write: false });
        return { contents: outputFiles[0]?.text ?? "" };
      });
    },
  };
}

/** Emscripten's glue names a binary that the package does not have, and that a user's bundler would fail to find. */
function readGlue(path: string): string {
  const DEFAULT_BINARY = /new URL\(["']module\.wasm["'], ?import\.meta\.url\)\.href/;
  const text = readFileSync(path, "utf8");
  return DEFAULT_BINARY.test(text) ? text.replace(DEFAULT_BINARY, '""') : fail(`${path} does not name its binary.`);
}

/** Gives some imports other paths, and leaves them out of the bundle. */
export function external(filter: RegExp, locate: (path: string) => string): Plugin {
  return {
    name: "external",
    setup(plugin) {
      plugin.onResolve({ filter }, ({ path }) => ({ path: locate(path), external: true }));
    },
  };
}

/** esbuild names a class that refers to itself `_Name`, which errors would show. */
function restoreClassNames(text: string): string {
  const renamed = new Set([...text.matchAll(/\b(\w+)=\s*class\s_\1\b/g)].map(([, name]) => name));
  return text.replace(/\b_(\w+)/g, (whole, name: string) => (renamed.has(name) ? name : whole));
}

/** esbuild breaks no line between declarations, and may break one in a file's name, which Vite would then miss. */
function mendLineBreaks(text: string): string {
  return text.replaceAll('");var ', '");\nvar ').replace(/new\sURL\([^()]*\)/g, (url) => url.replaceAll("\\\n", ""));
}

async function buildLibrary(options: BuildOptions): Promise<void> {
  for (const { path, text } of (await build({ ...options, write: false })).outputFiles)
    writeFileSync(path, mendLineBreaks(restoreClassNames(text)));
}

export async function bundle(glue: string): Promise<void> {
  const shared = { bundle: true, format: "esm", target: "es2022", logLevel: "warning", outdir: "dist" } as const;
  const library: BuildOptions = {
    ...shared,
    inject: ["js/runtime/web-globals.ts"],
    plugins: [
      dependency(/^emscripten-glue$/, readGlue(glue)),
      dependency(/^@zip\.js/, 'export { ZipReader } from "@zip.js/zip.js/lib/zip-core-reader.js";'),
    ],
    // Names stay, since errors and stacks show them. Lines stay short, since Node prints the one that threw.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 120,
    legalComments: "none",
  };
  const entryPoints = { index: "js/index.ts", worker: "js/worker/index.ts" };
  await Promise.all([
    buildLibrary({ ...library, entryPoints }),
    // A bundler may copy it to where Node takes it for CommonJS, so it has no syntax of either kind of module.
    buildLibrary({
      ...library,
      entryPoints: { "worker-thread": "js/worker/thread.ts" },
      format: "iife",
      define: { "import.meta.url": '""' },
    }),
    // For `require`, and so for Jest as it comes.
    buildLibrary({
      ...library,
      entryPoints,
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      banner: { js: '"use strict";const scriptUrl=require("node:url").pathToFileURL(__filename).href;' },
      define: { "import.meta.url": "scriptUrl" },
    }),
    build({
      ...shared,
      entryPoints: { command: "js/command/main.ts" },
      platform: "node",
      plugins: [external(/^\.\.\/index\.ts$/, () => "./index.js")],
    }),
  ]);
  chmodSync("dist/command.js", 0o755);
}
