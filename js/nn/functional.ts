// `torch.nn.functional`: the operators that belong there as they are, and the functions that wrap others.
export * from "../generated/functional.ts";
export * from "./functional/layers.ts";
export * from "./functional/losses.ts";
export * from "./functional/pooling.ts";
export * from "./functional/resizing.ts";
