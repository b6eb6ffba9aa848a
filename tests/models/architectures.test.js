import { casesOf } from "../support/cases.js";
import { findProgramDifferences } from "../support/programs.js";

describe.each(["architectures", "more_architectures"])("%s", (script) => {
  const cases = casesOf(script);

  test.each(cases.names)("%s matches PyTorch, optimized and not", async (name) => {
    for (const optimize of [true, false]) {
      expect(await findProgramDifferences(cases.path(`${name}.pt2`), cases.json(name).calls, { optimize })).toEqual([]);
    }
  });
});
