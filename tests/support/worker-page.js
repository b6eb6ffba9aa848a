import { connect } from "../../dist/worker.js";

/** The messages with which two pending calls are rejected. */
export async function crash(script) {
  const remote = connect(new Worker(script, { type: "module" }));
  const outcomes = await Promise.allSettled([remote.call("wait"), remote.call("crash")]);
  return outcomes.map(({ reason }) => reason?.message);
}
