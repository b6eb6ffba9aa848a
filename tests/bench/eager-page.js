// Common operators in three eager libraries. Each call computes a dense result, and disposes it.
import { takeTurns } from "./timing.js";

export async function startLibraries(threads) {
  for (const script of ["tfjs-core/dist/tf-core.min.js", "tfjs-backend-wasm/dist/tf-backend-wasm.min.js"]) {
    await new Promise((onload) =>
      document.head.append(
        Object.assign(document.createElement("script"), { src: `/node_modules/@tensorflow/${script}`, onload }),
      ),
    );
  }
  const { tf } = globalThis;
  tf.enableProdMode();
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", threads > 1);
  tf.wasm.setThreadsCount(threads);
  tf.wasm.setWasmPaths("/node_modules/@tensorflow/tfjs-backend-wasm/dist/");
  if (!(await tf.setBackend("wasm"))) throw new Error("TF.js's wasm back end does not start.");

  // jax-js has no option for its thread count.
  Object.defineProperty(navigator, "hardwareConcurrency", { value: threads });
  const jax = await import("@jax-js/jax");
  await jax.init("wasm");
  jax.defaultDevice("wasm");

  const torch = await import("torch-wasm");
  await torch.init({ threads });
  return { torch, tf, jax, np: jax.numpy };
}

/** `a` and `b` are square matrices, `row` and `column` broadcast along them, and `indices` picks rows. */
const operatorsOf = ({ torch, tf, jax, np }) => ({
  add: [({ a, b }) => a.add(b), ({ a, b }) => tf.add(a, b), ({ a, b }) => a.ref.add(b.ref)],
  "mul by a number": [({ a }) => a.mul(1.5), ({ a }) => tf.mul(a, 1.5), ({ a }) => a.ref.mul(1.5)],
  "add a row": [({ a, row }) => a.add(row), ({ a, row }) => tf.add(a, row), ({ a, row }) => a.ref.add(row.ref)],
  "div by a column": [
    ({ a, column }) => a.div(column),
    ({ a, column }) => tf.div(a, column),
    ({ a, column }) => a.ref.div(column.ref),
  ],
  "sub a transpose": [
    ({ a, b }) => a.sub(b.t()),
    ({ a, b }) => tf.sub(a, tf.transpose(b)),
    ({ a, b }) => a.ref.sub(b.ref.transpose()),
  ],
  relu: [({ a }) => a.relu(), ({ a }) => tf.relu(a), ({ a }) => jax.nn.relu(a.ref)],
  exp: [({ a }) => a.exp(), ({ a }) => tf.exp(a), ({ a }) => np.exp(a.ref)],
  log: [({ b }) => b.log(), ({ b }) => tf.log(b), ({ b }) => np.log(b.ref)],
  tanh: [({ a }) => a.tanh(), ({ a }) => tf.tanh(a), ({ a }) => np.tanh(a.ref)],
  sigmoid: [({ a }) => a.sigmoid(), ({ a }) => tf.sigmoid(a), ({ a }) => jax.nn.sigmoid(a.ref)],
  where: [
    ({ a, b }) => torch.where(a.gt(b), a, b),
    ({ a, b }) => tf.where(tf.greater(a, b), a, b),
    ({ a, b }) => np.where(a.ref.greater(b.ref), a.ref, b.ref),
  ],
  sum: [({ b }) => b.sum(), ({ b }) => tf.sum(b), ({ b }) => b.ref.sum()],
  "mean of columns": [({ b }) => b.mean(0), ({ b }) => tf.mean(b, 0), ({ b }) => b.ref.mean(0)],
  "max of rows": [({ a }) => a.amax(1), ({ a }) => tf.max(a, 1), ({ a }) => a.ref.max(1)],
  argmax: [({ a }) => a.argmax(1), ({ a }) => tf.argMax(a, 1), ({ a }) => np.argmax(a.ref, 1)],
  softmax: [({ a }) => a.softmax(1), ({ a }) => tf.softmax(a), ({ a }) => jax.nn.softmax(a.ref, 1)],
  matmul: [({ a, b }) => a.matmul(b), ({ a, b }) => tf.matMul(a, b), ({ a, b }) => np.matmul(a.ref, b.ref)],
  cat: [
    ({ a, b }) => torch.cat([a, b], 1),
    ({ a, b }) => tf.concat([a, b], 1),
    ({ a, b }) => np.concatenate([a.ref, b.ref], 1),
  ],
  "gather rows": [
    ({ a, indices }) => a.indexSelect(0, indices),
    ({ a, indices }) => tf.gather(a, indices),
    ({ a, indices }) => np.take(a.ref, indices.ref, 0),
  ],
  "exp of a slice": [
    ({ a, size }) => a.narrow(1, 1, size / 2).exp(),
    ({ a, size }) => tf.exp(tf.slice(a, [0, 1], [size, size / 2])),
    ({ a, size }) => np.exp(a.ref.slice([], [1, 1 + size / 2])),
  ],
});

function operandsOf(size, makeTensor) {
  const wave = (shape, offset) =>
    makeTensor(
      new Float32Array(shape.reduce((a, b) => a * b)).map((_, i) => offset + 2 * Math.sin(i * i)),
      shape,
    );
  const indices = makeTensor(
    new Int32Array(size).map((_, i) => (i * 7) % size),
    [size],
  );
  return {
    size,
    indices,
    a: wave([size, size], 0),
    b: wave([size, size], 2.5),
    row: wave([size], 0),
    column: wave([size, 1], 3),
  };
}

export async function compare(size, threads, pattern) {
  const libraries = await startLibraries(threads);
  const { torch, tf, np } = libraries;
  const operands = [
    operandsOf(size, (data, shape) => torch.tensor(data, { shape })),
    operandsOf(size, (data, shape) => tf.tensor(data, shape)),
    operandsOf(size, (data, shape) => np.array(data, { shape })),
  ];
  const results = [];
  for (const [name, [ours, inTf, inJax]] of Object.entries(operatorsOf(libraries)).filter(([name]) =>
    name.match(pattern),
  )) {
    const expected = torch.scope(() => Array.from(ours(operands[0]).toTypedArray(), Number));
    const largest = expected.reduce((most, value) => Math.max(most, Math.abs(value)));
    for (const values of [tf.tidy(() => inTf(operands[1]).dataSync()), await inJax(operands[2]).data()]) {
      if (!expected.every((value, i) => Math.abs(value - values[i]) <= 1e-3 * largest))
        throw new Error(`The results of ${name} differ.`);
    }
    const sides = [
      () => torch.scope(() => void ours(operands[0])),
      () => tf.tidy(() => void inTf(operands[1])),
      async () => (await inJax(operands[2]).blockUntilReady()).dispose(),
    ];
    results.push({ name, samples: await takeTurns(sides, { turns: 6, samplesPerTurn: 2, sampleTime: 8, pause: 10 }) });
  }
  return results;
}
