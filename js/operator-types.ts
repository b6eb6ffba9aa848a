// The types that the generated operator signatures are written in.
import type { Complex } from "./complex.ts";

export type Integer = number | bigint;

/** A whole number counts as an int, as it would in Python. */
export type Scalar = number | bigint | boolean | Complex;

export type Device = "cpu" | "meta";

export type MemoryFormat = "contiguous_format" | "preserve_format" | "channels_last" | "channels_last_3d";

/** The first few of the optional positional arguments, and then perhaps an options object. */
export type Trailing<Positional extends unknown[], Options> =
  | [...Positional, options?: Options]
  | (Positional extends [...infer Fewer, unknown] ? Trailing<Fewer, Options> : never);
