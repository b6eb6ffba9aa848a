// `torch.nn.utils`
import { checkRange } from "../arguments.ts";
import { noGrad } from "../autograd/modes.ts";
import { ops } from "../ops.ts";
import { TorchError } from "../runtime/errors.ts";
import { Tensor } from "../tensor.ts";
import { definer } from "./functional/define.ts";

const { aten } = ops;

function gradientsOf(parameters: Tensor | Iterable<Tensor>): Tensor[] {
  return (parameters instanceof Tensor ? [parameters] : [...parameters]).flatMap(({ grad }) => grad ?? []);
}

/** Scales the gradients so that their joint norm is at most `maxNorm`. Gives the norm that they had. */
export const clipGradNorm_ = definer<{ normType: number; errorIfNonfinite: boolean }>()(
  "clipGradNorm_",
  ["normType", "errorIfNonfinite"],
  ({ normType = 2, errorIfNonfinite }, parameters: Tensor | Iterable<Tensor>, maxNorm: number) =>
    noGrad(() => {
      checkRange("clipGradNorm_", "maxNorm", maxNorm, 0);
      const gradients = gradientsOf(parameters);
      if (gradients.length === 0) return aten.zeros([]);
      const normOf = (values: Tensor): Tensor => aten.linalg_vector_norm(values, normType);
      const norm = normOf(aten.stack(gradients.map(normOf)));
      if (errorIfNonfinite && !Number.isFinite(norm.item()))
        throw new TorchError("clipGradNorm_: the norm of the gradients is not finite");
      const factor = norm.add(1e-6).reciprocal().mul(maxNorm).clampMax(1);
      for (const gradient of gradients) gradient.mul_(factor);
      return norm;
    }),
);

/** Clamps each element of the gradients to the interval from `-clipValue` to `clipValue`. */
export function clipGradValue_(parameters: Tensor | Iterable<Tensor>, clipValue: number): void {
  checkRange("clipGradValue_", "clipValue", clipValue, 0);
  noGrad(() => {
    for (const gradient of gradientsOf(parameters)) gradient.clamp_(-clipValue, clipValue);
  });
}
