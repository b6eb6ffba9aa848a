import { globSync } from "node:fs";
import { join } from "node:path";
import { environment } from "../../scripts/environments.ts";
import { casesOf } from "../support/cases.js";
import { findScriptDifferences } from "../support/scripts.js";

const [silero] = globSync(join(environment("silero-vad"), "lib/python*/site-packages/silero_vad/data/silero_vad.jit"));

describe.each([[["classifiers"]], [["detectors"]], [["bert"]], [["silero", silero]]])("%s", (args) => {
  const cases = casesOf("script_models", { args });

  test.each(cases.names)("%s matches PyTorch, optimized and not", async (name) => {
    for (const optimize of [true, false]) expect(await findScriptDifferences(cases, name, { optimize })).toEqual([]);
  });
});
