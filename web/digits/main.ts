import { byId, offerDownload } from "../shared/dom.ts";
import { formatShare, formatTime } from "../shared/format.ts";
import { startsAndStops, Status } from "../shared/status.ts";
import { bars, curve, figures } from "../shared/views.ts";
import { startWorker } from "../shared/worker.ts";
import { Pad } from "./pad.ts";
import type { methods, ModelName } from "./worker.ts";

const worker = startWorker<typeof methods>();
const status = new Status("status");
const trainStatus = new Status("train-status");
const choice = byId("model", HTMLSelectElement);
const training = byId("training", HTMLElement);

const started = worker.call("start", undefined, { onProgress: status.onProgress });
let shownInk: Float32Array | undefined;
let classifying = new AbortController();

function showScores(scores?: readonly number[]): void {
  const best = scores?.indexOf(Math.max(...scores));
  byId("answer", HTMLElement).textContent = best === undefined ? "Scores" : `It reads ${String(best)}`;
  const items = Array.from({ length: 10 }, (_, digit) => ({ label: String(digit), value: scores?.[digit] ?? 0 }));
  byId("scores", HTMLElement).replaceChildren(bars(items, formatShare, 1));
}

/** Only the latest drawing matters, so the call for the one before is cancelled. */
function classify(ink: Float32Array | undefined): void {
  shownInk = ink;
  classifying.abort();
  const { signal } = (classifying = new AbortController());
  started
    .then(() => ink && worker.call("classify", { ink, name: choice.value as ModelName }, { signal }))
    .then(showScores, (error: unknown) => {
      status.fail(error);
    });
}

async function train(signal: AbortSignal): Promise<void> {
  await started;
  const start = performance.now();
  for await (const { epoch, epochs, steps, losses, accuracy } of worker.stream("train", undefined, { signal })) {
    const facts = {
      Epoch: `${String(epoch)} of ${String(epochs)}`,
      Loss: losses.at(-1)?.toFixed(3) ?? "",
      "Test accuracy": formatShare(accuracy),
      Time: formatTime(performance.now() - start),
    };
    training.replaceChildren(figures(facts), curve("Loss", losses, steps));
    training.hidden = false;
    trainStatus.advance(losses.length / steps);
  }
  offerDownload(byId("download", HTMLAnchorElement), await worker.call("checkpoint", undefined));
  byId("python", HTMLElement).hidden = byId("trained", HTMLOptionElement).disabled = false;
  choice.value = "trained";
  classify(shownInk);
}

const pad = new Pad(byId("pad", HTMLCanvasElement), classify);

function show(ink?: Float32Array): void {
  pad.show(ink);
  classify(ink);
}

byId("clear", HTMLButtonElement).addEventListener("click", () => {
  show();
});
byId("example", HTMLButtonElement).addEventListener("click", () => {
  started
    .then(() => worker.call("example", undefined))
    .then(show, (error: unknown) => {
      status.fail(error);
    });
});
choice.addEventListener("change", () => {
  classify(shownInk);
});
startsAndStops(byId("train", HTMLButtonElement), (signal) => trainStatus.during("Training…", () => train(signal)));
showScores();
void status.during("Loading the model…", () => started);
