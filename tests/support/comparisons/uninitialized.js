import { findDifference } from "../values.js";

export default [
  [/^aten::(new_)?empty/, (result, expected) => findDifference(result, expected, { ignoresValues: true })],
];
