// The handle that `x.grad` gives belongs to `x`, so reading a gradient leaves nothing to dispose.
import { callNative } from "../runtime/calls.ts";
import { internals, type Owner } from "../runtime/handle.ts";
import type { Tensor } from "../tensor.ts";

/** It never refers to the tensor that it is for, so that the finalizer can collect that one. */
class GradSlot {
  handle: Tensor | undefined;
  #home: Owner = [];

  /** It joins its tensor's scope, so that the scope can return it. */
  hold(handle: Tensor, home: Owner = []): void {
    this.handle = handle;
    this.#home = home;
    internals.moveTo(handle, home);
  }

  /** A handle that was kept or returned is the user's by now. Any other ends here, or with `heir`. */
  giveUp(heir?: Owner): void {
    const { handle } = this;
    this.handle = undefined;
    if (!handle || internals.ownerOf(handle) !== this.#home) return;
    if (heir) internals.moveTo(handle, heir);
    else handle.dispose();
  }
}

const slots = new WeakMap<Tensor, GradSlot>();

function slotOf(tensor: Tensor): GradSlot {
  let slot = slots.get(tensor);
  if (!slot) {
    slots.set(tensor, (slot = new GradSlot()));
    tensor.onDispose(slot.giveUp.bind(slot, undefined));
  }
  return slot;
}

export function readGrad(tensor: Tensor): Tensor | null {
  const slot = slots.get(tensor);
  const known = slot?.handle?.disposed ? undefined : slot?.handle;
  const found = callNative("Autograd.grad", tensor, known) as Tensor | true | null;
  if (found === true) return known ?? null;
  slot?.giveUp(internals.scopeOf());
  if (found) slotOf(tensor).hold(found, internals.scopeOf(tensor));
  return found;
}

export function writeGrad(tensor: Tensor, gradient: Tensor | null): void {
  callNative("Autograd.setGrad", tensor, gradient);
  const slot = slots.get(tensor);
  if (slot?.handle !== gradient) slot?.giveUp(internals.scopeOf());
}
