// Loads a program and quantizes its weights, each as soon as it has been read.
import type { Program } from "../program.ts";
import { callNative, holdNative } from "../runtime/calls.ts";
import { ADOPT, Handle } from "../runtime/handle.ts";
import type { Tensor } from "../tensor.ts";
import type { Archive } from "./archive.ts";
import { withProgram } from "./program.ts";

const QUANTIZATIONS = ["int8", "int4", "int8-dynamic"] as const;

export type Quantization = (typeof QUANTIZATIONS)[number];

class Quantizer extends Handle {}

export function checkQuantization(quantize: unknown, optimize: boolean): void {
  if (!QUANTIZATIONS.includes(quantize as Quantization)) {
    throw new TypeError(`expected 'quantize' to be "int8", "int4" or "int8-dynamic", but got ${String(quantize)}`);
  }
  if (!optimize) throw new TypeError("'quantize' needs a frozen program that is optimized");
}

/** The program is ready to run. */
export async function readQuantizedProgram<Output>(archive: Archive, quantize: Quantization): Promise<Program<Output>> {
  const quantizer = await withProgram(
    archive,
    (outline, entries) =>
      new Quantizer(ADOPT, holdNative("Quantizer.plan", outline, entries, QUANTIZATIONS.indexOf(quantize))),
    { isMeta: true, isPreview: true },
  );
  try {
    return await withProgram(
      archive,
      (program: Program<Output>, entries) => {
        // Whatever the passes replace can then be freed at once.
        for (const entry of entries.values()) entry.dispose();
        callNative("Quantizer.prepare", quantizer, program);
        return program;
      },
      { replace: (path, bytes) => callNative("Quantizer.absorb", quantizer, path, bytes) as Tensor | null },
    );
  } finally {
    quantizer.dispose();
  }
}
