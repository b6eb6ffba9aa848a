// What the built-in modules are made from: a list of constructor arguments, which become fields.
import { type Arguments, bindArguments } from "../../arguments.ts";
import type { Dtype } from "../../dtype.ts";
import type { Device } from "../../operator-types.ts";
import { ops } from "../../ops.ts";
import { scope } from "../../runtime/scope.ts";
import type { Tensor } from "../../tensor.ts";
import { kaimingUniform_, uniform_ } from "../init.ts";
import { Module } from "../module.ts";
import { Parameter } from "../parameter.ts";

export interface Placement {
  device: Device | null;
  dtype: Dtype | null;
}

export type Weighted = Pick<Module, "registerParameter"> & Placement;

/** The last arguments of every layer that has weights. */
export const PLACEMENT = ["device", "dtype"] as const;

export type Names<Types> = readonly (keyof Types & string)[];

/** The argument `bias` becomes `hasBias`, since a parameter takes its name. */
export type Fields<Types, Name extends keyof Types> = Pick<Types, Exclude<Name, "bias">> &
  ("bias" extends Name ? { readonly hasBias: boolean } : unknown);

export type LayerClass<Types, Needed extends Names<Types>, Optional extends Names<Types>, More = unknown> = new (
  ...args: Arguments<Types, Needed, Optional>
) => Module & More & Fields<Types, Needed[number] | Optional[number]>;

/**
 * Makes base classes for a family of layers, whose arguments have `Types`, and `shared` as their usual defaults.
 * The constructor ends by calling the subclass's `makeParts`, in a scope.
 */
export function layerFamily<Types>(shared: Partial<Types>) {
  return <const Needed extends Names<Types>, const Optional extends Names<Types>>(
    needed: Needed,
    optional: Optional,
    defaults?: Partial<Types>,
  ) =>
    class extends Module {
      declare makeParts?: () => void;

      constructor(...args: unknown[]) {
        super();
        const { bias, ...fields } = bindArguments(new.target.name, needed, optional, { ...shared, ...defaults }, args);
        Object.assign(this, fields, bias === undefined ? {} : { hasBias: bias });
        try {
          if (this.makeParts) scope(this.makeParts.bind(this));
        } catch (error) {
          for (const parameter of this.parameters({ recurse: false })) parameter.dispose();
          for (const child of this.children()) if (!Object.values(fields).includes(child)) child.dispose();
          throw error;
        }
      }
    } as unknown as LayerClass<Types, Needed, Optional>;
}

/** Like `layerFamily`, for layers that only call a function: with their inputs, and then their arguments. */
export function functionFamily<Types, Forward = (input: Tensor) => Tensor>(shared: Partial<Types>) {
  const layer = layerFamily<Record<string, unknown>>(shared);
  return <const Needed extends Names<Types>, const Optional extends Names<Types>>(
    call: (...args: never) => unknown,
    needed: Needed,
    optional: Optional,
    defaults?: Partial<Types>,
  ) =>
    class extends (layer(needed, optional, defaults) as typeof Module) {
      override forward(...inputs: unknown[]): unknown {
        const fields = this as Record<string, unknown>;
        const options: Record<string, unknown> = {};
        for (const name of optional) options[name] = fields[name] ?? undefined;
        return Reflect.apply(call, this, [...inputs, ...needed.map((name) => fields[name]), options]);
      }
    } as unknown as LayerClass<Types, Needed, Optional, { forward: Forward }>;
}

export const placementOf = ({ device, dtype }: Placement): Placement => ({ device, dtype });

/** Registers a parameter that holds `value` everywhere. */
export function addParameter(layer: Weighted, name: string, shape: readonly number[], value = 0): Parameter {
  const parameter = new Parameter(ops.aten.empty(shape, placementOf(layer)).fill_(value));
  layer.registerParameter(name, parameter);
  return parameter;
}

/** Registers a parameter if it is wanted, and else leaves its field null. */
export function addParameterIf(isWanted: boolean, ...args: Parameters<typeof addParameter>): void {
  if (isWanted) addParameter(...args);
  else args[0].registerParameter(args[1], null);
}

/** Draws the weight and the bias of a linear layer or a convolution, both within 1 / sqrt(fan in). */
export function drawWeights(weight: Tensor, bias: Tensor | null): void {
  kaimingUniform_(weight, Math.sqrt(5));
  const bound = weight.numel() === 0 ? 0 : 1 / Math.sqrt(weight.numel() / weight.size(0));
  if (bias) uniform_(bias, -bound, bound);
}
