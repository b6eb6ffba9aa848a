// How to judge the operators whose result PyTorch does not fully define.
import * as torch from "torch-wasm";
import { findDifference } from "./values.js";

const uninitialized = (result, expected) => findDifference(result, expected, { ignoresValues: true });

/** Equal values may come in any order, so positions are judged by the values that they point at. */
function valuesAndPositions(dimAt) {
  return ([values, positions], { tuple: [expected] }, tolerance, args) =>
    findDifference(values, expected, tolerance) ??
    findDifference(args[0].gather(args[dimAt] ?? -1, positions), expected, tolerance);
}

function topk(result, expected, tolerance, args) {
  if (args[4] !== false) return valuesAndPositions(2)(result, expected, tolerance, args);
  return (
    uninitialized(result, expected) ??
    (torch.equal(args[0].gather(args[2], result[1]), result[0]) ? undefined : "the positions are wrong")
  );
}

const COMPARISONS = [
  [/^aten::(new_)?empty/, uninitialized],
  [/^aten::topk$/, topk],
];

/** A function of the result, PyTorch's encoded result, the tolerance and the arguments, that says what is wrong. */
export function comparisonFor(name) {
  return COMPARISONS.find(([pattern]) => pattern.test(name))?.[1] ?? findDifference;
}
