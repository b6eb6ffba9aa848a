// `torch.autograd`
export { backward, type BackwardOptions, grad, type GradOptions } from "./engine.ts";
export { Function, type FunctionContext } from "./function.ts";
export type { GradientHook, RemovableHook } from "./hooks.ts";
