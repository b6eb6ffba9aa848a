import * as torch from "torch-wasm";
import { decode, findDifference } from "../values.js";

/** Equal values may come in any order, so positions are judged by the values that they point at. */
function valuesAndPositions(dimAt) {
  return ([values, positions], { tuple: [expected] }, tolerance, args) =>
    findDifference(values, expected, tolerance) ??
    findDifference(args[0].gather(args[dimAt] ?? -1, positions), expected, tolerance);
}

function topk(result, expected, tolerance, args) {
  if (args[4] !== false) return valuesAndPositions(2)(result, expected, tolerance, args);
  return (
    findDifference(result, expected, { ignoresValues: true }) ??
    (torch.equal(args[0].gather(args[2], result[1]), result[0]) ? undefined : "the positions are wrong")
  );
}

/** Of an operator that picks one element from each row, and drops the dimension unless told to keep it. */
function valueAndPosition(dimAt) {
  return ([values, positions], { tuple: [expected] }, tolerance, args) => {
    const [self, dim = -1] = [args[0], args[dimAt]];
    const kept = positions.shape.length < self.shape.length ? positions.unsqueeze(dim) : positions;
    return (
      findDifference(values, expected, tolerance) ??
      findDifference(self.gather(dim, kept).reshape(positions.shape), expected, tolerance)
    );
  };
}

function argsort(positions, expected, tolerance, [self, dim = -1]) {
  const sameValues = () => torch.equal(self.gather(dim, positions), self.gather(dim, decode(expected)));
  return (
    findDifference(positions, expected, { ignoresValues: true }) ??
    (sameValues() ? undefined : "the positions do not sort")
  );
}

export default [
  [/^aten::topk$/, topk],
  [/^aten::sort$/, valuesAndPositions(1)],
  [/^aten::argsort$/, argsort],
  [/^aten::kthvalue$/, valueAndPosition(2)],
  [/^aten::mode$/, valueAndPosition(1)],
];
