import { casesOf } from "../support/cases.js";

export const MODELS = ["resnet18", "mobilenet_v2", "minilm"];

export const casesOfModel = (name) => casesOf("pretrained", { args: [name] });
