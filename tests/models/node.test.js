import { findProgramDifferences } from "../support/programs.js";
import { casesOfModel, MODELS } from "./models.js";

test.each(MODELS)("%s matches PyTorch, optimized and not", async (name) => {
  const cases = casesOfModel(name);
  for (const optimize of [true, false]) {
    expect(await findProgramDifferences(cases.path("model.pt2"), cases.json("model").calls, { optimize })).toEqual([]);
  }
});
