// `torch.utils`
export * as data from "./data.ts";
