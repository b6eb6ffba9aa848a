import { checkRange } from "../../arguments.ts";
import { ops } from "../../ops.ts";
import { TorchError } from "../../runtime/errors.ts";
import { freezeTuple } from "../../runtime/tuples.ts";
import type { Tensor } from "../../tensor.ts";
import { numberOf } from "../functional/define.ts";
import { uniform_ } from "../init.ts";
import type { Parameter } from "../parameter.ts";
import { addParameter, type Fields, layerFamily, type Placement, PLACEMENT, type Weighted } from "./layer.ts";

const { aten } = ops;

interface Settings extends Placement {
  inputSize: number;
  hiddenSize: number;
  numLayers: number;
  nonlinearity: "tanh" | "relu";
  bias: boolean;
  batchFirst: boolean;
  dropout: number;
  bidirectional: boolean;
  projSize: number;
}

const layer = layerFamily<Settings>({
  numLayers: 1,
  nonlinearity: "tanh",
  bias: true,
  batchFirst: false,
  dropout: 0,
  bidirectional: false,
  projSize: 0,
});
const SIZES = ["inputSize", "hiddenSize"] as const;
const STACKING = ["bias", "batchFirst", "dropout", "bidirectional"] as const;

type Cell = Weighted &
  Fields<Settings, "inputSize" | "hiddenSize" | "bias"> &
  Partial<Pick<Settings, "projSize" | "nonlinearity">>;
type Stack = Cell & { training: boolean } & Fields<Settings, "numLayers" | (typeof STACKING)[number]>;
type Pair<First = Tensor, Second = Tensor> = readonly [First, Second] & Disposable;

const pair = <First, Second>(first: First, second: Second) => freezeTuple([first, second], null) as Pair<First, Second>;
const outputSizeOf = ({ projSize = 0, hiddenSize }: Cell): number => (projSize > 0 ? projSize : hiddenSize);
const directionsOf = (stack: Stack): string[] => (stack.bidirectional ? ["", "_reverse"] : [""]);
const weightsOf = (cell: Cell): Parameter[] =>
  Object.entries(cell).flatMap(([name, value]) => (/^(weight|bias)_(ih|hh|hr)/.test(name) ? [value as Parameter] : []));

function addCell(cell: Cell, gates: number, inputSize = cell.inputSize, suffix = ""): void {
  const { hiddenSize, projSize = 0, nonlinearity = "tanh" } = cell;
  checkRange(cell.constructor.name, "hiddenSize", hiddenSize, 1);
  checkRange(cell.constructor.name, "projSize", projSize, 0, hiddenSize - 1);
  numberOf("nonlinearity", ["tanh", "relu"], nonlinearity);
  const bound = 1 / Math.sqrt(hiddenSize);
  const add = (name: string, ...shape: number[]) => uniform_(addParameter(cell, name + suffix, shape), -bound, bound);
  add("weight_ih", gates * hiddenSize, inputSize);
  add("weight_hh", gates * hiddenSize, outputSizeOf(cell));
  if (cell.hasBias) for (const name of ["bias_ih", "bias_hh"]) add(name, gates * hiddenSize);
  if (projSize > 0) add("weight_hr", projSize, hiddenSize);
}

function addStack(stack: Stack, gates: number): void {
  checkRange(stack.constructor.name, "numLayers", stack.numLayers, 1);
  checkRange(stack.constructor.name, "dropout", stack.dropout, 0, 1);
  const directions = directionsOf(stack);
  for (let depth = 0; depth < stack.numLayers; depth++) {
    const inputSize = depth === 0 ? stack.inputSize : outputSizeOf(stack) * directions.length;
    for (const direction of directions) addCell(stack, gates, inputSize, `_l${String(depth)}${direction}`);
  }
}

function isBatched(cell: Cell, { ndim }: Tensor, rank: number): boolean {
  if (ndim === rank || ndim === rank - 1) return ndim === rank;
  throw new TorchError(
    `${cell.constructor.name}: expected ${String(rank - 1)} or ${String(rank)} dimensions, but got ${String(ndim)}`,
  );
}

type Run = (...args: never) => Tensor | readonly Tensor[];

/** `state` has one entry for each of its parts, which starts as zeros where it is missing. So has the result. */
function runCell(cell: Cell, run: Run, input: Tensor, state: (Tensor | undefined)[]): Pair {
  if (!isBatched(cell, input, 2)) {
    const batch = runCell(
      cell,
      run,
      input.unsqueeze(0),
      state.map((part) => part?.unsqueeze(0)),
    );
    return freezeTuple(
      batch.map((part) => part.squeeze(0)),
      null,
    ) as Pair;
  }
  const parts = state.map((part) => part ?? input.newZeros([input.size(0), cell.hiddenSize]));
  const result: unknown = Reflect.apply(run, undefined, [
    input,
    parts.length > 1 ? parts : parts[0],
    ...weightsOf(cell),
  ]);
  return (parts.length > 1 ? result : [result]) as Pair;
}

/** Gives the outputs, and then the parts of the last state. */
function runStack(stack: Stack, run: Run, input: Tensor, state: (Tensor | undefined)[]): Tensor[] {
  const { hasBias, numLayers, dropout, training, bidirectional, batchFirst } = stack;
  const batchDim = batchFirst ? 0 : 1;
  if (!isBatched(stack, input, 3)) {
    const batch = runStack(
      stack,
      run,
      input.unsqueeze(batchDim),
      state.map((part) => part?.unsqueeze(1)),
    );
    return batch.map((part, i) => part.squeeze(i === 0 ? batchDim : 1));
  }
  const count = numLayers * directionsOf(stack).length;
  const parts = state.map(
    (part, i) =>
      part ?? input.newZeros([count, input.size(batchDim), i === 0 ? outputSizeOf(stack) : stack.hiddenSize]),
  );
  const options = [hasBias, numLayers, dropout, training, bidirectional, batchFirst];
  return Reflect.apply(run, undefined, [
    input,
    parts.length > 1 ? parts : parts[0],
    weightsOf(stack),
    ...options,
  ]) as Tensor[];
}

export class RNN extends layer(SIZES, ["numLayers", "nonlinearity", ...STACKING, ...PLACEMENT]) {
  protected makeParts(): void {
    addStack(this, 1);
  }

  override forward(input: Tensor, hx?: Tensor | null): Pair {
    return pair(...(runStack(this, aten[`rnn_${this.nonlinearity}`], input, [hx ?? undefined]) as [Tensor, Tensor]));
  }
}

export class GRU extends layer(SIZES, ["numLayers", ...STACKING, ...PLACEMENT]) {
  protected makeParts(): void {
    addStack(this, 3);
  }

  override forward(input: Tensor, hx?: Tensor | null): Pair {
    return pair(...(runStack(this, aten.gru, input, [hx ?? undefined]) as [Tensor, Tensor]));
  }
}

function bothParts(hx: readonly [Tensor, Tensor] | null | undefined): (Tensor | undefined)[] {
  const [hidden, cell] = hx ?? [];
  return [hidden, cell];
}

export class LSTM extends layer(SIZES, ["numLayers", ...STACKING, "projSize", ...PLACEMENT]) {
  protected makeParts(): void {
    addStack(this, 4);
  }

  override forward(input: Tensor, hx?: readonly [Tensor, Tensor] | null): Pair<Tensor, Pair> {
    const [output, hidden, cell] = runStack(this, aten.lstm, input, bothParts(hx)) as [Tensor, Tensor, Tensor];
    return pair(output, pair(hidden, cell));
  }
}

export class RNNCell extends layer(SIZES, ["bias", "nonlinearity", ...PLACEMENT]) {
  protected makeParts(): void {
    addCell(this, 1);
  }

  override forward(input: Tensor, hx?: Tensor | null): Tensor {
    return runCell(this, aten[`rnn_${this.nonlinearity}_cell`], input, [hx ?? undefined])[0];
  }
}

export class GRUCell extends layer(SIZES, ["bias", ...PLACEMENT]) {
  protected makeParts(): void {
    addCell(this, 3);
  }

  override forward(input: Tensor, hx?: Tensor | null): Tensor {
    return runCell(this, aten.gru_cell, input, [hx ?? undefined])[0];
  }
}

export class LSTMCell extends layer(SIZES, ["bias", ...PLACEMENT]) {
  protected makeParts(): void {
    addCell(this, 4);
  }

  override forward(input: Tensor, hx?: readonly [Tensor, Tensor] | null): Pair {
    return runCell(this, aten.lstm_cell, input, bothParts(hx));
  }
}
