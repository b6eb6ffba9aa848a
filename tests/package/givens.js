// The names that the docs' examples take for granted. Their files come from tests/oracle/doc_examples.py.
import { writeFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import * as torch from "torch-wasm";

await torch.init();

const x = torch.rand([1, 3, 224, 224]);

/** What a page needs beyond, or in place of, the common ones. */
const BY_PAGE = {
  "memory.md": () => ({
    input: x.tolist(),
    runTheSuspect: () => x.relu(),
    decodeImageInto: (floats) => floats.fill(1),
  }),
  "linear-algebra.md": () => ({
    matrices: torch.rand([2, 4, 3]),
    queries: torch.rand([1, 2, 5, 8]),
    keys: torch.rand([1, 2, 5, 8]),
    samples: torch.rand([1600]),
    window: torch.hannWindow(400),
  }),
  "training.md": () => ({
    x: torch.rand([2, 1, 8, 8]),
    images: torch.rand([64, 1, 8, 8]),
    labels: torch.randint(10, [64]),
  }),
};

Object.assign(globalThis, {
  torch,
  x,
  pixels: x.toTypedArray(),
  model: await torch.export.load("model.pt2"),
  source: "model.pt2",
  signal: new AbortController().signal,
  Worker,
  writeFileSync,
  ...BY_PAGE[process.argv[2]]?.(),
});
