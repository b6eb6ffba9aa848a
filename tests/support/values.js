// Reads what tests/oracle/values.py writes, and compares results with it. It runs in Node and in a page.
import * as torch from "torch-wasm";

/** Those of torch.testing.assert_close. Integers and bool must be exact. */
const TOLERANCES = {
  float16: { rtol: 1e-3, atol: 1e-5 },
  bfloat16: { rtol: 1.6e-2, atol: 1e-5 },
  float32: { rtol: 1.3e-6, atol: 1e-5 },
  float64: { rtol: 1e-7, atol: 1e-7 },
  complex64: { rtol: 1.3e-6, atol: 1e-5 },
  complex128: { rtol: 1e-7, atol: 1e-7 },
};

export const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

function bytesOf(base64) {
  if (globalThis.Buffer) return Buffer.from(base64, "base64");
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

function dtypeNamed(name) {
  if (!torch[name]?.itemsize) throw new torch.NotSupportedError(`the dtype ${name} is not supported`);
  return torch[name];
}

function decodeTensor({ tensor: dtype, shape, strides, offset, data, storage }, storages) {
  if (!storages.has(storage ?? data)) storages.set(storage ?? data, torch.tensor(bytesOf(data)).untypedStorage());
  return storages
    .get(storage ?? data)
    .asTensor(dtypeNamed(dtype))
    .asStrided(shape, strides, offset);
}

/** Makes handles, so call it in a scope. Tensors that shared a storage in Python do so here. */
export function decode(value, storages = new Map()) {
  const each = (items) => items.map((item) => decode(item, storages));
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return each(value);
  if ("tensor" in value) return decodeTensor(value, storages);
  if ("float" in value) return torch.c10.IValue.double(Number(value.float));
  if ("int" in value) return BigInt(value.int);
  if ("complex" in value) return new torch.Complex(...value.complex.map(Number));
  if ("dtype" in value) return dtypeNamed(value.dtype);
  if ("tuple" in value) return Object.freeze(each(value.tuple));
  if ("dict" in value) return Object.fromEntries(value.dict.map(each));
  throw new torch.NotSupportedError(`${value.unsupported} is not supported`);
}

function isClose(actual, expected, rtol, atol) {
  if (actual === expected || (Number.isNaN(actual) && Number.isNaN(expected))) return true;
  return Number.isFinite(expected) && Math.abs(actual - expected) <= atol + rtol * Math.abs(expected);
}

function findTensorDifference(actual, expected, tolerance) {
  if (!(actual instanceof torch.Tensor)) return `expected a tensor, but got ${actual}`;
  const types = [`${expected.tensor}[${expected.shape}]`, `${actual.dtype.name}[${actual.shape}]`];
  if (types[0] !== types[1]) return `expected ${types[0]}, but got ${types[1]}`;
  if (tolerance.ignoresValues) return undefined;

  const got = actual.toTypedArray();
  const wanted = torch.scope(() => decode(expected).toTypedArray());
  const defaults = TOLERANCES[expected.tensor];
  let { rtol, atol } = defaults ? { ...defaults, ...tolerance } : { rtol: 0, atol: 0 };
  if (defaults && tolerance.shareOfLargest) {
    const largest = wanted.reduce(
      (most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most),
      0,
    );
    [rtol, atol] = [0, tolerance.shareOfLargest * largest];
  }
  atol += expected.noise ?? 0;
  // A complex number's error is measured against its magnitude.
  const slack = (i) => (actual.dtype.isComplex && Number.isFinite(wanted[i ^ 1]) ? rtol * Math.abs(wanted[i ^ 1]) : 0);
  const exact = expected.exact ? torch.scope(() => decode(expected.exact).toTypedArray()) : wanted;
  const fits = (value, i) => isClose(got[i], value, rtol, atol + slack(i));
  const index = wanted.findIndex((value, i) => !fits(value, i) && !fits(exact[i], i));
  return index < 0 ? undefined : `element ${index} of ${types[0]} is ${got[index]}, not ${wanted[index]}`;
}

function findInElements(actual, pairs, tolerance) {
  for (const [key, expected] of pairs) {
    const difference = findDifference(actual instanceof Map ? actual.get(key) : actual[key], expected, tolerance);
    if (difference) return `[${key}]: ${difference}`;
  }
  return undefined;
}

/**
 * Says how a result differs from PyTorch's, or gives undefined. `tolerance` has `rtol` and `atol`, or
 * `shareOfLargest` for a bound relative to the largest value, or `ignoresValues`.
 */
export function findDifference(actual, expected, tolerance = {}) {
  if (expected?.tensor) return findTensorDifference(actual, expected, tolerance);
  const elements = Array.isArray(expected) ? expected : expected?.tuple;
  if (elements) {
    if (!Array.isArray(actual) || actual.length !== elements.length)
      return `expected ${elements.length} elements, but got ${actual}`;
    if (Object.isFrozen(actual) !== "tuple" in expected) return "a tuple and a list are confused";
    const misnamed = expected.fields?.find((field, i) => actual[field] !== actual[i]);
    return misnamed ? `the field ${misnamed} is missing` : findInElements(actual, elements.entries(), tolerance);
  }
  if (expected?.dict) {
    const keys = [
      expected.dict.map(([key]) => key),
      actual instanceof Map ? [...actual.keys()] : Object.keys(actual ?? {}),
    ];
    const [wanted, got] = keys.map((list) => list.map(String).sort().join());
    return wanted === got
      ? findInElements(actual, expected.dict, tolerance)
      : `expected the keys ${wanted}, but got ${got}`;
  }
  const parts = (value) => (value instanceof torch.Complex ? [value.real, value.imag] : [value]);
  const wanted = parts(expected?.float === undefined ? decode(expected) : Number(expected.float));
  const { rtol, atol } = typeof expected === "object" ? TOLERANCES.float32 : { rtol: 0, atol: 0 };
  const got = parts(actual);
  return wanted.every((part, i) => typeof got[i] === typeof part && isClose(got[i], part, rtol, atol))
    ? undefined
    : `expected ${wanted}, but got ${got}`;
}
