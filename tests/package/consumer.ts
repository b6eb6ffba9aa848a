import * as torch from "torch-wasm";
import * as worker from "torch-wasm/worker";

async function classify(): Promise<number[]> {
  using model = await torch.export.load("digits.pt2");
  using images = (await torch.export.exampleInputs("digits.pt2"))[0] as torch.Tensor;
  return torch.scope(() => {
    const best = model.forward(images).softmax(1).topk(1, { dim: 1 });
    const [values] = best;
    return best.indices.viewAs(values).flatten().tolist<number[]>();
  });
}

export async function firstScore(data: Float32Array): Promise<number> {
  using model = await worker.load("digits.pt2", { threads: 1, cache: true });
  return (await model.forward({ data, shape: [1, 1, 8, 8] })).data[0];
}

export function mistakes(x: torch.Tensor): void {
  // @ts-expect-error A dimension is a number.
  x.softmax("last");
  // @ts-expect-error There is no such option.
  x.sum(1, { keepDims: true });
  // @ts-expect-error A scope is synchronous.
  torch.scope(async () => x.relu());
}

console.log(await classify(), torch.memory.stats().liveHandles);
