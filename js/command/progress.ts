import type { WriteStream } from "node:tty";
import * as torch from "../index.ts";

/** A load that ends sooner shows nothing. */
const DELAY_MILLISECONDS = 300;
const FRAME_MILLISECONDS = 80;
const WIDTH = 30;

/** One line on a terminal, which is gone once the load has ended. A pipe or a file gets nothing. */
export class ProgressBar {
  readonly #stream: WriteStream;
  #nextFrame = performance.now() + DELAY_MILLISECONDS;
  #isShown = false;

  constructor(stream: WriteStream) {
    this.#stream = stream;
  }

  readonly show = ({ loaded, total }: torch.Progress): void => {
    if (loaded === total) this.clear();
    if (loaded === total || !this.#stream.isTTY || performance.now() < this.#nextFrame) return;
    this.#nextFrame = performance.now() + FRAME_MILLISECONDS;
    const { formatBytes } = torch.memory;
    let text = formatBytes(loaded);
    if (total !== undefined) {
      const bar = "#".repeat((WIDTH * loaded) / total).padEnd(WIDTH, "-");
      text = `[${bar}] ${String(Math.floor((100 * loaded) / total))}% ${text} of ${formatBytes(total)}`;
    }
    // A line that wrapped could not be drawn over.
    this.#draw(`Loading ${text}`.slice(0, (this.#stream.columns || Infinity) - 1));
  };

  clear(): void {
    if (this.#isShown) this.#draw("");
  }

  #draw(line: string): void {
    this.#stream.write(`\r${line}\x1b[K`);
    this.#isShown = line !== "";
  }
}
