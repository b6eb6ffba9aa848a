// Starts the runtime, and ends every test with a leak check.
import * as torch from "torch-wasm";
import { findDifference } from "./values.js";

// As in an engine with no relaxed SIMD, which rejects the module that probes for it.
if (process.env.ENGINE_SIMD === "plain") WebAssembly.validate = () => false;
await torch.init();

const liveMemory = () => {
  const { liveHandles, tensorBytes, tensorAllocations, stackBytes } = torch.memory.stats();
  return { liveHandles, tensorBytes, tensorAllocations, stackBytes };
};
let before;

beforeEach(() => {
  before = liveMemory();
});

afterEach(() => {
  expect(liveMemory()).toEqual(before);
});

expect.extend({
  /** Compares with a value that tests/oracle/values.py has encoded. */
  toMatchPyTorch(actual, expected, tolerance) {
    const difference = findDifference(actual, expected, tolerance);
    return { pass: difference === undefined, message: () => difference ?? "it matches PyTorch" };
  },
});
