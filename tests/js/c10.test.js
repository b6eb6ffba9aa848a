// Each member in docs/core-types.md, from TypeScript. tests/cpp compares the C++ side with LibTorch.
import { jest } from "@jest/globals";
import * as torch from "torch-wasm";
import { scoped } from "../support/scoped.js";

const {
  DispatchKeySet,
  IValue,
  NativeArray,
  PODLocalDispatchKeySet,
  ScalarType,
  TensorArg,
  TensorGeometry,
  TensorGeometryArg,
} = torch.c10;
const { Tuple, TupleElements, TupleType, TypedMemory, TypeIdentifier, TypeMeta, UniqueVoidPtr } = torch.c10;

describe("UniqueVoidPtr", () => {
  scoped("is true if either pointer is set", () => {
    const pointers = [new UniqueVoidPtr(), new UniqueVoidPtr(8), new UniqueVoidPtr(0, 2 ** 32 - 16, null)];
    expect(
      pointers.map((pointer) => [pointer.get(), pointer.getContext(), pointer.getDeleter(), pointer.toBoolean()]),
    ).toEqual([
      [0, 0, null, false],
      [8, 0, null, true],
      [0, 2 ** 32 - 16, null, true],
    ]);
    expect(() => new UniqueVoidPtr(-1)).toThrow("-1 is not an address");
  });

  scoped("gives the deleter the context exactly once, even when the data is null", () => {
    const deleter = jest.fn();
    const pointer = new UniqueVoidPtr(0, 3e9, deleter);
    pointer.clear();
    expect([deleter.mock.calls, pointer.toBoolean()]).toEqual([[[3e9]], false]);
    pointer.dispose();
    new UniqueVoidPtr(8, 24, deleter).dispose();
    expect(deleter.mock.calls).toEqual([[3e9], [24]]);
  });

  scoped("gives up its context, and keeps its data", () => {
    const deleter = jest.fn();
    const pointer = new UniqueVoidPtr(8, 16, deleter);
    expect([pointer.releaseContext(), pointer.getContext(), pointer.get()]).toEqual([16, 0, 8]);
    pointer.dispose();
    expect(deleter).not.toHaveBeenCalled();
  });

  scoped("exchanges only the expected deleter", () => {
    const [first, second] = [jest.fn(), jest.fn()];
    const pointer = new UniqueVoidPtr(8, 16, first);
    expect([pointer.compareExchangeDeleter(second, null), pointer.getDeleter()]).toEqual([false, first]);
    expect([pointer.compareExchangeDeleter(first, second), pointer.getDeleter()]).toEqual([true, second]);
    pointer.dispose();
    expect([first.mock.calls, second.mock.calls]).toEqual([[], [[16]]]);
  });

  scoped("moves, and never mixes up deleters whose slots are reused", () => {
    const calls = [];
    const target = new UniqueVoidPtr();
    for (let i = 1; i <= 50; i++) {
      using source = new UniqueVoidPtr(8, i, (context) => calls.push(context - i));
      target.moveFrom(source);
      expect([source.toBoolean(), target.getContext()]).toEqual([false, i]);
    }
    expect(calls).toEqual(Array(49).fill(0));
  });
});

describe("TypeMeta", () => {
  scoped("is uninitialized by default", () => {
    const type = new TypeMeta();
    expect([type.name(), type.itemsize(), type.toScalarType(), type.newFn()]).toEqual([
      "nullptr (uninitialized)",
      0,
      ScalarType.Undefined,
      null,
    ]);
    expect(type.id().equals(TypeIdentifier.uninitialized())).toBe(true);
    expect(() => torch.zeros([1], { dtype: ScalarType.Undefined })).toThrow("the dtype is undefined");
  });

  scoped("stands behind each dtype", () => {
    const ids = Object.values(ScalarType).map((dtype) => {
      const type = TypeMeta.fromScalarType(dtype);
      expect([type.itemsize(), type.toScalarType(), type.isScalarType(), type.isScalarType(dtype)]).toEqual([
        dtype.itemsize,
        dtype,
        true,
        true,
      ]);
      return type.id().underlyingId();
    });
    expect(new Set(ids).size).toBe(ids.length);
  });

  scoped("copies and assigns", () => {
    const original = TypeMeta.fromScalarType(torch.float32);
    const copy = new TypeMeta(original);
    expect([copy.equals(original), copy.name()]).toEqual([true, "float"]);
    expect([copy.assign(torch.int32).equals(original), copy.isScalarType(torch.float32), original.name()]).toEqual([
      false,
      false,
      "float",
    ]);
    expect(copy.assign(original).equals(original)).toBe(true);
  });

  scoped("has no placement or copy functions for a plain type", () => {
    const type = TypeMeta.fromScalarType(torch.float32);
    expect([type.placementNew(), type.copy(), type.placementDelete()]).toEqual([null, null, null]);
    const object = type.newFn()();
    type.deleteFn()(object);
    expect(object.count).toBe(0);
  });

  scoped("has all five for std::string, and checks their preconditions", () => {
    const type = TypeMeta.string();
    expect(type.isScalarType()).toBe(false);
    expect(() => type.toScalarType()).toThrow("std::string is not a scalar type");

    const [object, memory] = [type.newFn()(), TypedMemory.allocate(type, 2)];
    object.setString(0, "long enough to need an allocation");
    expect(() => type.copy()(object, memory, 1)).toThrow(RangeError);
    expect(() => type.placementNew()(memory, 3)).toThrow(RangeError);
    type.placementNew()(memory, 2);
    type.copy()(object, memory, 1);
    type.deleteFn()(object);
    expect([memory.getString(0), memory.getString(1)]).toEqual(["long enough to need an allocation", ""]);
    expect(() => type.deleteFn()(object)).toThrow("a live object from newFn");
    type.placementDelete()(memory, 2);
    expect(() => memory.getString(0)).toThrow(RangeError);
    expect(() => type.placementNew()(TypedMemory.allocate(new TypeMeta(torch.int8), 99), 1)).toThrow(TypeError);
  });
});

describe("dispatch keys", () => {
  test("form sets, whose difference leaves the back end", () => {
    const keys = new DispatchKeySet(["CPU", "AutogradCPU"]);
    expect([keys.rawRepr(), keys.highestPriorityTypeId()]).toEqual([1n | (1n << 16n) | (1n << 36n), "AutogradCPU"]);
    expect(keys.difference("AutogradCPU").equals("CPU")).toBe(true);
    expect([keys.has("Meta"), keys.hasAny(["Python", "Dense"]), keys.union("Python").has("Python")]).toEqual([
      false,
      true,
      true,
    ]);
    expect([keys.intersection("Python").empty(), keys.symmetricDifference(keys).empty()]).toEqual([true, true]);
    expect(String(new DispatchKeySet("Python"))).toBe("DispatchKeySet(Python)");
    expect(() => new DispatchKeySet("GPU")).toThrow("not a dispatch key");
  });

  scoped("are held XOR their defaults, so zeros mean the defaults", () => {
    const local = new PODLocalDispatchKeySet();
    expect([local.included_, local.excluded_]).toEqual([0n, 0n]);
    expect([
      local.included().equals(["BackendSelect", "ADInplaceOrView"]),
      local.excluded().equals("AutocastCPU"),
    ]).toEqual([true, true]);
    local.setIncluded("BackendSelect");
    local.setExcluded(["AutocastCPU", "Python"]);
    expect([local.included_, local.excluded_]).toEqual([1n << 34n, 1n << 28n]);
    expect(local.apply(["CPU", "Python"]).equals(["CPU", "BackendSelect"])).toBe(true);
    local.included_ = local.excluded_ = 2n ** 64n - 1n;
    expect([local.included_, local.excluded_, local.included().has("BackendSelect")]).toEqual([
      2n ** 64n - 1n,
      2n ** 64n - 1n,
      false,
    ]);
    expect(() => (local.included_ = 2n ** 64n)).toThrow(RangeError);
  });

  scoped("route the runtime's own calls", () => {
    const local = PODLocalDispatchKeySet.local();
    const x = torch.c10.excludeDispatchKeys("Tracer", () => {
      expect(local.excluded().has("Tracer")).toBe(true);
      local.setIncluded(local.included().union("Meta"));
      return torch.ones([1], { requiresGrad: true });
    });
    expect([DispatchKeySet.of(x).highestPriorityTypeId(), local.included_, local.excluded_]).toEqual([
      "AutogradMeta",
      0n,
      0n,
    ]);
  });
});

describe("TensorGeometryArg", () => {
  test("has a tensor's geometry, and does not keep its storage", () => {
    using arg = torch.scope(
      () => new TensorGeometryArg(new TensorArg(torch.ones([3, 4]).slice(1, 1).t(), "weight", 2)),
    );
    const { tensor } = arg;
    expect([tensor.sizes(), tensor.strides(), tensor.storageOffset(), tensor.numel(), tensor.isContiguous()]).toEqual([
      [3, 3],
      [1, 4],
      1,
      9,
      false,
    ]);
    expect([tensor.dim(), tensor.size(-1), tensor.stride(1), arg.name, arg.pos]).toEqual([2, 3, 4, "weight", 2]);
    expect(torch.memory.stats().tensorBytes).toBe(0);
    expect(() => arg.checkDim(4)).toThrow("expected argument #2 'weight' to have 4 dimensions, but got shape [3, 3]");
  });

  scoped("can be changed, and keeps its name", () => {
    const arg = new TensorGeometryArg(new TensorGeometry([2]), "x", 1);
    Object.assign(arg, {
      tensor: new TensorGeometry([2, 5]),
      name: "a name that is too long to be stored inline",
      pos: 0,
    });
    torch.ones([8]);
    arg.checkSize([2, 5]);
    expect([String(arg), arg.tensor.strides()]).toEqual(["'a name that is too long to be stored inline'", [5, 1]]);
    expect(() => (arg.pos = -1)).toThrow(RangeError);
    expect(() => new TensorGeometry([2], [1, 1])).toThrow("differ in length");
  });
});

describe("Tuple", () => {
  scoped("is made from values, an array or TupleElements, and stores three inline", () => {
    const tuples = [
      Tuple.create(1),
      Tuple.create(1, "a"),
      Tuple.create(1, "a", null),
      Tuple.create([1, 2, 3, 4]),
      Tuple.create(new TupleElements([true])),
    ];
    expect(tuples.map((tuple) => tuple.value())).toEqual([[1], [1, "a"], [1, "a", null], [1, 2, 3, 4], [true]]);
    expect(tuples.map((tuple) => [tuple.size(), tuple.elements().isInline()])).toEqual([
      [1, true],
      [2, true],
      [3, true],
      [4, false],
      [1, true],
    ]);
  });

  scoped("can be named", () => {
    const type = TupleType.createNamed("Point", ["x", "y"]);
    const point = Tuple.createNamed([1, 2], type);
    expect([point.value().y, point.type(), Tuple.create(1).type()]).toEqual([2, type, null]);
    expect(() => point.setElements([1])).toThrow("Point has 2 fields, but got 1 elements");
  });

  scoped("is shared, and checks its indices", () => {
    const inner = Tuple.create(1, 2);
    const outer = Tuple.create(inner, 0);
    inner.unsafeSetElement(1, "two");
    expect(outer.value()).toEqual([[1, "two"], 0]);
    inner.setElements(new TupleElements([5]));
    expect([...outer.elements()]).toEqual([[5], 0]);
    for (const index of [-1, 1]) expect(() => inner.unsafeSetElement(index, 0)).toThrow(RangeError);
    expect(() => inner.elements().at(1)).toThrow(RangeError);
    expect(() => inner.unsafeSetElement(0, [outer])).toThrow("a tuple cannot contain itself");
  });

  scoped("hashes alike when equal", () => {
    const x = torch.ones([2]);
    const make = (last) => Tuple.create("a", Tuple.create(x, IValue.double(0)), last);
    expect([make(1).equals(make(1)), make(1).hash() === make(1).hash()]).toEqual([true, true]);
    expect([make(1).equals(make(2)), make(1).hash() === make(2).hash()]).toEqual([false, false]);
    expect(() => make([]).hash()).toThrow("a list cannot be hashed");
  });

  scoped("holds its own references, and is what operators return", () => {
    const result = torch.tensor([1, 2]).topk(1);
    const tuple = new IValue(result).toTuple();
    result.dispose();
    expect([tuple.typeName(), tuple.value().values.item()]).toEqual(["tuple", 2]);
  });

  scoped("can be nested very deep and still be freed", () => {
    let tuple = Tuple.create(0);
    for (let i = 0; i < 100_000; i++) {
      using inner = tuple;
      tuple = Tuple.create(inner);
    }
    expect(() => tuple.hash()).toThrow("nested more than 128 deep");
  });
});

scoped("an IValue holds any value", () => {
  const values = [
    null,
    true,
    3,
    2n ** 60n,
    0.5,
    "é\0",
    Uint8Array.of(1),
    [1, [2]],
    { a: 1 },
    new Map([[1, 2]]),
    JSON.parse('{"__proto__":1}'),
  ];
  expect(values.map((value) => new IValue(value).value())).toEqual(values);
  expect([new IValue(2).typeName(), IValue.double(2).typeName()]).toEqual(["int", "float"]);
});

describe("NativeArray", () => {
  scoped("has default elements, which at and subarray share", () => {
    const types = new NativeArray(TypeMeta, 4);
    types.subarray(1, -1).at(-1).assign(torch.float64);
    expect([types.length, types.subarray(1, -1).length, [...types].map((type) => type.itemsize())]).toEqual([
      4,
      2,
      [0, 0, 8, 0],
    ]);
    expect(new NativeArray(PODLocalDispatchKeySet, 2).at(1).included_).toBe(0n);
    expect(() => types.at(4)).toThrow(RangeError);
    expect(() => new NativeArray(Tuple, 1)).toThrow(TypeError);
  });

  test("lives until the last handle into it is gone", () => {
    const deleter = jest.fn();
    const element = torch.scope(() => new NativeArray(UniqueVoidPtr, 3).at(2).reset(8, 16, deleter));
    expect([element.getContext(), deleter.mock.calls]).toEqual([16, []]);
    element.dispose();
    expect(deleter.mock.calls).toEqual([[16]]);
  });
});
