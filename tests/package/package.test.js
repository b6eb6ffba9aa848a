// The tarball, as a user gets it: installed in an empty folder, with no toolchain on PATH.
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { casesOf } from "../support/cases.js";
import { installPackage } from "../support/tarball.js";
import { environment } from "../../scripts/environments.ts";

const folder = mkdtempSync(join(tmpdir(), "torch-wasm-"));
const node = (...args) =>
  spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8", env: {}, timeout: 60_000 });
const command = (...args) => node("node_modules/.bin/torch-wasm", ...args);
const write = (name, text) => writeFileSync(join(folder, name), text);

beforeAll(() => installPackage(folder));

afterAll(() => rmSync(folder, { recursive: true }));

test("typed code compiles against it, and runs a model", () => {
  copyFileSync("tests/package/consumer.ts", join(folder, "consumer.ts"));
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022,dom"];
  expect(node(resolve("node_modules/.bin/tsc"), ...flags, "consumer.ts")).toMatchObject({
    stdout: "",
    status: 0,
  });
  expect(node("consumer.js")).toMatchObject({ stdout: "[ 9, 8 ] 0\n", stderr: "", status: 0 });
});

test.each([
  ["module", 'import * as torch from "torch-wasm"; import * as worker from "torch-wasm/worker";'],
  ["commonjs", 'const torch = require("torch-wasm"); const worker = require("torch-wasm/worker");'],
])("a %s runs a model, also in a worker, and then exits", (type, imports) => {
  const script = `${imports}
      import("./job.js").then(({ runJob }) => runJob(torch, worker, "digits.pt2")).then(({ digits, digitsInWorker }) => console.log(digits, digitsInWorker));`;
  copyFileSync("tests/package/job.js", join(folder, "job.js"));
  expect(node(`--input-type=${type}`, "--eval", script)).toMatchObject({
    stdout: "[ 9, 8 ] [ 9, 8 ]\n",
    stderr: "",
    status: 0,
  });
});

test("only the relaxed binary has instructions of relaxed SIMD", () => {
  const disassembler = join(environment("binaryen"), "bin/wasm-dis");
  const hasRelaxed = (simd) =>
    /\.relaxed_|_i7x16/.test(
      execFileSync(disassembler, [join(folder, `node_modules/torch-wasm/dist/torch-${simd}.wasm`)], {
        maxBuffer: Infinity,
      }),
    );
  expect(["plain", "relaxed"].map(hasRelaxed)).toEqual([false, true]);
});

test("importing it, as a server that renders a page does, starts nothing", () => {
  const script = `const before = Object.keys(globalThis).join();
    WebAssembly.compile = WebAssembly.instantiate = WebAssembly.validate = globalThis.fetch = () => console.log("called");
    await Promise.all([import("torch-wasm"), import("torch-wasm/worker")]);
    await new Promise((resolve) => setTimeout(resolve, 50));
    console.log(Object.keys(globalThis).join() === before);`;
  expect(node("--input-type=module", "--eval", script)).toMatchObject({ stdout: "true\n", stderr: "", status: 0 });
});

test("an uncaught error is short, and has the names of classes", () => {
  write(
    "uncaught.js",
    'import * as torch from "torch-wasm"; await torch.init(); const s = torch.Storage.allocate(4); s.dispose(); s.zero();',
  );
  const { stderr } = node("uncaught.js");
  expect(stderr).toContain("DisposedError: this Storage has been disposed");
  expect(stderr.length).toBeLessThan(2500);
});

test("an operator before init says what to do", () => {
  write("early.js", 'import * as torch from "torch-wasm"; torch.zeros([1]);');
  expect(node("early.js").stderr).toContain("`await torch.init()` first");
});

test("init can be tried again after a wrong wasmUrl", () => {
  const script = `import * as torch from "torch-wasm";
    await torch.init({ wasmUrl: "nowhere" }).catch((error) => console.log(error.message));
    await torch.init({ wasmUrl: "node_modules/torch-wasm/dist", simd: "plain" });
    console.log(torch.runtime().simd);`;
  write("retry.js", script);
  expect(node("retry.js").stdout).toMatch(/^cannot load nowhere\/torch-[\w-]+\.wasm.*\nplain\n$/);
});

describe("the command", () => {
  const blank = [[Array(8).fill(Array(8).fill(0))]];

  test("runs the archive's sample input", () => {
    expect(command("run", "digits.pt2").stdout).toMatch(/^output: float32\[2, 10\]\ntensor\(\[\[/);
    const scores = JSON.parse(command("run", "digits.pt2", "--json").stdout);
    expect(scores.map((row) => row.indexOf(Math.max(...row)))).toEqual([9, 8]);
  });

  test("runs nested and keyword inputs", () => {
    const { stdout } = command("run", casesOf("program_cases").path("nested.pt2"));
    expect(stdout).toContain("output.total: float32[3]");
    expect(stdout).toContain("output.__proto__[0][1]: 3");
  });

  test("reads inputs from JSON, by name or alone, as editors save it", () => {
    write("named.json", `\uFEFF${JSON.stringify({ input: blank }, null, 2).replaceAll("\n", "\r\n")}`);
    write("alone.json", JSON.stringify(blank));
    const { stdout } = command("run", "digits.pt2", "--input", "named.json");
    expect(stdout).toContain("float32[1, 10]");
    expect(command("run", "digits.pt2", "--input", "alone.json").stdout).toBe(stdout);
  });

  test("takes TorchScript", () => {
    const { path } = casesOf("script_cases");
    expect(command("run", path("traced.pt")).stdout).toMatch(/^output: float32\[1, 4\]/);
    write("prompt.json", JSON.stringify({ prompt: { dtype: "int64", data: [1, 2] }, stop: -1, banned: [3] }));
    const [tokens] = JSON.parse(command("run", path("greedy.pt"), "--input", "prompt.json", "--json").stdout);
    expect(tokens).toHaveLength(20);
    expect(command("inspect", path("streaming.pt")).stdout).toContain("reset(gain?: float) -> NoneType");
  });

  test("inspects", () => {
    const { stdout } = command("inspect", "digits.pt2");
    expect(stdout).toMatch(/input +float32\[\?, 1, 8, 8\]/);
    expect(stdout).toMatch(/aten::conv2d +2/);
  });

  test("inspects a checkpoint and a sharded model", () => {
    const { stdout } = command("inspect", casesOf("checkpoint_cases").path("training_2.pt"));
    expect(stdout).toMatch(/model\.0\.weight +float32\[3, 2, 3, 3\][^]*args\.lr +0\.1/);
    const sharded = command("inspect", "--json", casesOf("safetensors_cases").path("sharded.model"));
    expect(JSON.parse(sharded.stdout).tensors.map(({ name }) => name)).toEqual([
      "1.weight",
      "1.bias",
      "2.weight",
      "2.bias",
    ]);
  });

  test("shows a progress bar on a terminal while a load is slow, and then erases it", () => {
    const script = `import { readFileSync } from "node:fs";
      const bytes = readFileSync("digits.pt2");
      async function* slowly() {
        for (let at = 0; at < bytes.length; at += 8192) {
          await new Promise((resolve) => setTimeout(resolve, at === 0 ? 400 : 0));
          yield bytes.subarray(at, at + 8192);
        }
      }
      globalThis.fetch = async () => new Response(slowly(), { headers: { "Content-Length": bytes.length } });
      process.stderr.isTTY = process.argv.includes("--json");`;
    write("slow.js", script);
    const slowly = (...flags) =>
      node("--import", "./slow.js", "node_modules/.bin/torch-wasm", "inspect", "http://localhost/m", ...flags).stderr;
    expect(slowly("--json").replaceAll("\x1b[K", "<erase>")).toMatch(
      /^\rLoading \[#*-+\] \d+% 8\.0 KiB of [^]*\r<erase>$/,
    );
    expect(slowly()).toBe("");
  });

  test("times", () => {
    expect(command("bench", "digits.pt2", "--runs", "3", "--profile").stdout).toMatch(
      /^median .* over 3 runs[^]*packed_convolution/,
    );
  });

  test.each([[["--help"]], [["run", "--help"]], [["inspect", "-h"]], [["bench", "--help"]]])(
    "%j prints the usage",
    (args) => {
      expect(command(...args)).toMatchObject({ stdout: expect.stringMatching(/^Usage: torch-wasm/), status: 0 });
    },
  );

  test.each([
    [["convert", "digits.pt2"], 2, "there is no command 'convert'"],
    [["run"], 2, "a model file is needed"],
    [["inspect", "digits.pt2", "--runs", "3"], 2, "no option --runs"],
    [["run", "nowhere.pt2"], 1, "there is no file"],
    [["run", "digits.pt2", "--input", "wrong.json"], 1, "no input '\\u{1b}[2J'"],
  ])("%j fails with a message", (args, status, message) => {
    write("wrong.json", JSON.stringify({ "\x1b[2J": blank }));
    expect(command(...args)).toMatchObject({ stdout: "", stderr: expect.stringContaining(message), status });
  });
});
