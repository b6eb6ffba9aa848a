import * as dtypes from "../dtype.ts";
import { Dtype } from "../dtype.ts";
import { callNative, holdNative } from "../runtime/calls.ts";
import { ADOPT, Handle } from "../runtime/handle.ts";
import { adoptOrCreate, initialize } from "./native-array.ts";

/** The dtypes under their C++ names. */
export const ScalarType = Object.freeze({
  Byte: dtypes.uint8,
  Char: dtypes.int8,
  Short: dtypes.int16,
  Int: dtypes.int32,
  Long: dtypes.int64,
  Half: dtypes.float16,
  Float: dtypes.float32,
  Double: dtypes.float64,
  ComplexFloat: dtypes.complex64,
  ComplexDouble: dtypes.complex128,
  Bool: dtypes.bool,
  BFloat16: dtypes.bfloat16,
  UInt16: dtypes.uint16,
  UInt32: dtypes.uint32,
  UInt64: dtypes.uint64,
  Float8_e5m2: dtypes.float8E5m2,
  Float8_e4m3fn: dtypes.float8E4m3fn,
  Float8_e5m2fnuz: dtypes.float8E5m2fnuz,
  Float8_e4m3fnuz: dtypes.float8E4m3fnuz,
  Float8_e8m0fnu: dtypes.float8E8m0fnu,
  /** No tensor has it. */
  Undefined: new Dtype("undefined", 48, 0, "unsigned"),
});

function toNative(type: Dtype): Dtype | null {
  if (!(type instanceof Dtype)) throw new TypeError("expected a ScalarType, such as torch.float32");
  return type === ScalarType.Undefined ? null : type;
}

/** 64 bits that C++ hands over as a signed integer. */
export function unsigned(bits: unknown): bigint {
  return BigInt.asUintN(64, BigInt(bits as number | bigint));
}

/** Names a C++ type. */
export class TypeIdentifier {
  readonly #id: bigint;

  /** @internal */
  constructor(id: bigint) {
    this.#id = id;
  }

  static uninitialized(): TypeIdentifier {
    return new TypeIdentifier(0n);
  }

  underlyingId(): bigint {
    return this.#id;
  }

  equals(other: TypeIdentifier): boolean {
    return this.#id === other.#id;
  }
}

/** Memory for a TypeMeta's functions to work on, which knows how many objects live in it. */
export class TypedMemory extends Handle {
  /** Room for `capacity` objects, none of them constructed. */
  static allocate(type: TypeMeta, capacity: number): TypedMemory {
    return new TypedMemory(ADOPT, holdNative("TypedMemory.create", type, capacity));
  }

  /** How many objects have been constructed and not destroyed. */
  get count(): number {
    return callNative("TypedMemory.count", this) as number;
  }

  getString(index: number): string {
    return callNative("TypedMemory.getString", this, index) as string;
  }

  setString(index: number, text: string): void {
    callNative("TypedMemory.setString", this, index, text);
  }
}

/** What the runtime knows of a type. Every tensor's dtype is one. */
export class TypeMeta extends Handle {
  static readonly nativeName = "TypeMeta";

  /** Uninitialized, or a copy. */
  constructor(other?: TypeMeta | Dtype);
  /** @internal */
  constructor(proof: typeof ADOPT, id: number);
  constructor(other?: TypeMeta | Dtype | typeof ADOPT, id?: number) {
    super(ADOPT, adoptOrCreate(TypeMeta.nativeName, other, id));
    if (other !== undefined && other !== ADOPT) initialize(this, () => this.assign(other));
  }

  static fromScalarType(type: Dtype): TypeMeta {
    return new TypeMeta(toNative(type) ?? undefined);
  }

  /** That of `std::string`, which is no scalar type and has all five functions. */
  static string(): TypeMeta {
    const type = new TypeMeta();
    callNative("TypeMeta.assignString", type);
    return type;
  }

  assign(other: TypeMeta | Dtype): this {
    if (other instanceof TypeMeta) callNative("TypeMeta.assign", this, other);
    else callNative("TypeMeta.assignScalarType", this, toNative(other));
    return this;
  }

  id(): TypeIdentifier {
    return new TypeIdentifier(unsigned(callNative("TypeMeta.id", this)));
  }

  name(): string {
    return callNative("TypeMeta.name", this) as string;
  }

  itemsize(): number {
    return callNative("TypeMeta.itemsize", this) as number;
  }

  /** Whether it is any scalar type, or the given one. */
  isScalarType(type?: Dtype): boolean {
    return (
      type === undefined
        ? callNative("TypeMeta.isAnyScalarType", this)
        : callNative("TypeMeta.isScalarType", this, toNative(type))
    ) as boolean;
  }

  /** Throws for a type that is not one. */
  toScalarType(): Dtype {
    return (callNative("TypeMeta.toScalarType", this) as Dtype | null) ?? ScalarType.Undefined;
  }

  equals(other: TypeMeta): boolean {
    return callNative("TypeMeta.equals", this, other) as boolean;
  }

  // As in C++, each of these five gives a function, or null if the type has none.

  newFn(): (() => TypedMemory) | null {
    return this.#has("newFn") ? () => new TypedMemory(ADOPT, holdNative("TypeMeta.newFn", this)) : null;
  }

  placementNew(): ((memory: TypedMemory, count: number) => void) | null {
    return this.#procedure("placementNew");
  }

  copy(): ((from: TypedMemory, to: TypedMemory, count: number) => void) | null {
    return this.#procedure("copy");
  }

  placementDelete(): ((memory: TypedMemory, count: number) => void) | null {
    return this.#procedure("placementDelete");
  }

  deleteFn(): ((object: TypedMemory) => void) | null {
    return this.#procedure("deleteFn");
  }

  #has(name: string): boolean {
    return (callNative("TypeMeta.functions", this) as Record<string, boolean>)[name] ?? false;
  }

  #procedure(name: string): ((...args: unknown[]) => void) | null {
    return this.#has(name) ? (...args) => void callNative(`TypeMeta.${name}`, this, ...args) : null;
  }
}
