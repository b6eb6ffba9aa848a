// How to judge the operators whose result PyTorch does not fully define. Each other file here exports pairs of a
// pattern of names and a function of the result, PyTorch's encoded result, the tolerance, the arguments, and
// the arguments as they were recorded.
import { readdirSync } from "node:fs";
import { findDifference } from "../values.js";

const files = readdirSync(new URL(".", import.meta.url)).filter((file) => file !== "index.js");
const comparisons = (await Promise.all(files.map((file) => import(`./${file}`)))).flatMap((module) => module.default);

/** A function that says what is wrong with a result, or gives undefined. */
export function comparisonFor(name) {
  return comparisons.find(([pattern]) => pattern.test(name))?.[1] ?? findDifference;
}

/** Whether a float32 result can be compared with PyTorch's as it is. */
export function isFullyDefined(name) {
  const special = comparisons.find(([pattern]) => pattern.test(name));
  return !special || Boolean(special[2]?.isFullyDefined);
}
