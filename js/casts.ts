import * as dtypes from "./dtype.ts";

/** Python's methods such as `x.float()`, by the dtype that each gives. */
export const CASTS = {
  bool: dtypes.bool,
  byte: dtypes.uint8,
  char: dtypes.int8,
  short: dtypes.int16,
  int: dtypes.int32,
  long: dtypes.int64,
  half: dtypes.float16,
  bfloat16: dtypes.bfloat16,
  float: dtypes.float32,
  double: dtypes.float64,
  cfloat: dtypes.complex64,
  cdouble: dtypes.complex128,
} as const;
