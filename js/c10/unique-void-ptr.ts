import { callNative } from "../runtime/calls.ts";
import { describeValue } from "../runtime/errors.ts";
import { ADOPT, Handle } from "../runtime/handle.ts";
import { defer, wasm } from "../runtime/module.ts";
import { adoptOrCreate, initialize } from "./native-array.ts";

export type Deleter = (context: number) => void;

/** Deleters as function pointers, which are slots of the module's table. Slot 0 is the deleter that does nothing. */
const slots = new Map<Deleter, number>();
const deleters = new Map<number, Deleter>();

function slotOf(deleter: Deleter | null): number {
  if (deleter === null) return 0;
  if (typeof deleter !== "function")
    throw new TypeError(`expected a deleter to be a function or null, but got ${describeValue(deleter)}`);
  let slot = slots.get(deleter);
  if (slot === undefined) {
    const call = (context: number): void => {
      defer(deleter.bind(undefined, context >>> 0));
    };
    slot = wasm().addFunction(call, "vp");
    slots.set(deleter, slot);
    deleters.set(slot, deleter);
  }
  return slot;
}

/** Gives back the slots that no pointer uses any more. */
function freeUnusedSlots(): void {
  for (const slot of callNative("UniqueVoidPtr.takeUnusedDeleters") as number[]) {
    const deleter = deleters.get(slot);
    if (deleter) slots.delete(deleter);
    if (deleters.delete(slot)) wasm().removeFunction(slot);
  }
}

/**
 * Points at data, and owns a context. The deleter gets the context exactly once, unless that is 0. Addresses are
 * numbers, with 0 for null, and are never read through.
 */
export class UniqueVoidPtr extends Handle {
  static readonly nativeName = "UniqueVoidPtr";

  constructor(data?: number, context?: number, deleter?: Deleter | null);
  /** @internal */
  constructor(proof: typeof ADOPT, id: number);
  constructor(data: number | typeof ADOPT = 0, context = 0, deleter: Deleter | null = null) {
    super(ADOPT, adoptOrCreate(UniqueVoidPtr.nativeName, data, context));
    if (data === ADOPT) return;
    initialize(this, () => this.reset(data, context, deleter));
  }

  /** Deletes what it owned, and takes the new pointers. */
  reset(data = 0, context = 0, deleter: Deleter | null = null): this {
    freeUnusedSlots();
    callNative("UniqueVoidPtr.reset", this, data, context, slotOf(deleter));
    return this;
  }

  /** Deletes what it owned, and takes what `other` owns, leaving that empty. There is no copying. */
  moveFrom(other: UniqueVoidPtr): this {
    callNative("UniqueVoidPtr.moveFrom", this, other);
    return this;
  }

  /** The data's address. It also stands for C++'s `->`. */
  get(): number {
    return callNative("UniqueVoidPtr.get", this) as number;
  }

  getContext(): number {
    return callNative("UniqueVoidPtr.getContext", this) as number;
  }

  /** Hands the context to the caller, so the deleter will not be called. The data pointer stays. */
  releaseContext(): number {
    return callNative("UniqueVoidPtr.releaseContext", this) as number;
  }

  /** Null for the deleter that does nothing. */
  getDeleter(): Deleter | null {
    return deleters.get(callNative("UniqueVoidPtr.getDeleter", this) as number) ?? null;
  }

  /** Changes the deleter only if it is the expected one, and says whether it did. */
  compareExchangeDeleter(expected: Deleter | null, replacement: Deleter | null): boolean {
    freeUnusedSlots();
    return callNative("UniqueVoidPtr.compareExchangeDeleter", this, slotOf(expected), slotOf(replacement)) as boolean;
  }

  clear(): void {
    callNative("UniqueVoidPtr.clear", this);
  }

  /** Whether either pointer is set. */
  toBoolean(): boolean {
    return callNative("UniqueVoidPtr.toBoolean", this) as boolean;
  }
}
