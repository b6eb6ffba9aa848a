// Pinned environments, created on first use in a cache outside the checkout.
import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

interface Packages {
  readonly conda: readonly string[];
  readonly pip?: readonly string[];
}

const PYTHON = `python=${readFileSync(new URL("../.python-version", import.meta.url), "utf8").trim()}`;
const MODEL_LIBRARIES = ["transformers==5.27.1", "timm==1.1.0", "scikit-learn==1.10.0"];
/** The last PyTorch for which conda-forge has torchvision. PyPI's builds bring 4 GB of CUDA with them. */
const TORCH_2_13 = ["python=3.12", "pytorch-cpu=2.13.0", "torchvision=0.28.0=cpu*", "pip"];
const ONNX = ["onnx==1.24.0", "onnxscript==0.7.2"];

const ENVIRONMENTS = {
  toolchain: {
    conda: [
      "emscripten=4.0.9",
      // Emscripten's package takes no other major version of Clang.
      "clangxx=21.1.8",
      "compiler-rt=21.1.8",
      "cmake=4.4.4",
      "ninja=1.13.2",
      "nodejs=26",
      PYTHON,
      "doctest=2.5.2",
      "fmt=12.2.0",
      "rapidjson=1.1.0.post20250205",
    ],
  },
  // Emscripten's package pins a Binaryen that is too old for it, so a newer one lives apart.
  binaryen: { conda: ["binaryen=121"] },
  eigen: { conda: ["eigen=5.0.1"] },
  "clang-tools": { conda: ["clang-tools=22.1.0"] },
  oracle: {
    conda: [PYTHON, "pip"],
    pip: [
      "torch==2.16.0",
      "torchvision==0.29.2",
      ...MODEL_LIBRARIES,
      ...ONNX,
      "expecttest==0.3.0",
      "mypy==2.5.0",
      "ruff==0.17.8",
    ],
  },
  // The older layout of `.pt2` files, and the first version that writes the current one.
  "torch-2.5": { conda: ["python=3.12", "pytorch-cpu=2.5.1", "numpy"] },
  "torch-2.10": { conda: ["python=3.12", "pytorch-cpu=2.10.0", "numpy"] },
  // PyTorch 2.16 writes no TorchScript.
  "torch-2.13": { conda: TORCH_2_13, pip: MODEL_LIBRARIES },
  // Only for the model file in its package, so without PyTorch.
  "silero-vad": { conda: [PYTHON, "pip"], pip: ["--no-deps", "silero-vad==6.3"] },
  // The peers' tools, for the benchmarks. Neither has a build for Python 3.15, and LiteRT's needs PyTorch below 2.15.
  // It also fails on what JAX 0.12 writes.
  litert: { conda: TORCH_2_13, pip: ["litert-torch==0.10.0", "jax==0.10.2", ...MODEL_LIBRARIES] },
  onnxruntime: { conda: ["python=3.14", "pip"], pip: ["onnxruntime==1.32.0", ...ONNX] },
} satisfies Record<string, Packages>;

export type EnvironmentName = keyof typeof ENVIRONMENTS;

export const cacheRoot = resolve(
  process.env["TORCH_WASM_CACHE"] ?? join(process.env["XDG_CACHE_HOME"] ?? join(homedir(), ".cache"), "torch-wasm"),
);

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a program with its output on the terminal, and exits if it fails. */
export function run(program: string, args: readonly string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (status !== 0) fail(`${program} failed: ${error?.message ?? `exit status ${String(status)}`}`);
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(names: readonly string[]): string | undefined {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function fingerprint(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 10);
}

/** The prefix of an environment, which is created if the cache lacks it. */
export function environment(name: EnvironmentName): string {
  const { conda, pip }: Packages = ENVIRONMENTS[name];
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
  const options: SpawnSyncOptions = { stdio: ["ignore", 2, 2] };
  run(manager, ["create", "--yes", "--prefix", prefix, "--override-channels", "-c", "conda-forge", ...conda], options);
  if (pip) run(join(prefix, "bin/python"), ["-m", "pip", "install", ...pip], options);
  writeFileSync(completed, "");
  return prefix;
}
