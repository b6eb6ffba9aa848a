import { callNative, holdNative } from "../runtime/calls.ts";
import { ADOPT, Handle } from "../runtime/handle.ts";
import { unsigned } from "./type-meta.ts";

/** Any value, held in C++. Wherever a value is taken, an IValue may stand for it. */
export class IValue extends Handle {
  /** A whole number becomes an int, a frozen array a tuple, and any other array a list. */
  constructor(value?: unknown);
  /** @internal */
  constructor(proof: typeof ADOPT, id: number);
  constructor(value?: unknown, id = 0) {
    super(ADOPT, value === ADOPT ? id : holdNative("IValue.same", value));
  }

  /** A float, even if it is a whole number. */
  static double(value: number): IValue {
    return new IValue(ADOPT, holdNative("IValue.double", value));
  }

  /** "None", "int", "Tensor", "tuple" and so on. */
  typeName(): string {
    return callNative("IValue.typeName", this) as string;
  }

  /** As a JS value. Each tensor in it is a new handle. */
  value(): unknown {
    return callNative("IValue.same", this);
  }

  toTuple(): Tuple {
    return new Tuple(ADOPT, holdNative("IValue.toTuple", this));
  }

  /** By value within one kind. A tensor is equal only to itself. */
  equals(other: unknown): boolean {
    return callNative("IValue.equals", this, other) as boolean;
  }

  /** Equal values hash alike. Throws for a list or a dict. */
  hash(): bigint {
    return unsigned(callNative("IValue.hash", this));
  }
}

/** The elements of a tuple. Up to three are stored inline. */
export class TupleElements extends Handle {
  constructor(elements: readonly unknown[] | TupleElements | Tuple = []) {
    super(ADOPT, holdNative("TupleElements.create", elements));
  }

  size(): number {
    return callNative("TupleElements.size", this) as number;
  }

  isInline(): boolean {
    return callNative("TupleElements.isInline", this) as boolean;
  }

  /** As a JS value. */
  at(index: number): unknown {
    return callNative("TupleElements.at", this, index);
  }

  *[Symbol.iterator](): Iterator<unknown> {
    for (let index = 0; index < this.size(); index++) yield this.at(index);
  }
}

/** The names of a named tuple. It is a plain value, with nothing to dispose. */
export class TupleType {
  readonly name: string;
  readonly fieldNames: readonly string[];

  private constructor(name: string, fieldNames: readonly string[]) {
    this.name = name;
    this.fieldNames = Object.freeze([...fieldNames]);
  }

  static createNamed(name: string, fieldNames: readonly string[]): TupleType {
    return new TupleType(name, fieldNames);
  }
}

type Elements = readonly unknown[] | TupleElements;

/**
 * A tuple that stays in C++, shared by every value that holds it. It has its own references to its tensors, so
 * their handles may be disposed. `value()` gives the frozen array that operators return.
 */
export class Tuple extends IValue {
  /** From its elements, or from one array or TupleElements of them. */
  static create(...elements: unknown[]): Tuple {
    const [first] = elements;
    const isList = elements.length === 1 && (Array.isArray(first) || first instanceof TupleElements);
    return new Tuple(ADOPT, holdNative("Tuple.create", isList ? first : elements));
  }

  static createNamed(elements: Elements, type: TupleType): Tuple {
    return new Tuple(ADOPT, holdNative("Tuple.createNamed", elements, type.name, type.fieldNames));
  }

  /** A copy of the list. */
  elements(): TupleElements {
    return new TupleElements(this);
  }

  /** A named tuple must keep its length. */
  setElements(elements: Elements): void {
    callNative("Tuple.setElements", this, elements);
  }

  /** Unchecked only in C++: here an index out of range throws. */
  unsafeSetElement(index: number, element: unknown): void {
    callNative("Tuple.setElement", this, index, element);
  }

  size(): number {
    return callNative("Tuple.size", this) as number;
  }

  /** Null unless it is named. */
  type(): TupleType | null {
    const names = callNative("Tuple.type", this) as [string, string[]] | null;
    return names && TupleType.createNamed(...names);
  }
}
