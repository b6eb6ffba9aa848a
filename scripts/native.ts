// Configures and runs the C++ builds.
import { existsSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { environment, run } from "./environments.ts";
import { generate } from "./generate/index.ts";

/** The folders of headers that each environment provides. */
const LIBRARIES = [
  ["toolchain", ["include/fmt", "include/rapidjson", "include/doctest"]],
  ["eigen", ["include/eigen3/Eigen", "include/eigen3/unsupported"]],
] as const;

/** The toolchain's own include folder also has native headers, which must stay out of a wasm build. */
function libraryHeaders(): string {
  const folder = join(environment("toolchain"), "torch-wasm-include");
  mkdirSync(folder, { recursive: true });
  for (const target of LIBRARIES.flatMap(([name, paths]) => paths.map((path) => join(environment(name), path)))) {
    const link = join(folder, basename(target));
    if (existsSync(link) && readlinkSync(link) === target) continue;
    rmSync(link, { force: true });
    symlinkSync(target, link);
  }
  return folder;
}

/** Builds targets in build/wasm or build/native, and gives that folder. With no targets it only configures. */
export function compile(platform: "wasm" | "native", targets: readonly string[]): string {
  generate();
  const folder = `build/${platform}`;
  const headers = libraryHeaders();
  const env = { ...process.env, EM_BINARYEN_ROOT: environment("binaryen") };
  const options = { env, stdio: ["ignore", 2, 2] } satisfies Parameters<typeof run>[2];

  const cache = join(folder, "CMakeCache.txt");
  if (!existsSync(join(folder, "build.ninja")) || !readFileSync(cache, "utf8").includes(headers)) {
    rmSync(folder, { recursive: true, force: true });
    const configure = ["-S", ".", "-B", folder, "-G", "Ninja", `-DTW_LIBRARY_HEADERS=${headers}`];
    if (platform === "wasm") run("emcmake", ["cmake", ...configure], options);
    else run("cmake", [...configure, "-DCMAKE_CXX_COMPILER=clang++"], options);
  }
  const wanted = targets.length > 0 ? targets : ["build.ninja"];
  run("ninja", ["-C", folder, "-j", String(availableParallelism()), "-k", "0", ...wanted], options);
  return folder;
}
