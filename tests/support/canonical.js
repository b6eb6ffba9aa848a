// A value as tests/oracle/canonical.py describes one. It runs in Node and in a page.
import * as torch from "torch-wasm";

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const tagOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);
const sorted = (elements) => elements.map((element) => JSON.stringify(element)).sort();

function number(value) {
  if (typeof value === "bigint" || (Number.isSafeInteger(value) && !Object.is(value, -0))) return { int: `${value}` };
  return { float: Number.isNaN(value) ? "nan" : hex(new Uint8Array(Float64Array.of(value).buffer).reverse()) };
}

export function canonical(root) {
  const seen = new Map();
  const storages = new Map();
  const each = (values) => Array.from(values, describe);

  function tensor(value) {
    const layout = { tensor: value.dtype.name, shape: value.shape, strides: value.stride() };
    if (value.isMeta) return layout;
    const storage = value.untypedStorage();
    layout.offset = value.storageOffset();
    if (storage.byteLength === 0) return layout;
    if (!storages.has(storage.dataPtr())) storages.set(storage.dataPtr(), storages.size);
    return { ...layout, storage: storages.get(storage.dataPtr()), data: hex(storage.read()) };
  }

  function shareable(value) {
    if (value instanceof torch.Tensor) return tensor(value);
    if (value instanceof torch.PythonObject)
      return { object: value.className, parts: each([value.args, value.state, value.items, value.entries]) };
    if (Array.isArray(value)) return each(value);
    if (tagOf(value) === "Set") return { set: sorted(each(value)) };
    return { dict: Array.from(tagOf(value) === "Map" ? value : Object.entries(value), each) };
  }

  function describe(value) {
    if (typeof value === "number" || typeof value === "bigint") return number(value);
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof torch.Complex) return { complex: [number(value.real), number(value.imag)] };
    if (tagOf(value) === "Uint8Array") return { bytes: hex(value) };
    if (value.constructor === torch.float32.constructor) return { dtype: value.name };
    if (value instanceof torch.PythonObject && value.args === null) return { global: value.className };
    if (Array.isArray(value) && Object.isFrozen(value)) return { tuple: each(value) };
    if (seen.has(value)) return { same: seen.get(value) };
    seen.set(value, seen.size);
    return shareable(value);
  }

  return torch.scope(() => describe(root));
}

/** Reads Python's description. A set has no order, so its elements are given the one that `canonical` gives them. */
export function parseCanonical(text) {
  return JSON.parse(text, (key, value) => (key === "set" ? sorted(value) : value));
}

export async function loadCanonical(source, options) {
  const value = await torch.load(source, options);
  try {
    return canonical(value);
  } finally {
    torch.dispose(value);
  }
}
