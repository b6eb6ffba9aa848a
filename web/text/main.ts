import { byId } from "../shared/dom.ts";
import { formatCount } from "../shared/format.ts";
import { startsAndStops, Status } from "../shared/status.ts";
import { figures } from "../shared/views.ts";
import { startWorker } from "../shared/worker.ts";
import type { methods } from "./worker.ts";

const status = new Status("status");
const prompt = byId("prompt", HTMLTextAreaElement);
const temperature = byId("temperature", HTMLInputElement);
const result = byId("result", HTMLElement);
const text = byId("text", HTMLElement);
const speed = byId("speed", HTMLElement);
const worker = startWorker<typeof methods>();

async function answer(signal: AbortSignal): Promise<void> {
  result.hidden = true;
  const { threads } = await worker.call("load", undefined, { signal, onProgress: status.onProgress });
  const question = { prompt: prompt.value, temperature: temperature.valueAsNumber };
  for await (const decoded of worker.stream("answer", question, { signal })) {
    status.clear();
    text.textContent = decoded.text;
    speed.replaceChildren(
      figures({
        Tokens: formatCount(decoded.tokens),
        "Tokens per second": decoded.tokensPerSecond?.toFixed(0) ?? "–",
        Threads: String(threads),
      }),
    );
    result.hidden = false;
  }
}

startsAndStops(byId("run", HTMLButtonElement), (signal) => status.during("Loading the model…", () => answer(signal)));
