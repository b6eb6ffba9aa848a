import { decode, findDifference } from "../values.js";

/** What a tensor gains by growing is not initialized, so only the elements that its storage held before are judged. */
function resized(result, expected, tolerance, args, [input]) {
  const held = decode(input).untypedStorage().asTensor(result.dtype).numel() - input.offset;
  const kept = (tensor) => tensor.flatten().slice(0, 0, held);
  return (
    findDifference(result, expected, { ignoresValues: true }) ??
    (kept(result).equal(kept(decode(expected))) ? undefined : "the elements that were there have changed")
  );
}

export default [[/^aten::resize_(as_)?$/, resized]];
