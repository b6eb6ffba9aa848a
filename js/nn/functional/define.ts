// Gives a function written in TypeScript the calling convention of the generated operators.
import { type Given, type InOrder, nameArguments } from "../../arguments.ts";
import type { Trailing } from "../../operator-types.ts";
import { describeValue } from "../../runtime/errors.ts";
import { scope } from "../../runtime/scope.ts";

/** One size for every spatial dimension, or one for each. */
export type Sizes = number | readonly number[];

export function perDimension(sizes: Sizes, dims: number): readonly number[] {
  return typeof sizes === "number" ? Array<number>(dims).fill(sizes) : sizes;
}

/**
 * Makes a `define` for functions whose optional arguments have `Types`. Each takes the required arguments of `body`,
 * then the optional `names` in order or in a last options object. Its temporary tensors are freed as it returns.
 */
export function definer<Types>() {
  return <const Names extends readonly (keyof Types & string)[], Required extends unknown[], Result extends object>(
      name: string,
      names: Names,
      body: (options: Given<Types, Names>, ...required: Required) => Result,
    ) =>
    (...args: [...Required, ...Trailing<InOrder<Types, Names>, Given<Types, Names>>]): Result => {
      const count = body.length - 1;
      const options = nameArguments(name, names, args, count);
      return scope<object>(() => body(options as Given<Types, Names>, ...(args.slice(0, count) as Required))) as Result;
    };
}

/** The number that ATen has for a choice, which is its position. */
export function numberOf<Choice extends string>(option: string, choices: readonly Choice[], choice: Choice): number {
  const position = choices.indexOf(choice);
  if (position >= 0) return position;
  throw new TypeError(`expected '${option}' to be one of ${choices.join(", ")}, but got ${describeValue(choice)}`);
}
