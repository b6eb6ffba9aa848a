import { byId, onFiles } from "../shared/dom.ts";
import { formatTime } from "../shared/format.ts";
import { Status } from "../shared/status.ts";
import { figures } from "../shared/views.ts";
import { startWorker } from "../shared/worker.ts";
import type { methods } from "./worker.ts";

const SAMPLE_RATE = 16000;

const status = new Status("status");
const result = byId("result", HTMLElement);
const player = byId("player", HTMLAudioElement);
const text = byId("text", HTMLElement);
const speed = byId("speed", HTMLElement);
const worker = startWorker<typeof methods>();

/** Aborted when another recording is chosen. */
let visit = new AbortController();

/** In one channel, at the rate that Whisper expects. */
async function samplesOf(recording: Blob): Promise<Float32Array> {
  const context = new OfflineAudioContext(1, 1, SAMPLE_RATE);
  const audio = await context.decodeAudioData(await recording.arrayBuffer());
  const channels = Array.from({ length: audio.numberOfChannels }, (_, i) => audio.getChannelData(i));
  return audio
    .getChannelData(0)
    .map((_, i) => channels.reduce((sum, each) => sum + (each[i] ?? 0), 0) / channels.length);
}

async function transcribe(recording: Blob, signal: AbortSignal): Promise<void> {
  const samples = await samplesOf(recording);
  await worker.call("load", undefined, { signal, onProgress: status.onProgress });
  URL.revokeObjectURL(player.src);
  player.src = URL.createObjectURL(recording);
  const began = performance.now();
  for await (const transcript of worker.stream("transcribe", samples, { signal })) {
    text.textContent = transcript.trim();
    const [length, taken] = [(1000 * samples.length) / SAMPLE_RATE, performance.now() - began];
    speed.replaceChildren(figures({ Recording: formatTime(length), "Time taken": formatTime(taken) }));
    result.hidden = false;
  }
}

function start(getRecording: () => Promise<Blob>): void {
  visit.abort();
  const { signal } = (visit = new AbortController());
  result.hidden = true;
  void status.during("Transcribing…", async () => transcribe(await getRecording(), signal));
}

onFiles(byId("drop", HTMLLabelElement), ([file]) => {
  if (file) start(() => Promise.resolve(file));
});
byId("sample", HTMLButtonElement).addEventListener("click", () => {
  start(async () => (await fetch("../models/speech.wav")).blob());
});
