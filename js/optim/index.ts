// `torch.optim`
export * from "./algorithms.ts";
export { Optimizer, type OptimizerState, type ParamGroup, type ParamSource } from "./optimizer.ts";
export * as lrScheduler from "./schedulers.ts";
