import { findDifference } from "../values.js";

/** PyTorch leaves the part of the second result that lies past each sequence's lengths uninitialized. */
function lossesAndWorkspace(result, expected, tolerance) {
  return (
    findDifference(result[0], expected.tuple[0], tolerance) ?? findDifference(result, expected, { ignoresValues: true })
  );
}

export default [[/^aten::_ctc_loss(\.|$)/, lossesAndWorkspace]];
