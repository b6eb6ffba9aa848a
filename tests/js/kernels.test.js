// The tuned float32 kernels against their definitions in double precision, on shapes that reach every edge tile.
import * as fc from "fast-check";
import * as torch from "torch-wasm";

const F = torch.nn.functional;
const between = (min, max) => fc.integer({ min, max });

function holdsFor(shapes, check) {
  return fc.assert(
    fc.property(fc.record(shapes), (values) => torch.scope(() => void check(values))),
    { seed: 7, numRuns: 150 },
  );
}

/** Values that look random and are the same in every run. */
function noise(shape) {
  const count = shape.reduce((product, size) => product * size, 1);
  return torch.arange(count, { dtype: torch.float64 }).add(count).square().sin().to(torch.float32).reshape(shape);
}

const wide = (tensor) => tensor.to(torch.float64);

function expectClose(actual, exact) {
  expect(actual.shape).toEqual(exact.shape);
  if (actual.numel() > 0)
    expect(wide(actual).sub(exact).abs().max().item()).toBeLessThanOrEqual(1e-5 * (1 + exact.abs().max().item()));
}

test("matrix products", async () => {
  await holdsFor(
    { rows: between(0, 230), depth: between(0, 70), columns: between(0, 300), flips: between(0, 3) },
    ({ rows, depth, columns, flips }) => {
      const left = flips & 1 ? noise([depth, rows]).t() : noise([rows, depth]);
      const right = flips & 2 ? noise([columns, depth]).t() : noise([depth, columns]);
      const bias = noise([columns]);
      expectClose(torch.addmm(bias, left, right), torch.addmm(wide(bias), wide(left), wide(right)));
      expectClose(left.slice(0, 0, 1).mm(right), wide(left).slice(0, 0, 1).mm(wide(right)));
      expectClose(left.mm(right.slice(1, 0, 1)), wide(left).mm(wide(right).slice(1, 0, 1)));
    },
  );
});

/** A convolution as windows times weights. */
function convolveExactly(input, weight, { stride, padding, dilation, groups }) {
  const [outputs, inputs, size] = weight.shape;
  const reach = (size - 1) * dilation + 1;
  const padded = torch.constantPadNd(wide(input), Array(4).fill(padding));
  const windows = padded
    .unfold(2, reach, stride)
    .unfold(3, reach, stride)
    .slice(4, 0, reach, dilation)
    .slice(5, 0, reach, dilation);
  const [batch, , height, width] = windows.shape;
  const columns = windows.permute([0, 1, 4, 5, 2, 3]).reshape([batch, groups, inputs * size * size, height * width]);
  return wide(weight)
    .reshape([groups, outputs / groups, -1])
    .matmul(columns)
    .reshape([batch, outputs, height, width]);
}

const fixed = fc.constant;
const SLIDING = {
  size: between(1, 7),
  stride: between(1, 3),
  padding: between(0, 4),
  dilation: between(1, 2),
  extra: between(0, 12),
};

test.each([
  ["general", { ...SLIDING, groups: between(1, 3), inputs: between(1, 9), outputs: between(1, 19) }],
  ["depthwise", { ...SLIDING, groups: between(2, 13), inputs: fixed(1), outputs: fixed(1) }],
  [
    "Winograd",
    {
      ...SLIDING,
      size: fixed(3),
      stride: between(1, 2),
      dilation: fixed(1),
      groups: fixed(1),
      inputs: fc.constantFrom(32, 68),
      outputs: fc.constantFrom(40, 72),
      extra: between(0, 40),
    },
  ],
])("%s convolutions", async (_, shapes) => {
  await holdsFor(shapes, ({ size, extra, inputs, outputs, ...options }) => {
    const reach = (size - 1) * options.dilation + 1;
    const input = noise([2, inputs * options.groups, reach + extra, reach + ((extra * 7) % 13)]);
    const weight = noise([outputs * options.groups, inputs, size, size]);
    expectClose(F.conv2d(input, weight, null, options), convolveExactly(input, weight, options));
  });
});

test.each([1, 2])("Winograd's algorithm at stride %i favours no place in a tile", (stride) => {
  torch.scope(() => {
    const [image, weight] = [noise([1, 128, 32 * stride + 2, 66]), noise([128, 128, 3, 3])].map((x) => x.add(1));
    const options = { stride, padding: 0, dilation: 1, groups: 1 };
    const exact = F.conv2d(wide(image), wide(weight), null, options);
    const errors = wide(F.conv2d(image, weight, null, options))
      .div(exact)
      .sub(1);
    const byPlace = errors.unfold(2, 4, 4).unfold(3, 4, 4).mean([0, 1, 2, 3]);
    expect(byPlace.max().sub(byPlace.min()).item()).toBeLessThan(2e-8);
  });
});

test("convolutions of images that are mostly zero", async () => {
  const sizes = { size: between(1, 3), inputs: between(8, 40), outputs: between(4, 14), tenths: between(0, 10) };
  await holdsFor({ ...SLIDING, ...sizes, groups: fixed(1) }, ({ size, extra, inputs, outputs, tenths, ...options }) => {
    const side = (size - 1) * options.dilation + 3 + extra;
    const input = noise([1, 4 * inputs, side, side])
      .sub(tenths / 10)
      .relu();
    const weight = noise([8 * outputs, 4 * inputs, size, size]);
    expectClose(F.conv2d(input, weight, null, options), convolveExactly(input, weight, options));
  });
});

test("attention", async () => {
  await holdsFor(
    { queries: between(1, 45), keys: between(1, 45), size: between(1, 20), isCausal: fc.boolean() },
    ({ queries, keys, size, isCausal }) => {
      const [query, key, value] = [
        noise([2, 3, queries, size]),
        noise([2, 3, keys, size]),
        noise([2, 3, keys, size + 1]),
      ];
      const hidden = torch.arange(keys).gt(torch.arange(queries).unsqueeze(1)).logicalAnd(torch.tensor(isCausal));
      const scores = wide(query).matmul(wide(key).transpose(2, 3)).div(Math.sqrt(size)).maskedFill(hidden, -Infinity);
      expectClose(F.scaledDotProductAttention(query, key, value, { isCausal }), scores.softmax(-1).matmul(wide(value)));
    },
  );
});

test("rows", async () => {
  await holdsFor({ length: between(1, 2100) }, ({ length }) => {
    const x = noise([2, length]).mul(30);
    for (const apply of [
      (t) => t.softmax(1),
      (t) => t.logSoftmax(1),
      (t) => t.mean(1),
      (t) => t.amax(1),
      (t) => F.layerNorm(t, [length]),
    ]) {
      expectClose(apply(x), apply(wide(x)));
    }
  });
});

test.each([
  ["exp", torch.exp, 1e-44],
  ["tanh", torch.tanh, 0],
  ["erf", torch.erf, 0],
  ["sigmoid", torch.sigmoid, 1e-37],
  ["silu", F.silu, 1e-35],
  ["gelu", F.gelu, 1e-6],
  ["gelu by tanh", (x) => F.gelu(x, { approximate: "tanh" }), 1e-6],
])("%s is within 1e-6 of the exact value over the whole range", (_, apply, floor) => {
  torch.scope(() => {
    const extremes = torch.tensor([NaN, Infinity, -Infinity, 1e30, -1e30, 1e-30, 88.7, 88.8]);
    const x = torch.cat([torch.arange(-110, 110, 0.0013), extremes]);
    const exact = apply(wide(x)).to(torch.float32).toTypedArray();
    const isOff = (value, i) =>
      !Object.is(value, exact[i]) && !(Math.abs(value - exact[i]) <= floor + 1e-6 * Math.abs(exact[i]));
    const index = apply(x).toTypedArray().findIndex(isOff);
    expect(index < 0 ? "none" : x.select(0, index).item()).toBe("none");
  });
});

test("large transpositions", async () => {
  await holdsFor({ rows: between(1, 400), columns: between(1, 400) }, ({ rows, columns }) => {
    const x = noise([2, rows, columns]);
    expect(wide(x.mT.contiguous()).equal(wide(x).mT)).toBe(true);
  });
});

test("a view or a copy holds the same elements as its source", async () => {
  const shape = fc.array(between(1, 6), { minLength: 1, maxLength: 4 });
  await holdsFor({ shape, steps: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 }) }, ({ shape, steps }) => {
    let x = noise(shape);
    for (const [a, b] of steps) x = b % 3 === 0 ? x.slice(a % x.ndim, 0, null, 2) : x.transpose(a % x.ndim, b % x.ndim);
    const byElement = (tensor) => (tensor.ndim === 0 ? [tensor.item()] : tensor.unbind().flatMap(byElement));
    const expected = byElement(x);
    expect([...x.toTypedArray()]).toEqual(expected);
    expect(byElement(x.reshape(x.shape.toReversed()))).toEqual(expected);
    expect(byElement(x.reshape([-1, x.size(-1)]))).toEqual(expected);
  });
});
