import { execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cacheRoot, environment, findProgram, fingerprint, run } from "./environments.ts";
import { compile } from "./native.ts";

/** With "plain", tests/support/jest-setup.js hides the engine's relaxed SIMD from the package. */
export function runJest(args: readonly string[], simd: "relaxed" | "plain" = "relaxed"): void {
  // Installed here, since two of Jest's workers could otherwise start on the same one at once.
  for (const name of ["oracle", "torch-2.5", "torch-2.10", "torch-2.13"] as const) environment(name);
  console.error(`Jest with ${simd} SIMD`);
  const flags = ["--experimental-vm-modules", "--disable-warning=ExperimentalWarning", "--expose-gc"];
  const env = { ...process.env, ENGINE_SIMD: simd };
  run(process.execPath, [...flags, "node_modules/jest/bin/jest.js", "--maxWorkers=2", ...args], { env });
}

/** Runs tests/cpp/core_scenarios.h against real LibTorch, unless the cache has the result. Gives the file. */
function libTorchTranscript(): string {
  const source = "tests/oracle/core_scenarios.cpp";
  const oracle = environment("oracle");
  const key = fingerprint(oracle + readFileSync(source, "utf8") + readFileSync("tests/cpp/core_scenarios.h", "utf8"));
  const transcript = join(cacheRoot, `libtorch-${key}.txt`);
  if (existsSync(transcript)) return transcript;
  console.error("Running the core scenarios on LibTorch");
  const [torch = ""] = globSync(join(oracle, "lib/python*/site-packages/torch"));
  const program = resolve("build/libtorch_scenarios");
  const libraries = [`-L${torch}/lib`, `-Wl,-rpath,${torch}/lib`, "-ltorch_cpu", "-lc10"];
  run("clang++", ["-std=c++23", "-isystem", `${torch}/include`, source, "-o", program, ...libraries]);
  writeFileSync(transcript, execFileSync(program));
  return transcript;
}

export function runNativeTests(args: readonly string[]): void {
  const program = join(compile("native", ["native_tests"]), "native_tests");
  run(program, [...args], { env: { ...process.env, LIBTORCH_TRANSCRIPT: libTorchTranscript() } });
}

const BROWSERS = {
  CHROMIUM: { programs: ["chromium", "chromium-browser", "google-chrome"], debianPackage: "chromium" },
  FIREFOX: { programs: ["firefox", "firefox-esr"], debianPackage: "firefox-esr" },
};

function findBrowser(variable: keyof typeof BROWSERS, skipped: string): boolean {
  const { programs, debianPackage } = BROWSERS[variable];
  const path = process.env[variable] ?? findProgram(programs);
  if (path === undefined)
    console.error(`Skipping ${skipped}: \`apt install ${debianPackage}\`, or set ${variable} to its path.`);
  else process.env[variable] = path;
  return path !== undefined;
}

/** Sets CHROMIUM and FIREFOX for the tests, or says in a line what cannot run. False without Chromium. */
export function findChromium(): boolean {
  if (!findBrowser("CHROMIUM", "the browser tests")) return false;
  findBrowser("FIREFOX", "Firefox");
  return true;
}

export function runBenchmark([name = "models", ...args]: readonly string[]): void {
  findChromium();
  run(process.execPath, [`tests/bench/${name}.js`, ...args]);
}
