// Between a canvas's pixels and tensors.
import { tensor } from "./creation.ts";
import { uint8 } from "./dtype.ts";
import { scope } from "./runtime/scope.ts";
import type { Tensor } from "./tensor.ts";

/** An ImageData, or the same fields where there is no such class. */
export interface Pixels {
  /** Red, green, blue and alpha for each pixel, row by row. */
  readonly data: Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

/** A uint8 tensor of shape [channels, height, width], as torchvision reads an image. `channels` is 3, or 4 with alpha. */
export function fromImageData({ data, width, height }: Pixels, { channels = 3 }: { channels?: 3 | 4 } = {}): Tensor {
  if (![3, 4].includes(channels))
    throw new RangeError(`fromImageData: expected 3 or 4 channels, but got ${String(channels)}`);
  return scope(() =>
    tensor(data, { shape: [height, width, 4] })
      .permute([2, 0, 1])
      .narrow(0, 0, channels)
      .contiguous(),
  );
}

/** From shape [height, width] or [1, 3 or 4, height, width], with uint8 values, or bool, or floats from 0 to 1. */
export function toImageData(image: Tensor): ImageData {
  const { dtype, shape } = image;
  const [channels = 0, height = 0, width = 0] = shape.length === 2 ? [1, ...shape] : shape;
  if (shape.length < 2 || shape.length > 3 || ![1, 3, 4].includes(channels)) {
    throw new RangeError(
      `toImageData: expected the shape [height, width] or [1, 3 or 4, height, width], but got [${shape.join(", ")}]`,
    );
  }
  if (dtype.isSigned && !dtype.isFloatingPoint)
    throw new TypeError(`toImageData: expected uint8, bool or floats, but got ${dtype.name}`);
  const bytes = scope(() => {
    const levels = dtype === uint8 ? image : image.mul(255).round().clamp(0, 255);
    const pixels = image.newFull([height, width, 4], 255, { dtype: uint8 });
    pixels.permute([2, 0, 1]).narrow(0, 0, Math.max(channels, 3)).copy_(levels);
    return pixels.toTypedArray<Uint8Array<ArrayBuffer>>();
  });
  const data = new Uint8ClampedArray(bytes.buffer);
  return typeof ImageData === "undefined"
    ? { data, width, height, colorSpace: "srgb" }
    : new ImageData(data, width, height);
}
