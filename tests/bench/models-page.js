// Each side is a function from typed arrays to typed arrays, so copying in and out is timed too.
import * as torch from "torch-wasm";
import * as ort from "/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";
import { decode } from "../support/values.js";

/** The tensors among some values, in order, as plain data. */
function plainTensors(encoded) {
  const flatten = (value, name) => {
    if (!(value instanceof torch.Tensor)) return Object.entries(value).flatMap(([key, item]) => flatten(item, key));
    return [{ name, data: value.toTypedArray(), shape: value.shape, dtype: value.dtype.name }];
  };
  return torch.scope(() => flatten([decode(encoded)]));
}

async function ourSide(url, inputs, takesKeywords) {
  const program = await torch.export.load(`${url}.pt2`);
  return () =>
    torch.scope(() => {
      const tensors = inputs.map(({ name, data, shape }) => [name, torch.tensor(data, { shape })]);
      const output = takesKeywords
        ? program.forward(Object.fromEntries(tensors))
        : program.forward(...tensors.map(([, tensor]) => tensor));
      return (output instanceof torch.Tensor ? [output] : Object.values(output)).map((tensor) => tensor.toTypedArray());
    });
}

async function onnxSide(url, inputs, takesKeywords) {
  const session = await ort.InferenceSession.create(`${url}.onnx`, { executionProviders: ["wasm"] });
  return async () => {
    const feeds = inputs.map(({ name, data, shape, dtype }, i) => [
      takesKeywords ? name : session.inputNames[i],
      new ort.Tensor(dtype, data, shape),
    ]);
    const results = await session.run(Object.fromEntries(feeds));
    return session.outputNames.map((name) => results[name].data);
  };
}

/** The largest error, as a share of the largest value. */
function errorOf(outputs, expected) {
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Math.max(
    ...expected.map(({ data }, i) => largest(data.map((value, j) => value - outputs[i][j])) / largest(data)),
  );
}

export async function compare(url, { threads, simd, turns }) {
  ort.env.wasm.numThreads = threads;
  await torch.init({ threads, simd });
  const [call] = (await (await fetch(`${url}.json`)).json()).calls;
  const [inputs, expected] = [plainTensors(call.inputs), plainTensors(call.output)];
  const takesKeywords = "dict" in call.inputs[0];
  const sides = [await ourSide(url, inputs, takesKeywords), await onnxSide(url, inputs, takesKeywords)];

  const results = sides.map(() => ({ times: [], error: 0 }));
  const WARM_UP_TURNS = 2;
  const RUNS_PER_TURN = 4;
  for (let turn = -WARM_UP_TURNS; turn < turns; turn++) {
    for (const [side, run] of sides.entries()) {
      // The pause lets the other side's threads go to sleep, and the engine finish compiling.
      await new Promise((resolve) => setTimeout(resolve, 100));
      let outputs;
      for (let i = 0; i < RUNS_PER_TURN; i++) {
        const start = performance.now();
        outputs = await run();
        if (turn >= 0) results[side].times.push(performance.now() - start);
      }
      results[side].error = Math.max(results[side].error, errorOf(outputs, expected));
    }
  }
  return { runtime: torch.runtime(), ours: results[0], onnx: results[1] };
}
