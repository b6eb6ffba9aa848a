// Python's arguments, as a user would write them in JS.
import { camelCase, decode } from "./values.js";

/** Like `decode`, with floats as plain numbers. */
export const decodePlain = (value) =>
  value?.float ? Number(value.float) : (value?.tuple?.map(decodePlain) ?? decode(value));

/** An encoded dict of keyword arguments as a last options object, unless it is empty. */
export const decodeOptions = ({ dict }) =>
  dict.length > 0 ? [Object.fromEntries(dict.map(([key, value]) => [camelCase(key), decodePlain(value)]))] : [];
