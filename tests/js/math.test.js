import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { replayCall } from "../support/replay.js";
import { scoped } from "../support/scoped.js";

const cases = casesOf("math_cases");
/** Relative, down to the subnormals. */
const TOLERANCE = { rtol: 1e-6, atol: 1e-38 };

test.each(cases.names)("%s match PyTorch on large and extreme inputs", (name) => {
  const outcomes = cases.json(name).map((call) => replayCall(call, TOLERANCE));
  expect(outcomes.flatMap(({ wrong, unsupported }) => wrong ?? unsupported ?? [])).toEqual([]);
});

scoped("a power that a float can hold is exact", () => {
  const powers = torch.tensor([10, 3, -2, 49, 2]).pow(torch.tensor([7, 13, 5, 0.5, -140]));
  expect(powers.tolist()).toEqual([1e7, 3 ** 13, -32, 7, 2 ** -140]);
});

scoped("atan2.out resizes and fills its output", () => {
  const [x, out] = [torch.tensor([1, -1]), torch.empty([0])];
  torch.ops.aten.atan2.out(x, x, { out });
  expect(out.tolist()).toEqual(x.atan2(x).tolist());
});
