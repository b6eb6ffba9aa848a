// The models of tests/support/training-models.js in three libraries. A step ends when its loss has been read.
import { startTraining } from "../support/training-models.js";
import { startLibraries } from "./eager-page.js";
import { takeTurns } from "./timing.js";

const [LR, MOMENTUM, BETA1, BETA2, EPSILON] = [1e-3, 0.9, 0.9, 0.999, 1e-8];

/** The loss, in a peer's operators `o`. `w` has the weights under our keys, with matrices as [inputs, outputs]. */
function lossOf(name, o, w, inputs, labels) {
  const linear = (x, key, kind = `${key}.`) => o.linear(x, w[`${kind}weight`], w[`${kind}bias`]);
  const stage = (x, at) =>
    o.maxPool(o.relu(o.batchNorm(o.convolve(x, w[`${at}.weight`]), w[`${at + 1}.weight`], w[`${at + 1}.bias`])));
  const block = (x, key) => {
    const norm = (y, number) => o.layerNorm(y, w[`${key}.norm${number}.weight`], w[`${key}.norm${number}.bias`]);
    const parts = o.unstack(o.reshape(linear(x, key, `${key}.self_attn.in_proj_`), [16, 32, 3, 4, 16]), 2);
    const mixed = norm(o.add(x, linear(o.reshape(o.attend(...parts), [-1, 64]), `${key}.self_attn.out_proj`)), 1);
    return norm(o.add(mixed, linear(o.relu(linear(mixed, `${key}.linear1`)), `${key}.linear2`)), 2);
  };
  const models = {
    mlp: () => linear(o.relu(linear(o.relu(linear(inputs, 0)), 2)), 4),
    cnn: () => linear(o.reshape(stage(stage(inputs, 0), 4), [32, -1]), 9),
    transformer() {
      const embedded = o.reshape(o.add(o.embed(w["tokens.weight"], inputs), w.positions), [-1, 64]);
      return linear(block(block(embedded, "encoder.layers.0"), "encoder.layers.1"), "head");
    },
  };
  return o.crossEntropy(models[name](), labels);
}

async function stepInTf({ tf }, name, weights, batch) {
  if (name === "cnn" && !tf.getKernel("Conv2DBackpropFilter", "wasm")) return undefined;
  await import("/build/training/tf-gradients.js");
  const operators = {
    ...tf,
    linear: (a, b, bias) => tf.fused.matMul({ a, b, bias }),
    // The gradient of `gather` needs a kernel that this back end lacks.
    embed: (table, ids) =>
      tf.reshape(tf.matMul(tf.cast(tf.oneHot(tf.reshape(ids, [-1]), 64), "float32"), table), [...ids.shape, -1]),
    layerNorm(x, scale, shift) {
      const centred = tf.sub(x, tf.mean(x, -1, true));
      return tf.add(
        tf.mul(tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), -1, true), 1e-5))), scale),
        shift,
      );
    },
    attend(...parts) {
      const [query, key, value] = parts.map((part) => tf.transpose(part, [0, 2, 1, 3]));
      const scores = tf.matMul(tf.mul(query, 1 / 4), key, false, true);
      return tf.transpose(tf.matMul(tf.softmax(scores), value), [0, 2, 1, 3]);
    },
    crossEntropy: (logits, labels) => tf.losses.softmaxCrossEntropy(tf.oneHot(labels, logits.shape[1]), logits),
  };
  const make = ({ values, shape }) => tf.tensor(values, shape);
  const variables = mapValues(weights, (weight) => tf.variable(make(weight)));
  const [inputs, labels] = batch.map(make);
  const optimizer = tf.train.adam(LR, BETA1, BETA2, EPSILON);
  return () =>
    tf.tidy(() => optimizer.minimize(() => lossOf(name, operators, variables, inputs, labels), true).dataSync()[0]);
}

/** The whole step, with the optimizer, is one `jit` function. Its batch norm is spared the running statistics. */
function stepInJax({ jax, np }, name, weights, batch) {
  const standardize = (x, axes, scale, shift) => jax.nn.standardize(x, axes, { epsilon: 1e-5 }).mul(scale).add(shift);
  const consuming = {
    add: np.add,
    relu: jax.nn.relu,
    reshape: np.reshape,
    unstack: np.unstack,
    attend: jax.nn.dotProductAttention,
    linear: (x, weight, bias) => np.matmul(x, weight).add(bias),
    embed: (table, ids) => np.matmul(jax.nn.oneHot(ids, 64), table),
    convolve: (x, weight) => jax.lax.conv(x, weight, [1, 1], "SAME"),
    maxPool: (x) => jax.lax.reduceWindow(x, np.max, [2, 2], [2, 2]),
    layerNorm: (x, scale, shift) => standardize(x, -1, scale, shift),
    batchNorm: (x, ...affine) => standardize(x, [0, 2, 3], ...affine.map((part) => part.reshape([-1, 1, 1]))),
    crossEntropy: (logits, labels) =>
      jax.nn
        .oneHot(labels, logits.shape[1])
        .mul(jax.nn.logSoftmax(logits, -1))
        .sum()
        .mul(-1 / logits.shape[0]),
  };
  const operators = mapValues(
    consuming,
    (call) =>
      (...args) =>
        call(...args.map((arg) => arg.ref ?? arg)),
  );

  const descend = ([weight, velocity, unused], gradient) => {
    const next = velocity.mul(MOMENTUM).add(gradient);
    return [weight.sub(next.ref.mul(LR)), next, unused];
  };
  const adapt = ([weight, oldMean, oldSquare], gradient, rate, floor) => {
    const mean = oldMean.mul(BETA1).add(gradient.ref.mul(1 - BETA1));
    const square = oldSquare.mul(BETA2).add(np.square(gradient).mul(1 - BETA2));
    return [weight.sub(mean.ref.mul(rate.ref).div(np.sqrt(square.ref).add(floor.ref))), mean, square];
  };
  const step = jax.jit((state, inputs, labels, rate, floor) => {
    const [loss, gradients] = jax.valueAndGrad((w) => lossOf(name, operators, w, inputs, labels))(
      mapValues(state, ([weight]) => weight.ref),
    );
    return [
      loss,
      mapValues(state, (parts, key) => (name === "cnn" ? descend : adapt)(parts, gradients[key], rate, floor)),
    ];
  });

  const make = ({ values, shape }) => np.array(values, { shape });
  const [inputs, labels] = batch.map(make);
  let state = mapValues(weights, (weight) => [make(weight), np.zeros(weight.shape), np.zeros(weight.shape)]);
  let count = 0;
  return async () => {
    const correction = Math.sqrt(1 - BETA2 ** ++count);
    const [loss, next] = step(
      state,
      inputs.ref,
      labels.ref,
      (LR * correction) / (1 - BETA1 ** count),
      EPSILON * correction,
    );
    state = await jax.blockUntilReady(next);
    return (await loss.data())[0];
  };
}

function mapValues(record, change) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** Each library's samples, or null if it cannot train this model. */
export async function compare(name, threads) {
  const libraries = await startLibraries(threads);
  const { torch } = libraries;
  const { model, batches, step } = startTraining(name, 1);
  const plain = (tensor) => ({
    values: tensor.to(tensor.dtype.isFloatingPoint ? torch.float32 : torch.int32).toTypedArray(),
    shape: tensor.shape,
  });
  const weights = mapValues(Object.fromEntries(model.namedParameters()), (weight, key) =>
    plain(weight.ndim === 2 && !/tokens|positions/.test(key) ? weight.t() : weight),
  );
  const peers = await Promise.all(
    [stepInTf, stepInJax].map((start) => start(libraries, name, weights, batches[0].map(plain))),
  );

  for (let i = 0; i < 4; i++) {
    const expected = step();
    for (const peer of peers.filter(Boolean)) {
      const loss = await peer();
      if (!(Math.abs(loss - expected) <= 1e-3 * expected))
        throw new Error(`In step ${i} of the ${name}, a peer has the loss ${loss}, not ${expected}.`);
    }
  }
  const samples = await takeTurns([step, ...peers.filter(Boolean)], { turns: 4, samplesPerTurn: 3, sampleTime: 30 });
  return [step, ...peers].map((side) => (side ? samples.shift() : null));
}
