import type { Tensor } from "../tensor.ts";
import { addressOf, allocateBytes, viewBytes } from "./heap-bytes.ts";
import type { ByteSource } from "./source.ts";

const BLOCK_SIZE = 2 ** 18;

/**
 * Holds a stream that cannot seek, in blocks in the wasm heap. The blocks are freed as their content moves into
 * tensors, which then reuse that memory, so the file is never held twice.
 */
export class Spool implements ByteSource {
  size = 0;
  readonly isDownloaded: boolean;
  readonly #blocks: { tensor: Tensor; address: number }[] = [];
  #freedCount = 0;

  constructor(isDownloaded: boolean) {
    this.isDownloaded = isDownloaded;
  }

  append(bytes: Uint8Array): void {
    while (this.#blocks.length * BLOCK_SIZE < this.size + bytes.length) {
      const tensor = allocateBytes(BLOCK_SIZE);
      this.#blocks.push({ tensor, address: addressOf(tensor) });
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
    while ((this.#freedCount + 1) * BLOCK_SIZE <= offset) this.#blocks[this.#freedCount++]?.tensor.dispose();
  }

  close(): void {
    this.forgetBefore(this.#blocks.length * BLOCK_SIZE);
  }

  #forEachPart(offset: number, length: number, visit: (part: Uint8Array, done: number) => void): void {
    for (let done = 0; done < length;) {
      const block = this.#blocks[Math.floor((offset + done) / BLOCK_SIZE)];
      if (!block || block.tensor.disposed) throw new RangeError("a part of the file was asked for twice");
      const start = (offset + done) % BLOCK_SIZE;
      const partLength = Math.min(length - done, BLOCK_SIZE - start);
      visit(viewBytes(block.address + start, partLength), done);
      done += partLength;
    }
  }
}
