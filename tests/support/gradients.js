// Replays the gradients that tests/oracle/gradients.py has recorded.
import * as torch from "torch-wasm";
import { operatorNamed, sketch, tensorsIn } from "./replay.js";
import { decode, findDifference } from "./values.js";

/** A gradient is a sum of terms that may cancel, so its error is measured against its largest element. */
const SHARE_OF_LARGEST = { float32: 1e-4, complex64: 1e-4, float64: 1e-7, complex128: 1e-7 };

export function findGradientDifference(actual, expected) {
  const tight = findDifference(actual, expected);
  return tight && findDifference(actual, expected, { shareOfLargest: SHARE_OF_LARGEST[expected.tensor] }) && tight;
}

/** A leaf that no output depends on gets zeros. */
function pullBack(outputs, leaves, cotangents, createGraph) {
  const reached = outputs.flatMap((output, i) => (output.requiresGrad ? [i] : []));
  const options = { gradOutputs: reached.map((i) => cotangents[i]), createGraph, allowUnused: true };
  const roots = reached.map((i) => outputs[i]);
  const found = roots.length > 0 ? torch.autograd.grad(roots, leaves, options) : [];
  return leaves.map((leaf, i) => found[i] ?? torch.zerosLike(leaf));
}

function judge({ op, inputs, seed, leaves: positions, writes, magnitudes, orders }) {
  const args = decode(inputs);
  const leaves = positions.map((position) => tensorsIn(args)[position].requiresGrad_());
  if (writes) args[0] = args[0].clone();
  torch.manualSeed(seed);
  let results = tensorsIn(operatorNamed(op)(...args));
  if (magnitudes) results = results.map((result) => result.abs());
  for (const [order, { outputs, cotangents, gradients }] of orders.entries()) {
    const chosen = outputs.map((position) => results[position]);
    results = pullBack(chosen, leaves, decode(cotangents), order + 1 < orders.length);
    for (const [i, expected] of gradients.entries()) {
      const difference = findGradientDifference(results[i], expected);
      if (difference) return `derivative ${order + 1} by tensor ${positions[i]}: ${difference}`;
    }
  }
  return undefined;
}

/** Gives `wrong` or `unsupported` with the reason, or neither if the gradients match PyTorch's. */
export function replayGradient(call) {
  const describe = (fault) => fault && `${call.op} on ${sketch(call.inputs)}: ${fault}`;
  try {
    return { wrong: describe(torch.scope(() => judge(call))) };
  } catch (error) {
    return error instanceof torch.NotSupportedError
      ? { unsupported: error.message }
      : { wrong: describe(`it throws ${error}`) };
  }
}
