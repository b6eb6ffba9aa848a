// `torch.utils.data`
import { type Arguments, bindArguments } from "../arguments.ts";
import { tensor, type TensorData } from "../creation.ts";
import { int64 } from "../dtype.ts";
import { randperm, stack } from "../generated/function.ts";
import { describeValue, TorchError } from "../runtime/errors.ts";
import { exchangeOwner, type Owner } from "../runtime/handle.ts";
import { dispose, scope, type Synchronous } from "../runtime/scope.ts";
import { isPlainObject } from "../runtime/wire.ts";
import { Tensor } from "../tensor.ts";

/** A sample is a tensor, data for `torch.tensor`, or an array or an object of those. */
export interface Dataset<Batch = unknown> {
  readonly length: number;
  get(index: number): unknown;
  /** A quicker way to what stacking the samples would give. */
  getBatch?(indices: readonly number[]): Batch;
}

/** Each sample has one row of each tensor. It borrows the tensors. */
export class TensorDataset<Tensors extends Tensor[] = Tensor[]> implements Dataset<Tensors> {
  readonly tensors: Tensors;
  readonly length: number;

  constructor(...tensors: Tensors) {
    if (!tensors[0] || !tensors.every((part) => part instanceof Tensor))
      throw new TypeError("TensorDataset: expected tensors");
    this.tensors = tensors;
    this.length = tensors[0].size(0);
    if (tensors.some((part) => part.size(0) !== this.length))
      throw new TorchError("TensorDataset: the tensors differ in their number of rows");
  }

  get(index: number): Tensors {
    return this.tensors.map((part) => part.select(0, index)) as Tensors;
  }

  getBatch(indices: readonly number[]): Tensors {
    return scope(() => {
      const rows = tensor(Int32Array.from(indices), { dtype: int64 });
      return this.tensors.map((part) => part.indexSelect(0, rows));
    }) as Tensors;
  }
}

/** Stacks the samples part by part. Strings stay a list. */
function collate(samples: unknown[]): unknown {
  const [first] = samples;
  const partAt = (key: string | number): unknown =>
    collate(samples.map((sample) => Reflect.get(sample as object, key) as unknown));
  if (first instanceof Tensor) return stack(samples as Tensor[]);
  if (Array.isArray(first)) return first.map((_, index) => partAt(index));
  if (isPlainObject(first)) return Object.fromEntries(Object.keys(first).map((key) => [key, partAt(key)]));
  if (ArrayBuffer.isView(first)) return stack(samples.map((sample) => tensor(sample as TensorData)));
  return typeof first === "string" ? samples : tensor(samples as TensorData);
}

/** Like `scope`, but the handles that `make` returns go to `owner`, and not to the scope around it. */
function makeFor<T>(owner: Owner, make: () => T): T {
  const outer = exchangeOwner(owner);
  try {
    return scope(make as () => Synchronous<T>);
  } finally {
    exchangeOwner(outer);
  }
}

interface LoaderOptions<Batch> {
  batchSize: number;
  shuffle: boolean;
  dropLast: boolean;
  /** Makes a batch of samples, in place of stacking them. */
  collateFn: ((samples: never[]) => Batch) | null;
}
const OPTIONS = ["batchSize", "shuffle", "dropLast", "collateFn"] as const;

/** Iterates over batches. Each is freed when the next is asked for or the loop ends, unless it is kept. */
export class DataLoader<Batch = Tensor[]> implements Iterable<Batch> {
  readonly dataset: Dataset<Batch>;
  readonly #options: LoaderOptions<Batch>;

  constructor(dataset: Dataset<Batch>, ...args: Arguments<LoaderOptions<Batch>, [], typeof OPTIONS>) {
    if (typeof (dataset as Partial<Dataset> | null)?.get !== "function" || !Number.isInteger(dataset.length))
      throw new TypeError(`DataLoader: expected a dataset with 'length' and 'get', but got ${describeValue(dataset)}`);
    this.dataset = dataset;
    const defaults = { batchSize: 1, shuffle: false, dropLast: false };
    this.#options = bindArguments("DataLoader", [], OPTIONS, defaults, args) as unknown as LoaderOptions<Batch>;
    if (!Number.isInteger(this.batchSize) || this.batchSize < 1)
      throw new RangeError("DataLoader: expected 'batchSize' to be a positive integer");
  }

  get batchSize(): number {
    return this.#options.batchSize;
  }

  /** The number of batches. */
  get length(): number {
    return Math[this.#options.dropLast ? "floor" : "ceil"](this.dataset.length / this.batchSize);
  }

  *[Symbol.iterator](): Generator<Batch, void> {
    const { dataset, batchSize, length } = this;
    const order = this.#options.shuffle
      ? scope(() => randperm(dataset.length).tolist<number[]>())
      : Array.from({ length: dataset.length }, (_, index) => index);
    for (let i = 0; i < length; i++) {
      const owned: Owner = [];
      try {
        yield makeFor(owned, () => this.#load(order.slice(i * batchSize, (i + 1) * batchSize)));
      } finally {
        dispose(owned);
      }
    }
  }

  #load(indices: number[]): Batch {
    const { dataset } = this;
    const { collateFn } = this.#options;
    if (dataset.getBatch && !collateFn) return dataset.getBatch(indices);
    return (collateFn ?? collate)(indices.map((index) => dataset.get(index) as never)) as Batch;
  }
}
