// `torch.nn`
export * as functional from "./functional.ts";
export * as init from "./init.ts";
export { type IncompatibleKeys, Module } from "./module.ts";
export * from "./modules/activations.ts";
export * from "./modules/attention.ts";
export * from "./modules/containers.ts";
export * from "./modules/convolution.ts";
export * from "./modules/linear.ts";
export * from "./modules/losses.ts";
export * from "./modules/normalization.ts";
export * from "./modules/pooling.ts";
export * from "./modules/recurrent.ts";
export * from "./modules/shaping.ts";
export * from "./modules/transformer.ts";
export { Buffer, Parameter } from "./parameter.ts";
export * as utils from "./utils.ts";
