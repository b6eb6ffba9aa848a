// A worker of a user's own, for the tests of `connect`.
import { expose } from "../../dist/worker.js";

const log = [];

expose({
  log: () => log.splice(0),
  note: (text) => void log.push(text),
  spin(milliseconds) {
    for (const end = performance.now() + milliseconds; performance.now() < end;);
  },
  async *count(limit) {
    try {
      for (let i = 0; i < limit; i++) yield log.push(`made ${i}`) - 1;
      if (limit === 1) throw new RangeError("too few");
    } finally {
      log.push("ended");
    }
  },
  wait: (_, { signal, onProgress }) =>
    new Promise((resolve) => {
      signal.addEventListener("abort", () => resolve(log.push("aborted")));
      onProgress({ loaded: 1, total: 2 });
    }),
  crash: () =>
    new Promise(() =>
      setTimeout(() => {
        throw new Error("out of order");
      }),
    ),
  exit: () => process.exit(3),
});
