import { flatten, unflatten } from "../../generated/function.ts";
import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import { perDimension, type Sizes } from "../functional/define.ts";
import { functionFamily } from "./layer.ts";

const calling = functionFamily<{
  startDim: number;
  endDim: number;
  dim: number;
  unflattenedSize: readonly number[];
  size: Sizes | null;
  scaleFactor: Sizes | null;
  mode: "nearest" | "nearest-exact" | "area" | "inter-area" | "linear" | "bilinear" | "bicubic" | "trilinear";
  alignCorners: boolean | null;
  recomputeScaleFactor: boolean | null;
  upscaleFactor: number;
  downscaleFactor: number;
  padding: Sizes;
}>({ startDim: 1, endDim: -1, mode: "nearest" });

const padding2d = (mode: string) =>
  calling((input: Tensor, sides: Sizes) => F.pad(input, perDimension(sides, 4), mode), ["padding"], []);

export class Flatten extends calling(flatten, [], ["startDim", "endDim"]) {}
export class Unflatten extends calling(unflatten, ["dim", "unflattenedSize"], []) {}
export class Upsample extends calling(
  F.interpolate,
  [],
  ["size", "scaleFactor", "mode", "alignCorners", "recomputeScaleFactor"],
) {}
export class PixelShuffle extends calling(F.pixelShuffle, ["upscaleFactor"], []) {}
export class PixelUnshuffle extends calling(F.pixelUnshuffle, ["downscaleFactor"], []) {}
export class ZeroPad2d extends padding2d("constant") {}
export class ReflectionPad2d extends padding2d("reflect") {}
export class ReplicationPad2d extends padding2d("replicate") {}
