// Runs the libFuzzer programs of tests/fuzz.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fail, run } from "./environments.ts";
import { compile } from "./native.ts";
import { oracleCases } from "./oracle.ts";

const PARSERS = ["pickle", "safetensors", "pt2", "torchscript"];

/** Real files, which the tests have PyTorch write anyway. */
function seeds(): string {
  const folders = [
    ...["checkpoint_cases", "safetensors_cases", "program_cases", "script_cases"].map((script) => oracleCases(script)),
    oracleCases("portable_program_cases", { environmentName: "torch-2.5" }),
  ];
  return oracleCases("fuzz_seeds", { args: folders });
}

/** What a run finds is kept in build/fuzz: the inputs that reach new code, and any that fails. */
export function fuzz([seconds = "10", ...named]: readonly string[]): void {
  if (!/^[1-9]\d*$/.test(seconds) || named.some((name) => !PARSERS.includes(name)))
    fail(`Usage: npm run fuzz -- [seconds for each parser] [${PARSERS.join(" | ")}]...`);
  const parsers = named.length > 0 ? named : PARSERS;
  const folder = compile(
    "native",
    parsers.map((parser) => `fuzz_${parser}`),
  );
  for (const parser of parsers) {
    const corpus = join("build/fuzz", parser);
    mkdirSync(corpus, { recursive: true });
    console.error(`Fuzzing the ${parser} parser for ${seconds} seconds`);
    const flags = [
      `-max_total_time=${seconds}`,
      "-timeout=120",
      `-artifact_prefix=${corpus}-`,
      "-verbosity=0",
      "-print_funcs=0",
    ];
    run(join(folder, `tests/fuzz/fuzz_${parser}`), [...flags, "-print_final_stats=1", corpus, join(seeds(), parser)]);
  }
}
