import * as torch from "torch-wasm";

/** The median time of a call, in milliseconds. Calls are timed in batches, since a page's clock may be coarse. */
export function timeCalls(run: () => unknown, budgetMilliseconds: number): number {
  const BATCH_MILLISECONDS = 10;
  const timeBatch = (): number => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < BATCH_MILLISECONDS || calls === 0; calls++) torch.scope(() => void run());
    return (performance.now() - start) / calls;
  };
  const times: number[] = [];
  for (const end = performance.now() + budgetMilliseconds; times.length < 2 || performance.now() < end;)
    times.push(timeBatch());
  // The engine is still compiling hot code during the first half.
  const settled = times.slice(times.length >> 1).sort((a, b) => a - b);
  return settled[settled.length >> 1] ?? NaN;
}
