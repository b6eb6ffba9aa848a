// Formatters, linters and type checkers, for all four languages.
import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { environment, fail, run } from "./environments.ts";
import { compile } from "./native.ts";
import { buildPackage } from "./package.ts";

/** A folder of cpp/ may include only those before it. */
const LAYERS = ["kernels", "core", "dispatch", "ops", "autograd", "graph", "formats", "bindings"];

const cppFiles = (): string[] => globSync(["cpp/**/*.{h,cpp}", "tests/**/*.{h,cpp}"]);
const clangTool = (name: string): string => join(environment("clang-tools"), "bin", name);
const pythonTool = (name: string): string => join(environment("oracle"), "bin", name);

function checkLayers(): void {
  for (const file of globSync("cpp/**/*.{h,cpp}")) {
    const own = LAYERS.indexOf(file.split("/")[1] ?? "");
    for (const [, folder = ""] of readFileSync(file, "utf8").matchAll(/^#include "(\w+)\//gm)) {
      if (LAYERS.indexOf(folder) > own) fail(`${file} includes ${folder}/, which is a layer above it.`);
    }
  }
}

/** Checks files with the flags that a build gives them. Its precompiled headers are for another version of Clang. */
function tidy(files: readonly string[], build: string, flags: readonly string[] = []): void {
  const database = join(build, "tidy");
  const commands = readFileSync(join(build, "compile_commands.json"), "utf8");
  const unique = new Map(
    (JSON.parse(commands.replace(/-Xclang -include(-pch)? -Xclang \S+/g, "")) as { file: string }[]).map((entry) => [
      entry.file,
      entry,
    ]),
  );
  mkdirSync(database, { recursive: true });
  writeFileSync(join(database, "compile_commands.json"), JSON.stringify([...unique.values()]));

  const builtIns = execFileSync("clang++", ["-print-resource-dir"], { encoding: "utf8" }).trim();
  const extras = [`-resource-dir=${builtIns}`, "-Wno-error", ...flags].map((flag) => `--extra-arg=${flag}`);
  const command = [clangTool("clang-tidy"), "--quiet", "-p", database, ...extras];
  const input = files.join("\n");
  run("xargs", ["-r", "-P", String(availableParallelism()), "-n", "1", ...command], {
    input,
    stdio: ["pipe", "inherit", "inherit"],
  });
}

/** Bindings compile only for wasm, and tests only natively. */
function tidyCpp(files: readonly string[]): void {
  const sysroot = globSync(join(environment("toolchain"), "lib/emscripten-*/cache/sysroot"))[0] ?? "";
  const forWasm = [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    "--no-default-config",
  ];
  const isTest = (file: string): boolean => file.startsWith("tests/");
  tidy(
    files.filter((file) => !isTest(file)),
    compile("wasm", []),
    forWasm,
  );
  tidy(files.filter(isTest), compile("native", []));
}

/** With file names, runs only clang-tidy, on those. */
export async function lint(files: readonly string[]): Promise<void> {
  if (files.length === 0) {
    await buildPackage(); // Scripts import the package, and so need its types.
    checkLayers();
    run(clangTool("clang-format"), ["--dry-run", "--Werror", ...cppFiles()]);
    run("node_modules/.bin/prettier", ["--check", "."]);
    run("node_modules/.bin/tsc", ["--project", "scripts"]);
    run("node_modules/.bin/tsc", ["--project", "web"]);
    run("node_modules/.bin/eslint", ["."]);
    run(pythonTool("ruff"), ["format", "--check"]);
    run(pythonTool("ruff"), ["check"]);
    run(pythonTool("mypy"), ["scripts"]);
  }
  // The oracle's one source builds only against LibTorch.
  tidyCpp(files.length > 0 ? files : globSync(["cpp/**/*.cpp", "tests/{cpp,fuzz}/*.cpp"]));
}

export function format(): void {
  run(clangTool("clang-format"), ["-i", ...cppFiles()]);
  run("node_modules/.bin/prettier", ["--write", "--log-level=warn", "."]);
  run(pythonTool("ruff"), ["check", "--select=I", "--fix", "--quiet"]);
  run(pythonTool("ruff"), ["format", "--quiet"]);
}
