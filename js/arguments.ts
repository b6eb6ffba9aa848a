// Python's calling convention: arguments in order, then any of the rest by name in a last options object.
import type { Trailing } from "./operator-types.ts";
import { describeValue } from "./runtime/errors.ts";
import { isPlainObject } from "./runtime/wire.ts";

export type Given<Types, Names extends readonly (keyof Types)[]> = {
  [Name in Names[number]]?: Types[Name] | undefined;
};
export type InOrder<Types, Names> = { -readonly [I in keyof Names]: Types[Names[I] & keyof Types] };

/** The calls that give some required arguments by name. */
type ByName<Types, Needed, Options, Named extends keyof Types = never> = Needed extends readonly [
  ...infer Fewer,
  infer Last extends keyof Types,
]
  ? | [...InOrder<Types, Fewer>, options: Pick<Types, Last | Named> & Options]
    | ByName<Types, Fewer, Options, Last | Named>
  : never;

export type Arguments<Types, Needed extends readonly (keyof Types)[], Optional extends readonly (keyof Types)[]> =
  | [...InOrder<Types, Needed>, ...Trailing<InOrder<Types, Optional>, Given<Types, Optional>>]
  | ByName<Types, Needed, Given<Types, Optional>>;

/** The arguments that were given, by name. `before` counts those that the caller has taken already. */
export function nameArguments(
  caller: string,
  names: readonly string[],
  args: readonly unknown[],
  before = 0,
): Record<string, unknown> {
  const rest = args.slice(before);
  while (rest.length > 0 && rest.at(-1) === undefined) rest.pop();
  const named = isPlainObject(rest.at(-1)) ? { ...(rest.pop() as Record<string, unknown>) } : {};
  const fail = (fault: string): TypeError => new TypeError(`${caller}: ${fault}`);
  if (args.length < before || rest.length > names.length)
    throw fail(`expected ${String(before)} to ${String(before + names.length)} arguments`);
  for (const key in named) if (!names.includes(key)) throw fail(`there is no option '${key}'`);
  rest.forEach((value, i) => {
    const key = names[i] as string;
    if (value !== undefined && named[key] !== undefined) throw fail(`'${key}' is given twice`);
    named[key] ??= value;
  });
  return named;
}

/** Every argument by name. An optional one that `defaults` lacks is null. */
export function bindArguments(
  caller: string,
  needed: readonly string[],
  optional: readonly string[],
  defaults: Readonly<Record<string, unknown>>,
  args: readonly unknown[],
): Record<string, unknown> {
  const names = [...needed, ...optional];
  const given = nameArguments(caller, names, args);
  return Object.fromEntries(
    names.map((name) => {
      const [value, fallback] = [given[name], defaults[name]];
      if (value === undefined && needed.includes(name)) throw new TypeError(`${caller}: '${name}' is missing`);
      if (value !== undefined && typeof fallback === "boolean" && typeof value !== "boolean")
        throw new TypeError(`${caller}: expected '${name}' to be a boolean, but got ${describeValue(value)}`);
      return [name, value === undefined ? (fallback ?? null) : value];
    }),
  );
}

export function checkRange(caller: string, name: string, value: unknown, least: number, most = Infinity): void {
  if (typeof value === "number" && value >= least && value <= most) return;
  const range = most === Infinity ? `at least ${String(least)}` : `from ${String(least)} to ${String(most)}`;
  throw new RangeError(`${caller}: expected '${name}' to be a number ${range}, but got ${describeValue(value)}`);
}
