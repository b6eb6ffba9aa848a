import { nextTask } from "./next-task.ts";

/** How long a loop may hold the thread before timers and events, an abort among them, get a turn. */
const TURN_MILLISECONDS = 20;

/** Gives a function for a long loop to await between its steps. It throws once `signal` is aborted. */
export function sharingTheThread(signal: AbortSignal | undefined): () => Promise<void> | undefined {
  let turnStart = performance.now();
  return () => {
    signal?.throwIfAborted();
    if (performance.now() - turnStart < TURN_MILLISECONDS) return undefined;
    return nextTask().then(() => {
      turnStart = performance.now();
      signal?.throwIfAborted();
    });
  };
}
