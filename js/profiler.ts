// `torch.profiler`
import { formatBytes } from "./memory.ts";
import { callAround } from "./runtime/calls.ts";
import type { Synchronous } from "./runtime/scope.ts";
import { formatTable } from "./table.ts";

/** One operator call. The operators that it calls itself count toward it. */
export interface ProfileEvent {
  readonly name: string;
  readonly inputShapes: readonly (readonly number[])[];
  readonly startMicroseconds: number;
  readonly microseconds: number;
  /** Tensor memory that it allocated, temporaries included. */
  readonly allocatedBytes: number;
  /** All live tensor memory when it returned. */
  readonly liveBytes: number;
}

export interface TableOptions {
  /** Gives calls with different input shapes a row each. */
  groupByInputShape?: boolean | undefined;
  rowLimit?: number | undefined;
}

export class Profile<T> {
  /** What the profiled function returned. */
  readonly result: T;
  readonly events: readonly ProfileEvent[];

  /** @internal */
  constructor(result: T, events: readonly ProfileEvent[]) {
    this.result = result;
    this.events = events;
  }

  /** The operators by total time, slowest first. */
  table({ groupByInputShape = false, rowLimit = Infinity }: TableOptions = {}): string {
    const groups = new Map<string, { labels: string[]; calls: number; microseconds: number; bytes: number }>();
    for (const { name, inputShapes, microseconds, allocatedBytes } of this.events) {
      const labels = groupByInputShape ? [name, inputShapes.map((shape) => `[${shape.join(", ")}]`).join(" ")] : [name];
      const group = groups.get(labels.join()) ?? { labels, calls: 0, microseconds: 0, bytes: 0 };
      groups.set(labels.join(), {
        labels,
        calls: group.calls + 1,
        microseconds: group.microseconds + microseconds,
        bytes: group.bytes + allocatedBytes,
      });
    }
    const total = this.events.reduce((sum, { microseconds }) => sum + microseconds, 0);
    const rows = [...groups.values()]
      .sort((a, b) => b.microseconds - a.microseconds)
      .slice(0, rowLimit)
      .map(({ labels, calls, microseconds, bytes }) => [
        ...labels,
        String(calls),
        (microseconds / 1000).toFixed(3),
        `${((100 * microseconds) / (total || 1)).toFixed(1)}%`,
        formatBytes(bytes),
      ]);
    const labelHeads = groupByInputShape ? ["Operator", "Input shapes"] : ["Operator"];
    return formatTable([[...labelHeads, "Calls", "Total ms", "Share", "Allocated"], ...rows], labelHeads.length);
  }

  /** JSON in the Trace Event Format, which Perfetto and Chrome's Performance panel open. */
  chromeTrace(): string {
    const traceEvents = this.events.flatMap(
      ({ name, inputShapes, startMicroseconds: ts, microseconds: dur, allocatedBytes, liveBytes }) => [
        { name, cat: "cpu_op", ph: "X", ts, dur, pid: 1, tid: 1, args: { inputShapes, allocatedBytes } },
        { name: "Tensor memory", ph: "C", ts: ts + dur, pid: 1, tid: 1, args: { liveBytes } },
      ],
    );
    return JSON.stringify({ traceEvents, displayTimeUnit: "ms" });
  }
}

/** Runs `body`, and records each operator that it calls, directly or through a loaded program. */
export function profile<T>(body: () => Synchronous<T>): Profile<T> {
  const [result, events] = callAround("profile", "Profiler.run", [], body);
  return new Profile(result, events as ProfileEvent[]);
}
