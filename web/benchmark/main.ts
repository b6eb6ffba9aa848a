import { byId, element } from "../shared/dom.ts";
import { formatTime } from "../shared/format.ts";
import { startsAndStops, Status } from "../shared/status.ts";
import { type Bar, bars, figures, table } from "../shared/views.ts";
import { startWorker } from "../shared/worker.ts";
import type { methods } from "./worker.ts";

const status = new Status("status");
const machine = byId("machine", HTMLElement);
const reasons = byId("reasons", HTMLElement);
const results = byId("results", HTMLElement);
const times = byId("times", HTMLElement);

const threadsText = (count: number): string => (count === 1 ? "1 thread" : `${String(count)} threads`);

function showSpeeds(speeds: ReadonlyMap<number, readonly Bar[]>): void {
  const fastest = Math.max(...[...speeds.values()].flat().map(({ value }) => value));
  const panels = [...speeds].map(([threads, items]) =>
    element(
      "section",
      { className: "panel" },
      element("h2", {}, `float32 GFLOP/s on ${threadsText(threads)}`),
      bars(items, (value) => value.toFixed(1), fastest),
    ),
  );
  results.replaceChildren(...panels);
}

async function run(signal: AbortSignal): Promise<void> {
  // A runtime can give up threads and not regain them, so each run has a new worker.
  using worker = startWorker<typeof methods>();
  const runtime = await worker.call("start", undefined, { signal });
  machine.replaceChildren(
    figures({
      SIMD: runtime.simd,
      Threads: String(runtime.threads),
      Processors: String(navigator.hardwareConcurrency),
    }),
  );
  machine.hidden = false;
  reasons.textContent = `It could be faster, but ${runtime.reasons.join(", and ")}.`;
  reasons.hidden = runtime.reasons.length === 0;

  const counts = [...new Set([runtime.threads, 1])];
  const speeds = new Map(counts.map((threads) => [threads, [] as Bar[]]));
  const rows = new Map<string, string[]>();
  let done = 0;
  for (const [threads, items] of speeds) {
    for await (const { name, shapes, milliseconds, gigaflops } of worker.stream("measure", threads, { signal })) {
      items.push({ label: name, value: gigaflops });
      const row = rows.get(name) ?? [name, shapes.map((sizes) => sizes.join("×")).join(" and ")];
      rows.set(name, [...row, formatTime(milliseconds)]);
      showSpeeds(speeds);
      times.replaceChildren(
        element("h2", {}, "Median time of one call"),
        table(["Workload", "Operands", ...counts.map(threadsText)], [...rows.values()]),
      );
      times.hidden = false;
      status.advance(++done / (counts.length * runtime.workloads));
    }
  }
}

startsAndStops(byId("run", HTMLButtonElement), (signal) => status.during("Measuring…", () => run(signal)));
