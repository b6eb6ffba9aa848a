// Values that may be shared or circular, from the rows that cpp/formats/value_table.h lays them out in.
import { PythonObject } from "../python-object.ts";
import { freezeTuple } from "../runtime/tuples.ts";
import { narrowInteger } from "../runtime/wire.ts";

const LIST = 0;
const TUPLE = 1;
const SET = 2;
const RECORD = 3;
const MAP = 4;
const OBJECT = 5;
const BIG_INTEGER = 6;

type Row = [kind: number, children: unknown[], links: number[]];

function toBigInt(littleEndian: Uint8Array): bigint {
  const digits = Array.from(littleEndian, (byte) => byte.toString(16).padStart(2, "0")).reverse();
  return BigInt.asIntN(8 * littleEndian.length, BigInt(`0x${digits.join("")}`));
}

function createEmpty([kind, children, [link = 0]]: Row, table: readonly unknown[]): unknown {
  if (kind === LIST || kind === TUPLE) return children;
  if (kind === BIG_INTEGER) return narrowInteger(toBigInt(table[children[link] as number] as Uint8Array));
  if (kind === OBJECT) return new PythonObject();
  if (kind === RECORD) return {};
  return kind === SET ? new Set() : new Map();
}

function fill(target: unknown, [kind, children]: Row): void {
  if (kind === TUPLE) freezeTuple(children, null);
  if (kind === SET) for (const child of children) (target as Set<unknown>).add(child);
  if (kind === OBJECT) {
    const [className, args, kwargs, state, items, entries] = children;
    Object.assign(target as PythonObject, { className, args, kwargs, state, items, entries });
  }
  for (let i = 0; (kind === RECORD || kind === MAP) && i < children.length; i += 2) {
    const [key, value] = [children[i], children[i + 1]];
    if (kind === MAP) (target as Map<unknown, unknown>).set(key, value);
    // Defined and not assigned, so that a key such as `__proto__` stays data.
    else Object.defineProperty(target, key as string, { value, enumerable: true, writable: true, configurable: true });
  }
}

/** Every container is made empty first, so that each can then be filled with any other. */
export function fromTable(table: readonly unknown[]): unknown {
  const values = table.map((row) => (Array.isArray(row) ? createEmpty(row as Row, table) : row));
  table.forEach((row, number) => {
    if (!Array.isArray(row)) return;
    const [, children, links] = row as Row;
    for (const link of links) children[link] = values[children[link] as number];
    fill(values[number], row as Row);
  });
  return (values[0] as unknown[])[0];
}
