// Pinned conda-forge environments, created on first use in a cache outside the checkout.
// Plain JavaScript, because it runs on the user's Node before any toolchain exists.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const PYTORCH = [
  "python=3.12",
  "pytorch-cpu=2.13.0",
  "torchvision=0.28.0=cpu*",
  "transformers=5.17.0",
  "timm=1.0.27",
  "scikit-learn=1.9.1",
];

/** @satisfies {Record<string, { conda: string[], pip?: string[] }>} */
const ENVIRONMENTS = {
  toolchain: {
    conda: [
      "emscripten=4.0.9",
      "clangxx=21.1.8",
      "clang-tools=21.1.8",
      "compiler-rt=21.1.8",
      "cmake=4.4.4",
      "ninja=1.13.2",
      "nodejs=24.16.0",
      "doctest=2.4.12",
      "fmt=12.1.0",
      "rapidjson=1.1.0.post20250205",
    ],
  },
  // Emscripten's package pins a Binaryen that is too old for it, so a newer one lives apart.
  binaryen: { conda: ["binaryen=121"] },
  eigen: { conda: ["eigen=5.0.1"] },
  // Google's converter, for the benchmark beside LiteRT.js.
  litert: {
    conda: [...PYTORCH, "pip"],
    pip: ["litert-torch==0.10.0", "jax==0.10.2"],
  },
  // Its quantization tools, for the benchmark of generation.
  onnxruntime: { conda: ["python=3.12", "pip"], pip: ["onnxruntime==1.31.1", "onnx==1.24.0", "onnxscript==0.7.2"] },
  // From this version on, clang-tidy skips system headers, which makes it several times faster.
  tidy: { conda: ["clang-tools=22.1.0"] },
  node20: { conda: ["nodejs=20.20.2"] },
  oracle: {
    conda: [...PYTORCH, "mypy=1.20.0", "ruff=0.16.9", "pip"],
    pip: ["expecttest==0.3.0", "onnx==1.24.0", "onnxscript==0.7.2"],
  },
  // The older layout of `.pt2` files, and the two ends of the range of versions that write the current one.
  "torch-2.5": { conda: ["python=3.12", "pytorch-cpu=2.5.1", "numpy"] },
  // Only for the model file in its package, so without PyTorch.
  "silero-vad": { conda: ["python=3.12", "pip"], pip: ["--no-deps", "silero-vad==6.3"] },
  "torch-oldest": { conda: ["python=3.12", "pytorch-cpu=2.10.0", "numpy"] },
  "torch-newest": { conda: ["python=3.13", "pytorch-cpu=2.14.1", "numpy"] },
};

/** @typedef {keyof typeof ENVIRONMENTS} EnvironmentName */

export const cacheRoot = resolve(
  process.env["TORCH_WASM_CACHE"] ?? join(process.env["XDG_CACHE_HOME"] ?? join(homedir(), ".cache"), "torch-wasm"),
);

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program with its output on the terminal, and exits if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (status !== 0) fail(`${program} failed: ${error?.message ?? `exit status ${String(status)}`}`);
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(names) {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** @param {string | Buffer} content */
export function fingerprint(content) {
  return createHash("sha256").update(content).digest("hex").slice(0, 10);
}

/**
 * The prefix of an environment, which is created if the cache lacks it.
 * @param {EnvironmentName} name
 */
export function environment(name) {
  /** @type {{ conda: string[], pip?: string[] }} */
  const { conda, pip } = ENVIRONMENTS[name];
  const prefix = join(cacheRoot, `${name}-${fingerprint(JSON.stringify([conda, pip]))}`);
  const completed = join(prefix, ".completed");
  if (existsSync(completed)) return prefix;

  const manager =
    findProgram(["micromamba", "mamba", "conda"]) ??
    process.env["MAMBA_EXE"] ??
    process.env["CONDA_EXE"] ??
    fail("micromamba, mamba or conda is needed: see https://mamba.readthedocs.io to install micromamba.");
  console.error(`Installing the ${name} environment into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  // Progress goes to stderr, which leaves stdout to results such as the name that `npm pack` prints.
  /** @type {import("node:child_process").SpawnSyncOptions} */
  const options = { stdio: ["ignore", 2, 2] };
  run(manager, ["create", "--yes", "--prefix", prefix, "--override-channels", "-c", "conda-forge", ...conda], options);
  if (pip) run(join(prefix, "bin/python"), ["-m", "pip", "install", ...pip], options);
  writeFileSync(completed, "");
  return prefix;
}
