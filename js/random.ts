import type { Integer } from "./operator-types.ts";
import { operatorFunction } from "./runtime/calls.ts";

const seedGenerator = operatorFunction("torch_wasm::manual_seed");

/** After this, `rand`, `randn` and `randperm` give the numbers that PyTorch gives on a CPU. */
export function manualSeed(seed: Integer): void {
  seedGenerator(typeof seed === "bigint" ? BigInt.asIntN(64, seed) : seed);
}
