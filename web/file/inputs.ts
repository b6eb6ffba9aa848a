// A program's inputs, from what a visitor has typed.
import * as torch from "torch-wasm";

/** A type such as `float32[1, 3]` gives a tensor of random values, or of ones if it holds no floats. The rest is JSON. */
function parseInput(name: string, text: string): unknown {
  const [, dtypeName = "", sizes = ""] = /^\s*(\w+)\s*(\[[\d\s,]*\])\s*$/.exec(text) ?? [];
  const dtype = Object.values(torch).find(
    (value): value is torch.Dtype =>
      "itemsize" in (Object(value) as object) && (value as torch.Dtype).name === dtypeName,
  );
  try {
    if (!dtype) return JSON.parse(text);
    const shape = JSON.parse(sizes) as number[];
    return dtype.isFloatingPoint ? torch.randn(shape).to(dtype) : torch.ones(shape, { dtype });
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new Error(`for the input '${name}', give a type such as float32[1, 3, 224, 224], or a value in JSON`, {
      cause,
    });
  }
}

/** `call` has the inputs' names where their values go. */
export function makeInputs(call: readonly unknown[], texts: ReadonlyMap<string, string>): unknown[] {
  const fill = (part: unknown): unknown => {
    if (typeof part === "string") return parseInput(part, texts.get(part) ?? "");
    if (Array.isArray(part)) return part.map(fill);
    if (part instanceof Map) return new Map([...part].map(([key, item]) => [key, fill(item)]));
    return part && Object.fromEntries(Object.entries(part).map(([key, item]) => [key, fill(item)]));
  };
  return torch.scope(() => call.map(fill));
}
