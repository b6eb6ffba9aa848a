import * as torch from "torch-wasm";

/** A test whose body runs in a scope. */
export function scoped(name, body) {
  test(name, () => torch.scope(() => void body()));
}
