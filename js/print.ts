// Prints tensors as PyTorch does with its default options.
import { Complex } from "./complex.ts";
import { bool, complex64, float32, int64 } from "./dtype.ts";
import { callNative } from "./runtime/calls.ts";
import { scope } from "./runtime/scope.ts";
import type { Element, Nested, Tensor } from "./tensor.ts";

const PREFIX = "tensor(";
const PRECISION = 4;
const LINE_WIDTH = 80;
/** A tensor with more elements than this shows only the ends of each dimension. */
const MOST_IN_FULL = 1000;
const EDGE_ITEMS = 3;

/** Elements of one tensor share a notation and a width. */
interface Column {
  readonly width: number;
  format(value: Element): string;
}

function paddedTo(texts: readonly string[], format: (value: Element) => string): Column {
  const width = texts.reduce((widest, text) => Math.max(widest, text.length), 1);
  return { width, format: (value) => format(value).padStart(width) };
}

/** Python rounds an exact tie to the even digit, and JS rounds it up. `exact` has far more digits than `rounded`. */
function tieToEven(rounded: string, exact: string): string {
  return /\.\d{3}[02468]50*(e|$)/.test(exact) ? exact.replace(/(?<=\.\d{4})\d+/, "") : rounded;
}

function floatColumn(values: readonly number[]): Column {
  const telling = values.filter((value) => Number.isFinite(value) && value !== 0);
  const largest = telling.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const smallest = telling.reduce((least, value) => Math.min(least, Math.abs(value)), Infinity);
  const isScientific = largest / smallest > 1000 || largest > 1e8 || smallest < 1e-4;
  const isWhole = telling.every(Number.isInteger);
  const digits = (magnitude: number): string => {
    if (isScientific)
      return tieToEven(magnitude.toExponential(PRECISION), magnitude.toExponential(60)).replace(
        /(?<=e[+-])(?=\d$)/,
        "0",
      );
    return isWhole ? `${magnitude.toFixed(0)}.` : tieToEven(magnitude.toFixed(PRECISION), magnitude.toFixed(60));
  };
  const format = (element: Element): string => {
    const value = element as number;
    if (Number.isNaN(value)) return "nan";
    return (value < 0 || Object.is(value, -0) ? "-" : "") + (Number.isFinite(value) ? digits(Math.abs(value)) : "inf");
  };
  return paddedTo(telling.map(format), format);
}

function complexColumn(values: readonly Complex[]): Column {
  const real = floatColumn(values.map((value) => value.real));
  const imag = floatColumn(values.map((value) => value.imag));
  return {
    width: real.width + imag.width + 1,
    format: (element) => {
      const value = element as Complex;
      return `${real.format(value.real)}${imag
        .format(value.imag)
        .trim()
        .replace(/^(?!-)/, "+")}j`;
    },
  };
}

function columnFor(elements: readonly Element[], isFloatingPoint: boolean): Column {
  if (elements[0] instanceof Complex) return complexColumn(elements as Complex[]);
  if (isFloatingPoint) return floatColumn(elements as number[]);
  const format = (value: Element): string =>
    typeof value === "boolean" ? (value ? "True" : "False") : (value as number).toString();
  return paddedTo(elements.map(format), format);
}

/** `isCut` tells, for this dimension and those below it, whether its middle has been left out. */
function layOut(values: Nested<Element>, isCut: readonly boolean[], indent: number, column: Column): string {
  if (!Array.isArray(values)) return column.format(values);
  const items = values.map((value) => layOut(value, isCut.slice(1), indent + 1, column));
  const margin = " ".repeat(indent + 1);
  if (isCut[0]) items.splice(EDGE_ITEMS, 0, isCut.length === 1 ? " ..." : "...");
  if (isCut.length > 1) return `[${items.join(`,${"\n".repeat(isCut.length - 1)}${margin}`)}]`;

  const perLine = Math.max(1, Math.floor((LINE_WIDTH - indent) / (column.width + 2)));
  const lines = Array.from({ length: Math.ceil(items.length / perLine) }, (_, line) =>
    items.slice(line * perLine, (line + 1) * perLine).join(", "),
  );
  return `[${lines.join(`,\n${margin}`)}]`;
}

function formatValues(tensor: Tensor): string {
  const isLarge = tensor.numel() > MOST_IN_FULL;
  const isCut = tensor.shape.map((size) => isLarge && size > 2 * EDGE_ITEMS);
  const values = scope(() =>
    (callNative("Tensor.edges", tensor, isLarge ? EDGE_ITEMS : null) as Tensor).tolist<Nested<Element>>(),
  );
  const elements = ([values] as unknown[]).flat(Infinity) as Element[];
  return layOut(values, isCut, PREFIX.length, columnFor(elements, tensor.dtype.isFloatingPoint));
}

export function formatTensor(tensor: Tensor): string {
  const { shape, dtype, isMeta } = tensor;
  const isEmpty = shape.includes(0);
  const notes = isMeta ? ["device='meta'"] : [];
  if (isMeta || (isEmpty && shape.length !== 1))
    notes.push(`size=(${shape.join(", ")}${shape.length === 1 ? "," : ""})`);
  const impliedDtypes = isMeta || isEmpty ? [float32] : [float32, complex64, int64, bool];
  if (!impliedDtypes.includes(dtype)) notes.push(`dtype=${dtype.toString()}`);
  const { gradFn } = tensor;
  if (tensor.requiresGrad) notes.push(gradFn ? `grad_fn=<${gradFn}>` : "requires_grad=True");

  let text = PREFIX + (isMeta ? "..." : isEmpty ? "[]" : formatValues(tensor));
  let used = text.length - text.lastIndexOf("\n") + 1;
  for (const note of notes) {
    const fits = used + note.length + 2 <= LINE_WIDTH;
    text += fits ? `, ${note}` : `,\n${" ".repeat(PREFIX.length)}${note}`;
    used = note.length + (fits ? used + 2 : PREFIX.length);
  }
  return `${text})`;
}
