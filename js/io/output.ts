/** A file that is ready to be written. */
export interface Output {
  readonly size: number;
  /** `append` may be given views of the wasm heap, and must be done with each when it returns. */
  writeTo(append: (bytes: Uint8Array) => void): void;
}

/** Bytes that grow at their end. Numbers are little-endian. */
export class ByteWriter {
  length = 0;
  #view = new DataView(new ArrayBuffer(256));

  /** Each field is a number of 1, 2, 4 or 8 bytes, as `widths` says in its place. */
  fields(widths: string, ...values: number[]): this {
    values.forEach((value, position) => {
      const width = Number(widths[position]);
      const start = this.#reserve(width);
      for (let i = 0; i < width; i++) this.#view.setUint8(start + i, Math.floor(value / 256 ** i));
    });
    return this;
  }

  bytes(bytes: Uint8Array): this {
    const start = this.#reserve(bytes.length);
    new Uint8Array(this.#view.buffer).set(bytes, start);
    return this;
  }

  /** One byte for each letter. */
  latin1(text: string): this {
    const start = this.#reserve(text.length);
    for (let i = 0; i < text.length; i++) this.#view.setUint8(start + i, text.charCodeAt(i));
    return this;
  }

  bigEndianDouble(value: number): this {
    const start = this.#reserve(8);
    this.#view.setFloat64(start, value);
    return this;
  }

  written(start = 0, end = this.length): Uint8Array {
    return new Uint8Array(this.#view.buffer, start, end - start);
  }

  #reserve(count: number): number {
    if (this.length + count > this.#view.byteLength) {
      const larger = new Uint8Array(Math.max(2 * this.length, this.length + count));
      larger.set(this.written());
      this.#view = new DataView(larger.buffer);
    }
    this.length += count;
    return this.length - count;
  }
}
