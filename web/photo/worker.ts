import * as torch from "torch-wasm";
import { expose } from "torch-wasm/worker";

const F = torch.nn.functional;
const FOLDER = "../models/photo";
const STEPS = 100;

export interface Lesson {
  readonly name: string;
  readonly photos: readonly ImageData[];
}

let model: torch.Program<Record<"logits" | "features", torch.Tensor>>;
let labels: readonly string[];
let taught: { layer: torch.nn.Linear; names: readonly string[] } | undefined;

function best(logits: torch.Tensor, names: readonly string[]): { label: string; value: number }[] {
  const { values, indices } = logits.softmax(1).flatten().topk(Math.min(5, names.length));
  const shares = values.tolist<number[]>();
  return indices.tolist<number[]>().map((index, rank) => ({ label: names[index] ?? "", value: shares[rank] ?? 0 }));
}

/** Of unit length, for the photo and for its mirror image. */
function featuresOf(photo: ImageData): torch.Tensor {
  return torch.scope(() => {
    const image = torch.fromImageData(photo);
    return F.normalize(model.forward(torch.stack([image, image.flip([2])])).features);
  });
}

function fit(features: torch.Tensor, targets: torch.Tensor, classes: number): torch.nn.Linear {
  const layer = new torch.nn.Linear(features.size(1), classes);
  using optimizer = new torch.optim.AdamW(layer.parameters(), { lr: 0.03 });
  for (let step = 0; step < STEPS; step++) {
    torch.scope(() => {
      optimizer.zeroGrad();
      F.crossEntropy(layer.forward(features), targets).backward();
      optimizer.step();
    });
  }
  return layer;
}

export const methods = expose({
  async start(_: undefined, context) {
    const response = await fetch(`${FOLDER}/labels.json`);
    if (!response.ok)
      throw new Error("the model is missing. Export it with `npm run demo:export -- photo`, and reload.");
    labels = (await response.json()) as string[];
    model = await torch.export.load(`${FOLDER}/resnet18.pt2`, { ...context, cache: true });
  },

  classify: (photo: ImageData) =>
    torch.scope(() => {
      const start = performance.now();
      const { logits, features } = model.forward(torch.fromImageData(photo).unsqueeze(0));
      const milliseconds = performance.now() - start;
      const own = taught && best(taught.layer.forward(F.normalize(features)).detach(), taught.names);
      return { milliseconds, known: best(logits, labels), own };
    }),

  /** Yields the share of the photos that it has seen. */
  *teach(lessons: readonly Lesson[]) {
    const examples = lessons.flatMap(({ photos }, target) => photos.map((photo) => ({ photo, target })));
    const features: torch.Tensor[] = [];
    try {
      for (const { photo } of examples) yield features.push(featuresOf(photo)) / examples.length;
      using inputs = torch.cat(features);
      using targets = torch.tensor(
        examples.flatMap(({ target }) => [target, target]),
        { dtype: torch.int64 },
      );
      const layer = fit(inputs, targets, lessons.length);
      taught?.layer.dispose();
      taught = { layer, names: lessons.map(({ name }) => name) };
    } finally {
      torch.dispose(features);
    }
  },

  async checkpoint() {
    const layer = taught?.layer.stateDict();
    return torch.save({ classes: taught?.names, layer }).finally(() => {
      torch.dispose(layer);
    });
  },
});
