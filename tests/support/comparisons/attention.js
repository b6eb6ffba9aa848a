import * as torch from "torch-wasm";
import { findDifference } from "../values.js";

const widened = (value) => (value instanceof torch.Tensor && value.dtype.isFloatingPoint ? value.double() : value);

/**
 * In 16 bits PyTorch rounds the weights before it sums the values, and we do not. So a result may instead be the rounded
 * one of double precision, which is checked against PyTorch in its own right.
 */
function attention(result, expected, tolerance, args) {
  const fault = findDifference(result, expected, tolerance);
  if (!fault || result.dtype.itemsize !== 2) return fault;
  const exact = torch.ops.aten.scaled_dot_product_attention(...args.map(widened));
  const close = torch.allclose(result.double(), exact, result.dtype === torch.float16 ? 1e-3 : 1.6e-2, 1e-5);
  return findDifference(result, expected, { ignoresValues: true }) ?? (close ? undefined : fault);
}

export default [[/^aten::scaled_dot_product_attention$/, attention, { isFullyDefined: true }]];
