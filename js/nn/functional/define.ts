// Gives a function written in TypeScript the calling convention of the generated operators.
import type { Trailing } from "../../operator-types.ts";
import { describeValue } from "../../runtime/errors.ts";
import { scope } from "../../runtime/scope.ts";
import { isPlainObject } from "../../runtime/wire.ts";

/** One size for every spatial dimension, or one for each. */
export type Sizes = number | readonly number[];

export function perDimension(sizes: Sizes, dims: number): readonly number[] {
  return typeof sizes === "number" ? Array<number>(dims).fill(sizes) : sizes;
}

type Given<Types, Names extends readonly (keyof Types)[]> = { [Name in Names[number]]?: Types[Name] | undefined };
type InOrder<Types, Names extends readonly (keyof Types)[]> = { -readonly [I in keyof Names]: Types[Names[I]] };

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
      const rest: unknown[] = args.slice(count);
      while (rest.length > 0 && rest.at(-1) === undefined) rest.pop();
      const options = isPlainObject(rest.at(-1)) ? { ...(rest.pop() as Record<string, unknown>) } : {};
      const fail = (fault: string): TypeError => new TypeError(`${name}: ${fault}`);
      if (args.length < count || rest.length > names.length)
        throw fail(`expected ${String(count)} to ${String(count + names.length)} arguments`);
      const unknown = Object.keys(options).find((key) => !(names as readonly string[]).includes(key));
      if (unknown !== undefined) throw fail(`there is no option '${unknown}'`);
      for (const [i, key] of names.slice(0, rest.length).entries()) {
        if (rest[i] !== undefined && options[key] !== undefined) throw fail(`'${key}' is given twice`);
        options[key] ??= rest[i];
      }
      return scope<object>(() => body(options as Given<Types, Names>, ...(args.slice(0, count) as Required))) as Result;
    };
}

/** The number that ATen has for a choice, which is its position. */
export function numberOf<Choice extends string>(option: string, choices: readonly Choice[], choice: Choice): number {
  const position = choices.indexOf(choice);
  if (position >= 0) return position;
  throw new TypeError(`expected '${option}' to be one of ${choices.join(", ")}, but got ${describeValue(choice)}`);
}
