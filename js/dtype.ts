export type TypedArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array
  | BigUint64Array;

type Category = "bool" | "signed" | "unsigned" | "floating" | "unsigned floating" | "complex";

const byNumber: Dtype[] = [];

/** The type of a tensor's elements. There is one frozen object for each, so they compare with `===`. */
export class Dtype {
  readonly name: string;
  /** PyTorch's number for it, as in C++. */
  readonly scalarType: number;
  /** In bytes. */
  readonly itemsize: number;
  readonly isFloatingPoint: boolean;
  readonly isComplex: boolean;
  readonly isSigned: boolean;

  /** @internal */
  constructor(name: string, scalarType: number, itemsize: number, category: Category) {
    this.name = name;
    this.scalarType = scalarType;
    this.itemsize = itemsize;
    this.isFloatingPoint = category.endsWith("floating");
    this.isComplex = category === "complex";
    this.isSigned = category !== "bool" && !category.startsWith("unsigned");
    byNumber[scalarType] = Object.freeze(this);
  }

  toString(): string {
    return `torch.${this.name}`;
  }

  toJSON(): string {
    return this.name;
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }
}

export function dtypeNumbered(scalarType: number): Dtype | undefined {
  return byNumber[scalarType];
}

// These exist before the runtime has started, so they repeat cpp/core/scalar_type.h. A test keeps the two equal.
export const uint8 = new Dtype("uint8", 0, 1, "unsigned");
export const int8 = new Dtype("int8", 1, 1, "signed");
export const int16 = new Dtype("int16", 2, 2, "signed");
export const int32 = new Dtype("int32", 3, 4, "signed");
export const int64 = new Dtype("int64", 4, 8, "signed");
export const float16 = new Dtype("float16", 5, 2, "floating");
export const float32 = new Dtype("float32", 6, 4, "floating");
export const float64 = new Dtype("float64", 7, 8, "floating");
export const complex64 = new Dtype("complex64", 9, 8, "complex");
export const complex128 = new Dtype("complex128", 10, 16, "complex");
export const bool = new Dtype("bool", 11, 1, "bool");
export const bfloat16 = new Dtype("bfloat16", 15, 2, "floating");
export const uint16 = new Dtype("uint16", 27, 2, "unsigned");
export const uint32 = new Dtype("uint32", 28, 4, "unsigned");
export const uint64 = new Dtype("uint64", 29, 8, "unsigned");
export const float8E5m2 = new Dtype("float8_e5m2", 23, 1, "floating");
export const float8E4m3fn = new Dtype("float8_e4m3fn", 24, 1, "floating");
export const float8E5m2fnuz = new Dtype("float8_e5m2fnuz", 25, 1, "floating");
export const float8E4m3fnuz = new Dtype("float8_e4m3fnuz", 26, 1, "floating");
export const float8E8m0fnu = new Dtype("float8_e8m0fnu", 44, 1, "unsigned floating");
