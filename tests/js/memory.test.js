import { jest } from "@jest/globals";
import * as torch from "torch-wasm";
import { scoped } from "../support/scoped.js";

const MIB = 2 ** 20;

scoped("stats count a storage once, however many views it has", () => {
  torch.memory.resetPeak();
  const x = torch.empty([100]);
  x.view([10, 10]);
  torch.empty([50]).dispose();
  expect(torch.memory.stats()).toMatchObject({
    liveHandles: 2,
    tensorBytes: 400,
    tensorAllocations: 1,
    peakTensorBytes: 600,
    limitBytes: Infinity,
  });
  expect([1023, 1536, 3 * 2 ** 30].map(torch.memory.formatBytes)).toEqual(["1023 bytes", "1.5 KiB", "3.0 GiB"]);
});

scoped("past the limit, the error gives the size, what is live and advice, and the runtime carries on", () => {
  const x = torch.ones([MIB / 4]);
  torch.memory.setLimit(1.5 * MIB);
  try {
    expect(() => x.add(x)).toThrow(torch.OutOfMemoryError);
    expect(() => x.add(x)).toThrow(
      /add: cannot allocate 1.0 MiB within the limit of 1.5 MiB. 1.0 MiB of tensors and 1 handles are live.*torch.scope/,
    );
    expect(x.sum().item()).toBe(MIB / 4);
  } finally {
    torch.memory.setLimit(Infinity);
  }
});

scoped("sizes cannot wrap around", () => {
  expect(() => torch.empty([2 ** 30])).toThrow(/cannot allocate 4.0 GiB/);
  expect(() => torch.empty([2 ** 16, 2 ** 16 + 1])).toThrow(torch.OutOfMemoryError);
  expect(() => torch.empty([2 ** 32, 2 ** 32])).toThrow("overflows 64 bits");
  expect(() =>
    torch
      .ones([1])
      .expand([2 ** 32 + 1])
      .contiguous(),
  ).toThrow(torch.OutOfMemoryError);
  expect(() => torch.ones([4]).asStrided([2], [2 ** 32])).toThrow("its storage has 16");
  expect(() => torch.ones([4]).asStrided([1], [1], 2 ** 30)).toThrow("its storage has 16");
});

describe("Storage", () => {
  scoped("reads, writes, fills and copies", () => {
    const x = torch.zeros([4], { dtype: torch.uint8 });
    const storage = x.untypedStorage().fill(7).write(Uint8Array.of(1, 2), 1);
    expect(x.tolist()).toEqual([7, 1, 2, 7]);
    expect(torch.Storage.allocate(3).write(storage.subarray(2), 1).read()).toEqual(Uint8Array.of(0, 2, 7));
    expect(storage.zero().asTensor(torch.float32).tolist()).toEqual([0]);
    expect(() => storage.write(new Uint8Array(5))).toThrow(RangeError);
    expect(() => storage.subarray(3, 9)).toThrow(RangeError);
  });

  scoped("stays right when the heap grows", () => {
    const storage = torch.Storage.allocate(2).fill(5);
    const { heapBytes } = torch.memory.stats();
    torch.empty([heapBytes], { dtype: torch.uint8 });
    expect(torch.memory.stats().heapBytes).toBeGreaterThan(heapBytes);
    expect(storage.read()).toEqual(Uint8Array.of(5, 5));
  });

  scoped("lends its memory, which can neither move nor be freed meanwhile", () => {
    const x = torch.zeros([2, 2]);
    x.withData((data) => data.set([1, 2, 3, 4]));
    expect(x.tolist()).toEqual([
      [1, 2],
      [3, 4],
    ]);
    expect(x.untypedStorage().withBytes((bytes) => bytes.length)).toBe(16);
    expect(() => x.withData(() => x.add(1))).toThrow("while a view of its memory is lent");
    expect(() => x.t().withData(() => 0)).toThrow("contiguous");
    expect(x.withData(() => (x.dispose(), x.disposed))).toBe(false);
    expect(x.disposed).toBe(true);
  });
});

describe("fromBlob", () => {
  test("calls its deleter once, when the last view is gone", () => {
    const address = torch.memory.allocate(24);
    const deleter = jest.fn(torch.memory.free);
    const x = torch.fromBlob(address, [2, 3], { deleter }).fill_(4);
    const column = x.select(1, 0);
    x.dispose();
    expect(torch.scope(() => torch.fromBlob(address + 8, [2], { strides: [2] }).tolist())).toEqual([4, 4]);
    expect(deleter).not.toHaveBeenCalled();
    column.dispose();
    expect(deleter.mock.calls).toEqual([[address]]);
  });

  scoped("refuses memory that is not there, and survives an early free", () => {
    const address = torch.memory.allocate(8);
    const deleter = jest.fn();
    expect(() => torch.fromBlob(address, [3], { deleter })).toThrow(RangeError);
    expect(() => torch.fromBlob(address + 1, [1], { deleter })).toThrow("multiple of 4");
    expect(() => torch.fromBlob(16, [1])).toThrow("not an address from torch.memory.allocate");
    const x = torch.fromBlob(address, [2]).fill_(3);
    torch.memory.free(address);
    torch.zeros([2]);
    expect(x.tolist()).toEqual([3, 3]);
    expect(() => torch.memory.free(address)).toThrow(RangeError);
    expect(deleter).not.toHaveBeenCalled();
  });
});

scoped("addresses above 2 GB work, up to a full heap", () => {
  const ballast = [];
  const fill = (bytes) => {
    for (;;) ballast.push(torch.empty([bytes], { dtype: torch.uint8 }));
  };
  expect(() => fill(256 * MIB)).toThrow(/cannot allocate 256.0 MiB. 3\.\d GiB of tensors/);

  const x = torch.tensor(new Float32Array(2048 * 2048).fill(0.5), { shape: [2048, 2048] });
  expect(x.untypedStorage().dataPtr()).toBeGreaterThan(2 ** 31);
  expect(x.slice(0, 0, 8).mm(x.t()).add(x.select(0, 0)).mean().item()).toBe(512.5);
  expect(x.toTypedArray().at(-1)).toBe(0.5);
  expect(x.withData((data) => data[0])).toBe(0.5);
  // An argument this long moves the buffer that carries arguments up there too.
  expect(new torch.c10.IValue("x".repeat(32 * MIB)).value()).toHaveLength(32 * MIB);
  expect(x.topk(1).values.shape).toEqual([2048, 1]);

  for (const bytes of [MIB, 1024, 0]) expect(() => fill(bytes)).toThrow(torch.OutOfMemoryError);
  torch.dispose(ballast);
  expect(x.sum().item()).toBe(2 * MIB);
});
