// It runs in Node and in a page.

/** Awaiting costs about as much as a small operator, so it is done only for a side that needs it. */
async function millisecondsPerCall(run, calls) {
  const start = performance.now();
  for (let i = 0; i < calls; i++) {
    const result = run();
    if (result instanceof Promise) await result;
  }
  return (performance.now() - start) / calls;
}

/**
 * Times functions in turns, so that a machine's moods touch all alike. Gives each one's samples, in milliseconds.
 * A quick function is called many times for each sample. `pause` lets the last side's threads go to sleep.
 */
export async function takeTurns(sides, { turns = 6, samplesPerTurn = 3, sampleTime = 10, pause = 30 } = {}) {
  const WARM_UP_TURNS = 2;
  const calls = sides.map(() => 1);
  const samples = sides.map(() => []);
  for (let turn = -WARM_UP_TURNS; turn < turns; turn++) {
    for (const [side, run] of sides.entries()) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      for (let i = 0; i < samplesPerTurn; i++) {
        const time = await millisecondsPerCall(run, calls[side]);
        if (turn >= 0) samples[side].push(time);
        else calls[side] = Math.min(Math.ceil(sampleTime / time), 30 * calls[side]);
      }
    }
  }
  return samples;
}
