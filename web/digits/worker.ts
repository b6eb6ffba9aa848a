import * as torch from "torch-wasm";
import { expose } from "torch-wasm/worker";

const { nn } = torch;
const HELD_OUT = 360;
const EPOCHS = 12;
const BATCH_SIZE = 32;
const STEPS_PER_REPORT = 5;

export type ModelName = "bundled" | "trained";

const models = new Map<ModelName, { forward(images: torch.Tensor): torch.Tensor; dispose(): void }>();
let data: Record<"training" | "heldOut", [images: torch.Tensor, labels: torch.Tensor]>;
let checkpoint: Uint8Array<ArrayBuffer>;

function makeModel(): torch.nn.Sequential {
  const stage = (from: number, to: number) => [
    new nn.Conv2d(from, to, 3, { padding: 1 }),
    new nn.BatchNorm2d(to),
    new nn.ReLU(),
  ];
  /* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- A function makes these base classes. */
  return new nn.Sequential(
    ...stage(1, 16),
    ...stage(16, 32),
    new nn.MaxPool2d(2),
    new nn.Flatten(),
    new nn.Dropout(0.3),
    new nn.Linear(512, 10),
  );
  /* eslint-enable @typescript-eslint/no-unsafe-class-instance-assignment */
}

function accuracyOf(model: torch.nn.Sequential): number {
  const [images, labels] = data.heldOut;
  const right = torch.scope(() => torch.noGrad(() => model.eval().forward(images).argmax(1).eq(labels).sum().item()));
  model.train();
  return right / HELD_OUT;
}

function* fit(model: torch.nn.Sequential) {
  const batches = new torch.utils.data.DataLoader(new torch.utils.data.TensorDataset(...data.training), {
    batchSize: BATCH_SIZE,
    shuffle: true,
  });
  const steps = EPOCHS * batches.length;
  using optimizer = new torch.optim.AdamW(model.parameters(), { lr: 3e-3 });
  const schedule = new torch.optim.lrScheduler.CosineAnnealingLR(optimizer, steps);
  const losses: number[] = [];
  let accuracy = accuracyOf(model);
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    for (const [images, labels] of batches) {
      torch.scope(() => {
        optimizer.zeroGrad();
        const loss = nn.functional.crossEntropy(model.forward(images), labels);
        loss.backward();
        optimizer.step();
        losses.push(loss.item());
      });
      schedule.step();
      if (losses.length % batches.length === 0) accuracy = accuracyOf(model);
      if (losses.length % STEPS_PER_REPORT === 0 || losses.length === steps)
        yield { epoch, epochs: EPOCHS, steps, losses, accuracy };
    }
  }
}

export const methods = expose({
  async start(_: undefined, context) {
    models.set("bundled", await torch.export.load("../models/digits.pt2", context));
    const file = await torch.load("../models/digit_images.safetensors", context);
    const { images, labels } = file as Record<"images" | "labels", torch.Tensor>;
    const part = (start: number, count: number): [torch.Tensor, torch.Tensor] => [
      images.narrow(0, start, count).div(16),
      labels.narrow(0, start, count).to(torch.int64),
    ];
    const split = labels.size(0) - HELD_OUT;
    data = torch.scope(() => ({ training: part(0, split), heldOut: part(split, HELD_OUT) }));
    torch.dispose(file);
  },

  example: () =>
    torch.scope(() => data.heldOut[0].get(Math.floor(Math.random() * HELD_OUT)).toTypedArray<Float32Array>()),

  classify: ({ ink, name }: { ink: Float32Array; name: ModelName }) =>
    torch.scope(() => {
      const image = torch.tensor(ink, { shape: [1, 1, 8, 8] });
      return torch.noGrad(() => models.get(name)?.forward(image).softmax(1).flatten().tolist<number[]>() ?? []);
    }),

  /** A run that is stopped leaves the last finished model in place. */
  async *train() {
    const model = makeModel();
    try {
      yield* fit(model);
      const weights = model.eval().stateDict();
      checkpoint = await torch.save(weights);
      torch.dispose(weights);
      models.get("trained")?.dispose();
      models.set("trained", model);
    } finally {
      if (models.get("trained") !== model) model.dispose();
    }
  },

  checkpoint: () => checkpoint,
});
