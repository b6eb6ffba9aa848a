import * as torch from "../index.ts";
import { readInputs } from "./inputs.ts";
import { type Command, toJson, UsageError } from "./usage.ts";

/** The engine compiles hot code again in the background, which early runs would otherwise measure. */
const WARM_UP_MILLISECONDS = 500;
const DEFAULT_MILLISECONDS = 2000;
const FEWEST_RUNS = 5;

export const bench: Command = {
  summary: "Time a program.",
  options: ["input", "runs", "profile", "json", "threads"],
  async perform(file, flags, loading) {
    const wantedRuns = flags.runs === undefined ? undefined : Number(flags.runs);
    if (wantedRuns !== undefined && !(Number.isInteger(wantedRuns) && wantedRuns > 0))
      throw new UsageError("--runs takes a whole number above 0");
    const loadStart = performance.now();
    using model = await torch.loadProgram<unknown>(file, loading);
    const loadMilliseconds = performance.now() - loadStart;
    const inputs = await readInputs(model, file, flags.input);

    const timeOnce = (): number => {
      const start = performance.now();
      torch.scope(() => void model.forward(...inputs));
      return performance.now() - start;
    };
    const timeWhile = (goesOn: (runs: number, elapsed: number) => boolean): number[] => {
      const times: number[] = [];
      for (const start = performance.now(); goesOn(times.length, performance.now() - start);) times.push(timeOnce());
      return times.sort((a, b) => a - b);
    };
    timeWhile((runs, elapsed) => runs < 2 || elapsed < WARM_UP_MILLISECONDS);
    const times = timeWhile((runs, elapsed) =>
      wantedRuns === undefined ? runs < FEWEST_RUNS || elapsed < DEFAULT_MILLISECONDS : runs < wantedRuns,
    );
    const [fastest = 0, median = 0, slowest = 0] = [0, 0.5, 1].map(
      (share) => times[Math.round(share * (times.length - 1))],
    );
    const { simd, threads } = torch.runtime();
    const profile = flags.profile ? torch.profiler.profile(timeOnce) : undefined;

    if (flags.json)
      return toJson({
        simd,
        threads,
        loadMilliseconds,
        runs: times.length,
        milliseconds: { fastest, median, slowest },
        events: profile?.events,
      });
    const shown = (milliseconds: number): string => `${milliseconds.toFixed(milliseconds < 1 ? 4 : 1)} ms`;
    return [
      `median ${shown(median)} over ${String(times.length)} runs ` +
        `(fastest ${shown(fastest)}, slowest ${shown(slowest)})`,
      `loaded in ${shown(loadMilliseconds)}; ${simd} SIMD, ${String(threads)} ${threads === 1 ? "thread" : "threads"}`,
      ...(profile ? ["", profile.table({ groupByInputShape: true, rowLimit: 40 })] : []),
    ].join("\n");
  },
};
