// The three models of tests/oracle/training_models.py. It runs in Node and in a page.
import * as torch from "torch-wasm";

const { nn, optim } = torch;

class LanguageModel extends nn.Module {
  constructor() {
    super();
    this.tokens = new nn.Embedding(64, 64);
    this.positions = new nn.Parameter(torch.randn([32, 64]));
    const layer = new nn.TransformerEncoderLayer(64, 4, 256, 0, { batchFirst: true });
    this.encoder = new nn.TransformerEncoder(layer, 2);
    layer.dispose();
    this.head = new nn.Linear(64, 64);
  }

  forward(ids) {
    return this.head.forward(this.encoder.forward(this.tokens.forward(ids).add(this.positions))).flatten(0, 1);
  }
}

const stage = (inputs, outputs) => [
  new nn.Conv2d(inputs, outputs, 3, { padding: 1, bias: false }),
  new nn.BatchNorm2d(outputs),
  new nn.ReLU(),
  new nn.MaxPool2d(2),
];
const hidden = (inputs, outputs) => [new nn.Linear(inputs, outputs), new nn.ReLU()];
const adam = (parameters) => new optim.Adam(parameters, { lr: 1e-3 });

const MODELS = {
  mlp: [
    () => new nn.Sequential(...hidden(784, 256), ...hidden(256, 128), new nn.Linear(128, 10)),
    adam,
    () => [torch.randn([64, 784]), torch.randint(10, [64])],
  ],
  cnn: [
    () => new nn.Sequential(...stage(1, 16), ...stage(16, 32), new nn.Flatten(), new nn.Linear(32 * 7 * 7, 10)),
    (parameters) => new optim.SGD(parameters, { lr: 1e-3, momentum: 0.9 }),
    () => [torch.randn([32, 1, 28, 28]), torch.randint(10, [32])],
  ],
  transformer: [() => new LanguageModel(), adam, () => [torch.randint(64, [16, 32]), torch.randint(64, [16 * 32])]],
};

/** One step of training a classifier. Gives its loss. */
export function trainStep(model, optimizer, [inputs, labels], lossOptions = {}) {
  return torch.scope(() => {
    optimizer.zeroGrad();
    const loss = nn.functional.crossEntropy(model.forward(inputs), labels, lossOptions);
    loss.backward();
    optimizer.step();
    return loss.item();
  });
}

/** `step` takes the batches in turn. `torch.dispose` frees the result. */
export function startTraining(name, batchCount) {
  const [makeModel, makeOptimizer, makeBatch] = MODELS[name];
  torch.manualSeed(0);
  const model = torch.scope(makeModel);
  const optimizer = makeOptimizer(model.parameters());
  const batches = Array.from({ length: batchCount }, makeBatch);
  let steps = 0;
  return { model, optimizer, batches, step: () => trainStep(model, optimizer, batches[steps++ % batchCount]) };
}
