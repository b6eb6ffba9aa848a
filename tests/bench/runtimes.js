// Each runtime loads a model as a function from typed arrays to typed arrays, so that copying in and out is timed too.
// Each is imported on first use, so that its start can be timed.

async function torchWasm(url, { inputs, takesKeywords }, { threads, simd }) {
  const torch = await import("torch-wasm");
  const [, program] = await Promise.all([torch.init({ threads, simd }), torch.export.load(url)]);
  return () =>
    torch.scope(() => {
      const tensors = inputs.map(({ data, shape }) => torch.tensor(data, { shape }));
      const output = takesKeywords
        ? program.forward(Object.fromEntries(inputs.map(({ name }, i) => [name, tensors[i]])))
        : program.forward(...tensors);
      return (output instanceof torch.Tensor ? [output] : Object.values(output)).map((tensor) => tensor.toTypedArray());
    });
}

async function onnxRuntime(url, { inputs, takesKeywords }, { threads }) {
  const isNode = typeof window === "undefined";
  const ort = await import("onnxruntime-web");
  ort.env.wasm.numThreads = threads;
  const source = isNode ? await (await fetch(url)).bytes() : url;
  const session = await ort.InferenceSession.create(source, { executionProviders: ["wasm"] });
  const names = takesKeywords ? inputs.map(({ name }) => name) : session.inputNames;
  return async () => {
    const feeds = {};
    inputs.forEach(({ data, shape, dtype }, i) => (feeds[names[i]] = new ort.Tensor(dtype, data, shape)));
    const results = await session.run(feeds);
    return session.outputNames.map((name) => results[name].data);
  };
}

/** As tests/oracle/peer_formats.py has converted the model: images with their channels last, and int32. */
function inLiteRtLayout({ data, shape }) {
  if (shape.length !== 4) return [Int32Array.from(data, Number), shape];
  const [batch, channels, height, width] = shape;
  return [
    data.map((_, i) => data[(i % channels) * height * width + Math.floor(i / channels)]),
    [batch, height, width, channels],
  ];
}

async function liteRt(url, { inputs, takesKeywords }, { threads }) {
  const { loadAndCompile, loadLiteRt, Tensor } = await import("@litertjs/core");
  await loadLiteRt("/node_modules/@litertjs/core/wasm/", { threads: threads > 1 });
  const model = await loadAndCompile(url, { accelerator: "wasm", cpuOptions: { numThreads: threads } });
  const feeds = model
    .getInputDetails()
    .map(({ name }, i) =>
      inLiteRtLayout(takesKeywords ? inputs.find((input) => name.includes(input.name)) : inputs[i]),
    );
  return async () => {
    const tensors = feeds.map(([data, shape]) => new Tensor(data, shape));
    const results = await model.run(tensors);
    const outputs = results.map((result) => result.toTypedArray());
    for (const tensor of [...tensors, ...results]) tensor.delete();
    return outputs;
  };
}

/** By the format that each reads. */
export const RUNTIMES = {
  pt2: { name: "torch-wasm", load: torchWasm },
  onnx: { name: "onnxruntime-web", load: onnxRuntime },
  tflite: { name: "LiteRT.js", load: liteRt },
};
