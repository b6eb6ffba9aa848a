import { byId, element, onFiles } from "../shared/dom.ts";
import { formatCount, formatShare, formatTime } from "../shared/format.ts";
import { startsAndStops, Status } from "../shared/status.ts";
import { bars, figures, table } from "../shared/views.ts";
import { startWorker } from "../shared/worker.ts";
import type { Description, Section } from "./describe.ts";
import { graphView } from "./graph-view.ts";
import type { methods } from "./worker.ts";

const MOST_BARS = 10;

const status = new Status("status");
const runStatus = new Status("run-status");
const overview = byId("overview", HTMLElement);
const program = byId("program", HTMLElement);
const inputs = byId("inputs", HTMLElement);
const profile = byId("profile", HTMLElement);
const graph = byId("graph", HTMLElement);
const contents = byId("contents", HTMLElement);

let shownFile: File | undefined;
/** Aborted when another file is opened. */
let visit = new AbortController();

function sectionView({ title, heads, rows }: Section): HTMLElement {
  const summary = element("summary", {}, title, element("span", { className: "note" }, formatCount(rows.length)));
  return element("details", { className: "panel", open: true }, summary, table(heads, rows));
}

function show(file: File, description: Description): void {
  shownFile = file;
  overview.replaceChildren(element("h2", {}, file.name), figures(description.facts));
  overview.hidden = false;
  contents.replaceChildren(...description.sections.filter(({ rows }) => rows.length > 0).map(sectionView));
  program.hidden = !description.inputs;
  const fields = description.inputs?.map(({ name, text }) => {
    const input = element("input", {
      name,
      defaultValue: text,
      placeholder: "float32[1, 3, 224, 224]",
      spellcheck: false,
    });
    return element("label", { className: "field" }, name, input);
  });
  inputs.replaceChildren(...(fields ?? []));
}

// Each task has a worker of its own. Ending it frees the file's memory, and stops even a program that never returns.
function open(getFiles: () => Promise<File[]>): void {
  visit.abort();
  const { signal } = (visit = new AbortController());
  overview.hidden = program.hidden = profile.hidden = true;
  contents.replaceChildren();
  runStatus.clear();
  void status.during("Reading…", async () => {
    using worker = startWorker<typeof methods>();
    const { file, steps, ...description } = await worker.call("open", await getFiles(), {
      signal,
      onProgress: status.onProgress,
    });
    show(file, description);
    graph.replaceChildren(...graphView(steps));
    graph.hidden = steps.length === 0;
  });
}

async function run(signal: AbortSignal): Promise<void> {
  if (!shownFile) return;
  profile.hidden = true;
  const fields = [...inputs.querySelectorAll("input")];
  const request = {
    file: shownFile,
    texts: new Map(fields.map(({ name, value }) => [name, value])),
    isEdited: fields.some(({ value, defaultValue }) => value !== defaultValue),
  };
  using worker = startWorker<typeof methods>();
  const result = await worker.call("run", request, { signal, onProgress: runStatus.onProgress });
  profile.replaceChildren(
    figures({
      "One run": formatTime(result.milliseconds),
      Loading: formatTime(result.loadMilliseconds),
      Threads: String(result.threads),
    }),
    element("h2", {}, "Where the time goes"),
    bars(result.shares.slice(0, MOST_BARS), formatShare),
    element("pre", { className: "scroller", tabIndex: 0 }, result.outputs),
  );
  profile.hidden = false;
}

async function fetchSample(): Promise<File[]> {
  const response = await fetch("../models/digits.pt2");
  if (!response.ok) throw new Error(`the sample cannot be fetched: HTTP status ${String(response.status)}`);
  return [new File([await response.blob()], "digits.pt2")];
}

onFiles(byId("drop", HTMLLabelElement), (files) => {
  open(() => Promise.resolve(files));
});
byId("sample", HTMLButtonElement).addEventListener("click", () => {
  open(fetchSample);
});
startsAndStops(byId("run", HTMLButtonElement), (signal) =>
  runStatus.during("Running…", () => run(AbortSignal.any([signal, visit.signal]))),
);
