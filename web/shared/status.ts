import type { Progress } from "torch-wasm/worker";
import { byId, element } from "./dom.ts";
import { formatBytes } from "./format.ts";

/** A `<div class="status" role="status">`, which shows a task's progress and then its error, if it has one. */
export class Status {
  readonly #place: HTMLElement;
  readonly #detail = element("span", { ariaHidden: "true" });
  #bar = element("progress");
  #latest: object | undefined;

  constructor(id: string) {
    this.#place = byId(id, HTMLElement);
  }

  /** Never rejects. Only the latest task's end is shown, and an abort is no error. */
  async during(message: string, task: () => Promise<void>): Promise<void> {
    const token = (this.#latest = {});
    this.#detail.textContent = "";
    this.#bar = element("progress", { ariaLabel: message });
    this.#show(false, element("span", {}, message, this.#detail), this.#bar);
    try {
      await task();
      if (this.#latest === token) this.clear();
    } catch (error) {
      if (this.#latest === token) this.fail(error);
    }
  }

  clear(): void {
    this.#show(false);
  }

  fail(error: unknown): void {
    const { name, message } = error as Error;
    if (name === "AbortError") this.clear();
    else this.#show(true, message.charAt(0).toUpperCase() + message.slice(1));
  }

  /** For a loader's option of this name. */
  readonly onProgress = ({ loaded, total }: Progress): void => {
    this.#detail.textContent = ` ${formatBytes(loaded)}${total ? ` of ${formatBytes(total)}` : ""}`;
    if (total) this.advance(loaded / total);
  };

  advance(share: number): void {
    this.#bar.value = share;
  }

  #show(hasFailed: boolean, ...content: (Node | string)[]): void {
    this.#place.classList.toggle("failed", hasFailed);
    this.#place.replaceChildren(...content);
  }
}

/**
 * Makes a button start a task, and while that runs, stop it. Unlike a button that is disabled meanwhile, it keeps
 * the keyboard's focus.
 */
export function startsAndStops(button: HTMLButtonElement, task: (signal: AbortSignal) => Promise<void>): void {
  const label = button.textContent;
  let running: AbortController | undefined;
  button.addEventListener("click", () => {
    if (running) {
      running.abort();
      return;
    }
    running = new AbortController();
    button.textContent = "Stop";
    void task(running.signal).finally(() => {
      running = undefined;
      button.textContent = label;
    });
  });
}
