// Formatters, linters and type checkers, for all four languages.
import { globSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { environment, fail, run } from "./environments.mjs";
import { compile } from "./native.ts";
import { buildPackage } from "./package.ts";

/** A folder of cpp/ may include only those before it. */
const LAYERS = ["kernels", "core", "dispatch", "ops", "graph", "formats", "bindings"];

const cppFiles = (): string[] => globSync(["cpp/**/*.{h,cpp}", "tests/**/*.{h,cpp}"]);
const pythonTool = (name: string): string => join(environment("oracle"), "bin", name);

function checkLayers(): void {
  for (const file of globSync("cpp/**/*.{h,cpp}")) {
    const own = LAYERS.indexOf(file.split("/")[1] ?? "");
    for (const [, folder = ""] of readFileSync(file, "utf8").matchAll(/^#include "(\w+)\//gm)) {
      if (LAYERS.indexOf(folder) > own) fail(`${file} includes ${folder}/, which is a layer above it.`);
    }
  }
}

function tidy(files: readonly string[], args: readonly string[]): void {
  const command = ["-P", String(availableParallelism()), "-n", "1", "clang-tidy", "--quiet", ...args];
  if (files.length > 0) run("xargs", command, { input: files.join("\n"), stdio: ["pipe", "inherit", "inherit"] });
}

/** Bindings compile only for wasm, and tests only natively. */
function tidyCpp(files: readonly string[]): void {
  const sysroot = globSync(join(environment("toolchain"), "lib/emscripten-*/cache/sysroot"))[0] ?? "";
  const forWasm = [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    "--no-default-config",
    "-Wno-unknown-warning-option",
  ];
  tidy(
    files.filter((file) => file.startsWith("cpp/")),
    ["-p", compile("wasm", ["quick"]), ...forWasm.map((flag) => `--extra-arg=${flag}`)],
  );
  tidy(
    files.filter((file) => file.startsWith("tests/cpp/")),
    ["-p", compile("native", [])],
  );
}

/** With file names, runs only clang-tidy, on those. */
export async function lint(files: readonly string[]): Promise<void> {
  if (files.length === 0) {
    await buildPackage(); // Scripts import the package, and so need its types.
    checkLayers();
    run("clang-format", ["--dry-run", "--Werror", ...cppFiles()]);
    run("node_modules/.bin/prettier", ["--check", "."]);
    run("node_modules/.bin/tsc", ["--project", "scripts"]);
    run("node_modules/.bin/eslint", ["."]);
    run(pythonTool("ruff"), ["format", "--check"]);
    run(pythonTool("ruff"), ["check"]);
    run(pythonTool("mypy"), ["scripts"]);
  }
  tidyCpp(files.length > 0 ? files : cppFiles().filter((file) => file.endsWith(".cpp")));
}

export function format(): void {
  run("clang-format", ["-i", ...cppFiles()]);
  run("node_modules/.bin/prettier", ["--write", "--log-level=warn", "."]);
  run(pythonTool("ruff"), ["check", "--select=I", "--fix", "--quiet"]);
  run(pythonTool("ruff"), ["format", "--quiet"]);
}
