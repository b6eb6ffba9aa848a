// Runs a TorchScript module on the steps that tests/oracle/scripting.py has recorded.
import * as torch from "torch-wasm";
import { PROGRAM_TOLERANCE } from "./programs.js";
import { decode, findDifference } from "./values.js";

function findStepDifference(module, { method, inputs, output, error, inputsAfter }) {
  if (method === "train" || method === "eval") return void module[method]();
  const args = decode(inputs);
  let result;
  try {
    result = module.runMethod(method, ...args);
  } catch (thrown) {
    // The code's own exceptions keep their text. An operator's are worded differently.
    const raised = /^(?:builtins\.|RuntimeError: )(\w+Error: .*)/.exec(error)?.[1] ?? "";
    return error && !(thrown instanceof torch.NotSupportedError) && thrown.message.endsWith(raised)
      ? undefined
      : String(thrown);
  }
  if (error) return `expected ${error}`;
  // Only a tensor is shared with the caller.
  const changes = args.map(
    (arg, i) => inputsAfter?.[i]?.tensor && findDifference(arg, inputsAfter[i], PROGRAM_TOLERANCE),
  );
  return findDifference(result, output, PROGRAM_TOLERANCE) ?? changes.find(Boolean);
}

/** What differs from PyTorch, step by step, and in the weights at the end. */
export async function findScriptDifferences(cases, name, options) {
  const { steps, state } = cases.json(name);
  const module = await torch.jit.load(cases.path(`${name}.pt`), options);
  try {
    const differences = steps.map((step) => torch.scope(() => findStepDifference(module, step)));
    if (state) differences.push(torch.scope(() => findDifference(module.stateDict(), state, PROGRAM_TOLERANCE)));
    return differences.flatMap((difference, step) => (difference ? `step ${step}: ${difference}` : []));
  } finally {
    module.dispose();
  }
}
