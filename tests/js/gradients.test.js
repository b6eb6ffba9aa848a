import { casesOf } from "../support/cases.js";
import { replayGradient } from "../support/gradients.js";

describe("the gradients of PyTorch's OpInfo samples", () => {
  const LEAST_SHARE = 0.9;
  const cases = casesOf("gradient_cases");
  const matching = new Set();
  /** Its arguments say which gradients its caller wants, and a recorded call wants none. */
  const isComparable = ({ op }) => op !== "torch_nn::_linear_cross_entropy_batch_chunked";

  test.each(cases.names)("%s gives no wrong gradient", (name) => {
    const groups = Object.entries(cases.json(name)).map(([group, calls]) => [
      group,
      calls.filter(isComparable).map(replayGradient),
    ]);
    const { float32, float64 } = Object.fromEntries(groups);
    if (![...float32, ...float64].some(({ unsupported }) => unsupported)) matching.add(name);
    expect(groups.flatMap(([, outcomes]) => outcomes.flatMap(({ wrong }) => wrong ?? [])).slice(0, 5)).toEqual([]);
  });

  test("enough entries are differentiated", () => {
    expect(matching.size / cases.names.length).toBeGreaterThanOrEqual(LEAST_SHARE);
  });
});
