import { OutOfMemoryError } from "../runtime/errors.ts";
import type { ByteSource } from "./source.ts";

const BLOCK_SIZE = 2 ** 21;
/** The largest wasm heap. */
const MOST_BYTES = 2 ** 32;

/**
 * Holds a stream that cannot seek. Each block is given back to the system as soon as its content has moved into a
 * tensor, so the file is never held twice. In the wasm heap, which cannot shrink, the blocks would leave a hole.
 */
export class Spool implements ByteSource {
  size = 0;
  readonly isDownloaded: boolean;
  readonly #blocks: ArrayBuffer[] = [];
  #freedCount = 0;

  constructor(isDownloaded: boolean) {
    this.isDownloaded = isDownloaded;
  }

  append(bytes: Uint8Array): void {
    if (this.size + bytes.length > MOST_BYTES)
      throw new OutOfMemoryError("the file is larger than wasm's 4 GB of memory");
    while (this.#blocks.length * BLOCK_SIZE < this.size + bytes.length) {
      // Only a resizable buffer can be freed without waiting for the garbage collector.
      this.#blocks.push(new ArrayBuffer(BLOCK_SIZE, { maxByteLength: BLOCK_SIZE }));
    }
    this.#forEachPart(this.size, bytes.length, (part, done) => {
      part.set(bytes.subarray(done, done + part.length));
    });
    this.size += bytes.length;
  }

  readInto(offset: number, length: number, target: () => Uint8Array): void {
    const bytes = target();
    this.#forEachPart(offset, length, (part, done) => {
      bytes.set(part, done);
    });
  }

  forgetBefore(offset: number): void {
    while ((this.#freedCount + 1) * BLOCK_SIZE <= offset) this.#blocks[this.#freedCount++]?.resize(0);
  }

  close(): void {
    this.forgetBefore(this.#blocks.length * BLOCK_SIZE);
  }

  #forEachPart(offset: number, length: number, visit: (part: Uint8Array, done: number) => void): void {
    for (let done = 0; done < length;) {
      const block = this.#blocks[Math.floor((offset + done) / BLOCK_SIZE)];
      if (!block?.byteLength) throw new RangeError("a part of the file was asked for twice");
      const start = (offset + done) % BLOCK_SIZE;
      const partLength = Math.min(length - done, BLOCK_SIZE - start);
      visit(new Uint8Array(block, start, partLength), done);
      done += partLength;
    }
  }
}
