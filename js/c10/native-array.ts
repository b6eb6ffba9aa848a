import { holdNative } from "../runtime/calls.ts";
import { ADOPT, Handle } from "../runtime/handle.ts";

/** A class whose objects can lie side by side in the heap. */
export interface ElementClass<T extends Handle> {
  /** What its natives' names start with. */
  readonly nativeName: string;
  new (proof: typeof ADOPT, id: number): T;
}

/** The number for a constructor to adopt: the one that the runtime passed it, or that of a new default object. */
export function adoptOrCreate(nativeName: string, proof: unknown, id: unknown): number {
  return proof === ADOPT ? (id as number) : holdNative(`${nativeName}.create`, 1);
}

/** Runs the rest of a constructor. If that throws, nobody else could dispose the handle. */
export function initialize(handle: Handle, body: () => void): void {
  try {
    body();
  } catch (error) {
    handle.dispose();
    throw error;
  }
}

/** Default-constructed C++ objects in one allocation, which lives until the last handle into it is gone. */
export class NativeArray<T extends Handle> extends Handle implements Iterable<T> {
  readonly length: number;
  readonly #elementClass: ElementClass<T>;

  constructor(elementClass: ElementClass<T>, length: number);
  /** @internal */
  constructor(elementClass: ElementClass<T>, length: number, proof: typeof ADOPT, id: number);
  constructor(elementClass: ElementClass<T>, length: number, proof?: typeof ADOPT, id = 0) {
    const { nativeName } = elementClass as Partial<ElementClass<T>>;
    if (nativeName === undefined)
      throw new TypeError("a NativeArray holds UniqueVoidPtr, TypeMeta or PODLocalDispatchKeySet");
    super(ADOPT, proof === ADOPT ? id : holdNative(`${nativeName}.create`, length));
    this.length = length;
    this.#elementClass = elementClass;
  }

  /** A new handle to the element itself, not to a copy. A negative index counts from the end. */
  at(index: number): T {
    const position = index < 0 ? index + this.length : index;
    if (!(position >= 0 && position < this.length))
      throw new RangeError(`index ${String(index)} is out of range for ${String(this.length)} elements`);
    return new this.#elementClass(ADOPT, this.#hold(position, position + 1));
  }

  /** Some of the same elements, chosen as by a typed array's `subarray`. */
  subarray(begin = 0, end = this.length): NativeArray<T> {
    const clip = (index: number): number => Math.max(0, Math.min(index < 0 ? index + this.length : index, this.length));
    const first = clip(begin);
    const last = Math.max(first, clip(end));
    return new NativeArray(this.#elementClass, last - first, ADOPT, this.#hold(first, last));
  }

  *[Symbol.iterator](): Iterator<T> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  #hold(begin: number, end: number): number {
    return holdNative(`${this.#elementClass.nativeName}.subarray`, this, begin, end);
  }
}
