import { spawnSync } from "node:child_process";
import { casesOf } from "../support/cases.js";

/** Threads are chosen once, when a runtime starts, so each case gets a process. */
function inNewProcess(body) {
  const script = `import * as torch from "torch-wasm"; console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const { stdout, stderr, status } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], {
    encoding: "utf8",
    timeout: 120_000,
  });
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  return JSON.parse(stdout);
}

test("one thread loads the binary without shared memory, and says why", () => {
  const { threads, reasons, isShared } = inNewProcess(`await torch.init({ threads: 1 });
    return { ...torch.runtime(), isShared: torch.zeros([1]).withData((data) => data.buffer instanceof SharedArrayBuffer) };`);
  expect([threads, reasons[0], isShared]).toEqual([1, "one thread was asked for", false]);
});

test("without shared memory it runs on one thread, and says why", () => {
  const { threads, reasons, sum } = inNewProcess(`const { Memory } = WebAssembly;
    WebAssembly.Memory = function (limits) { if (limits.shared) throw new RangeError("no room"); return new Memory(limits); };
    await torch.init({ threads: 2 });
    return { ...torch.runtime(), sum: torch.ones([1e6]).sum().item() };`);
  expect([threads, reasons[0], sum]).toEqual([1, "shared memory cannot be had: no room", 1e6]);
});

test("a later init can lower the count", () => {
  expect(
    inNewProcess("await torch.init({ threads: 3 }); await torch.init({ threads: 2 }); return torch.runtime().threads;"),
  ).toBe(2);
});

test.each([1, 3, 5])("programs match PyTorch on %i threads, which then let the process end", (threads) => {
  const { folder, names } = casesOf("program_cases");
  const differences = inNewProcess(`await torch.init({ threads: ${threads} });
    const { readFileSync } = await import("node:fs");
    const { findProgramDifferences } = await import("./tests/support/programs.js");
    const found = [];
    for (const name of ${JSON.stringify(names.map((name) => `${folder}/${name}`))}) {
      found.push(...await findProgramDifferences(name + ".pt2", JSON.parse(readFileSync(name + ".json")).calls));
    }
    return found;`);
  expect(differences).toEqual([]);
});

test("products give the same bits on any number of threads, also while the heap grows", () => {
  const checksums = (threads) =>
    inNewProcess(`await torch.init({ threads: ${threads} });
    await new Promise((resolve) => setTimeout(resolve, 200));
    const wave = (...shape) => torch.arange(shape.reduce((a, b) => a * b)).sin().view(shape);
    const { createHash } = await import("node:crypto");
    return [50, 301, 700].flatMap((n) => [wave(n, 203).mm(wave(203, 999)), wave(3, n, 64).bmm(wave(3, 64, n)), wave(n, 9999).exp(),
      wave(n, 999).t().contiguous(), wave(n, 999, 3).mul(wave(3)), wave(5, n, 999).softmax(0), wave(n, 999).mv(wave(999)),
      ...[wave(1, 64, 9, n), wave(1, 64, 9, n).sub(0.9).relu()].map((image) => torch.conv2d(image, wave(136, 64, 3, 3)))])
      .map((result) => createHash("sha1").update(result.toTypedArray()).digest("hex"));`);
  expect(checksums(4)).toEqual(checksums(1));
});
