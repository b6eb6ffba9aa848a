import { byId, element, offerDownload, onFiles } from "../shared/dom.ts";
import { formatShare, formatTime } from "../shared/format.ts";
import { startsAndStops, Status } from "../shared/status.ts";
import { bars } from "../shared/views.ts";
import { startWorker } from "../shared/worker.ts";
import { paint, pixelsOf } from "./pictures.ts";
import type { methods } from "./worker.ts";

const worker = startWorker<typeof methods>();
const status = new Status("status");
const teachStatus = new Status("teach-status");
const canvas = byId("photo", HTMLCanvasElement);

const started = worker.call("start", undefined, { onProgress: status.onProgress });
const lessons: { field: HTMLInputElement; photos: ImageData[] }[] = [];
let shown: ImageData | undefined;

async function showScores(photo: ImageData): Promise<void> {
  const { known, own, milliseconds } = await worker.call("classify", photo);
  byId("time", HTMLElement).textContent = `ResNet-18 in ${formatTime(milliseconds)}`;
  byId("scores", HTMLElement).replaceChildren(bars(known, formatShare, 1));
  if (own) byId("own-scores", HTMLElement).replaceChildren(bars(own, formatShare, 1));
}

async function classify(photo: Blob): Promise<void> {
  await paint(canvas, photo);
  canvas.hidden = false;
  await showScores((shown = await pixelsOf(photo)));
}

async function classifySample(name: string): Promise<void> {
  await started;
  await classify(await (await fetch(`../models/photo/${name}`)).blob());
}

function addLesson(): HTMLInputElement {
  const number = String(lessons.length + 1);
  const field = element("input", { value: `Class ${number}`, ariaLabel: `The name of class ${number}` });
  const chooser = element("input", {
    type: "file",
    accept: "image/*",
    multiple: true,
    ariaLabel: `Add photos to class ${number}`,
  });
  const label = element("label", { className: "button" }, "Add photos", chooser);
  const row = element("div", { className: "row" }, label);
  const photos: ImageData[] = [];
  onFiles(label, (files) => {
    void teachStatus.during("Reading the photos…", async () => {
      for (const file of files) {
        const thumbnail = element("canvas", { className: "thumbnail", width: 96, height: 96, title: file.name });
        await paint(thumbnail, file);
        photos.push(await pixelsOf(file));
        row.append(thumbnail);
      }
    });
  });
  lessons.push({ field, photos });
  byId("classes", HTMLElement).append(element("div", { className: "stack group" }, field, row));
  return field;
}

async function teach(signal: AbortSignal): Promise<void> {
  const filled = lessons
    .filter(({ photos }) => photos.length > 0)
    .map(({ field, photos }) => ({ name: field.value, photos }));
  if (filled.length < 2) throw new Error("add photos to at least two classes first");
  await started;
  for await (const share of worker.stream("teach", filled, { signal })) teachStatus.advance(share);
  offerDownload(byId("download", HTMLAnchorElement), await worker.call("checkpoint", undefined));
  if (shown) await showScores(shown);
}

onFiles(byId("drop", HTMLLabelElement), ([photo]) => {
  if (photo) void status.during("Classifying…", () => started.then(() => classify(photo)));
});
for (const button of document.querySelectorAll<HTMLElement>("[data-sample]"))
  button.addEventListener(
    "click",
    () => void status.during("Classifying…", () => classifySample(button.dataset["sample"] ?? "")),
  );
byId("add", HTMLButtonElement).addEventListener("click", () => {
  addLesson().select();
});
startsAndStops(byId("teach", HTMLButtonElement), (signal) => teachStatus.during("Learning…", () => teach(signal)));
addLesson();
addLesson();
void status.during("Loading the model…", () => classifySample("pagoda.jpg"));
