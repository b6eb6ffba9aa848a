// What training.test.js calls inside the page.
import * as torch from "torch-wasm";
import { trainStep } from "../support/training-models.js";

const { nn, optim } = torch;
const { DataLoader, TensorDataset } = torch.utils.data;

const convolution = (inputs, outputs) => [
  new nn.Conv2d(inputs, outputs, 3, { padding: 1, bias: false }),
  new nn.BatchNorm2d(outputs),
  new nn.ReLU(),
];

/** Trains on all but the last `heldOut` digits, and gives the share of those that it then gets right. */
export async function learnDigits(url, heldOut) {
  const EPOCHS = 16;
  await torch.init();
  const { pixels, labels } = await (await fetch(url)).json();
  return torch.scope(() => {
    const sizes = [labels.length - heldOut, heldOut];
    const images = torch
      .tensor(pixels, { shape: [-1, 1, 8, 8] })
      .div(16)
      .splitWithSizes(sizes);
    const classes = torch.tensor(labels, { dtype: torch.int64 }).splitWithSizes(sizes);
    torch.manualSeed(0);
    const model = new nn.Sequential(
      ...convolution(1, 16),
      ...convolution(16, 32),
      new nn.MaxPool2d(2),
      ...convolution(32, 64),
      new nn.AdaptiveAvgPool2d(1),
      new nn.Flatten(),
      new nn.Linear(64, 10),
    );
    const loader = new DataLoader(new TensorDataset(images[0], classes[0]), { batchSize: 32, shuffle: true });
    const optimizer = new optim.AdamW(model.parameters());
    const scheduler = new optim.lrScheduler.OneCycleLR(optimizer, 0.01, EPOCHS * loader.length);
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const [x, y] of loader) {
        trainStep(model, optimizer, [x.add_(torch.randnLike(x), { alpha: 0.15 }), y], { labelSmoothing: 0.1 });
        scheduler.step();
      }
    }
    return model.eval().forward(images[1]).argmax(1).eq(classes[1]).sum().item() / heldOut;
  });
}

/** The memory of the runtime after each of `rounds` runs of `steps` steps. */
export async function watchMemory(rounds, steps) {
  await torch.init();
  const model = new nn.Sequential(...convolution(1, 2), new nn.Flatten(), new nn.Dropout(), new nn.Linear(32, 3));
  const optimizer = new optim.Adam(model.parameters());
  const dataset = new TensorDataset(torch.randn([2 * steps, 1, 4, 4]), torch.randint(3, [2 * steps]));
  return Array.from({ length: rounds }, () => {
    for (const batch of new DataLoader(dataset, 2, true)) trainStep(model, optimizer, batch);
    const { liveHandles, tensorBytes, tensorAllocations, heapBytes, heapUsedBytes } = torch.memory.stats();
    return { liveHandles, tensorBytes, tensorAllocations, heapBytes, heapUsedBytes };
  });
}
