import { inspect } from "node:util";
import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { scoped } from "../support/scoped.js";
import { decode } from "../support/values.js";

const facts = casesOf("facts");

test("the runtime says which build it is", () => {
  const isRelaxed = process.env.ENGINE_SIMD !== "plain";
  expect(torch.runtime().simd).toBe(isRelaxed ? "relaxed" : "plain");
  expect(torch.runtime().reasons.includes("this engine has no relaxed SIMD")).toBe(!isRelaxed);
});

test.each(facts.json("dtypes"))("torch.$name is PyTorch's", (dtype) => {
  expect(torch[dtype.name]).toMatchObject(dtype);
  expect(Object.isFrozen(torch[dtype.name])).toBe(true);
  expect(torch.scope(() => torch.ones([1], { dtype: torch[dtype.name] }).dtype)).toBe(torch[dtype.name]);
});

scoped("the data decides the dtype", () => {
  const sources = [
    [1, 2],
    [],
    1n,
    [true],
    [true, 2n],
    [1n, 0.5],
    new torch.Complex(1, 2),
    new Int16Array(1),
    new Uint8ClampedArray(1),
    new Float64Array(1),
  ];
  const names = "float32 float32 int64 bool int64 float32 complex64 int16 uint8 float64".split(" ");
  expect(sources.map((data) => torch.tensor(data).dtype.name)).toEqual(names);
});

scoped("values come back as they went in", () => {
  const big = 2n ** 63n - 1n;
  expect(torch.tensor([[1.5], [-Infinity]]).tolist()).toEqual([[1.5], [-Infinity]]);
  expect(torch.tensor([big, 5n]).tolist()).toEqual([big, 5]);
  expect(torch.tensor([2 ** 53 - 1, -2.9], { dtype: torch.int64 }).toTypedArray()).toEqual(
    new BigInt64Array([2n ** 53n - 1n, -2n]),
  );
  expect(torch.tensor(new BigUint64Array([2n ** 64n - 1n])).item()).toBe(2n ** 64n - 1n);
  expect(torch.tensor([0, 2], { dtype: torch.bool }).tolist()).toEqual([false, true]);
  expect(torch.tensor([new torch.Complex(1, -2), 3]).tolist()).toEqual([
    new torch.Complex(1, -2),
    new torch.Complex(3),
  ]);
  expect(torch.tensor([0.1], { dtype: torch.float16 }).toTypedArray()).toEqual(new Float32Array([0.0999755859375]));
  expect(torch.tensor([[], []]).shape).toEqual([2, 0]);
  expect(torch.tensor(7).tolist()).toBe(7);
});

scoped("a typed array takes a shape, and is copied both ways", () => {
  const values = new Float32Array([9, 0, 1, 2, 3, 4, 5]).subarray(1);
  const x = torch.tensor(values, { shape: [2, -1] });
  values.fill(0);
  x.toTypedArray().fill(0);
  expect([x.shape, x.stride(), x.t().stride()]).toEqual([
    [2, 3],
    [3, 1],
    [1, 3],
  ]);
  expect(x.t().toTypedArray()).toEqual(new Float32Array([0, 3, 1, 4, 2, 5]));
});

test.each([
  [[[1, 2], [3]], {}, "expected data[1] to be an array of 2, but got an array of 1"],
  [[1, "2"], {}, 'expected data[1] to be a number, but got "2"'],
  [[1, 2, 3], { shape: [2, 2] }, "the shape [2, 2] does not hold 3 elements"],
  [[256], { dtype: torch.uint8 }, "uint8 cannot hold 256"],
  [[NaN], { dtype: torch.int32 }, "int32 cannot hold NaN"],
  [[1], { dtype: "float32" }, "such as torch.float32"],
  [[1], { size: [1] }, "no option 'size'"],
])("tensor(%j, %j) is refused", (data, options, message) => {
  expect(() => torch.tensor(data, options)).toThrow(message);
});

scoped("item needs one element", () => {
  expect(() => torch.ones([2]).item()).toThrow("expected a tensor with one element, but got float32[2]");
});

scoped("tensors print as in PyTorch", () => {
  for (const [tensor, text] of facts.json("printing")) expect(String(decode(tensor))).toBe(text);
  expect(inspect({ x: torch.ones([1]) })).toBe("{ x: tensor([1.]) }");
  expect(String(torch.empty([2], { device: "meta" }))).toBe("tensor(..., device='meta', size=(2,))");
});
