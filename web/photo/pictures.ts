import { contextOf, element } from "../shared/dom.ts";

/** The middle square of a photo, at this size. The browser decodes and scales it off the page's thread. */
async function squareOf(photo: Blob, size: number): Promise<ImageBitmap> {
  const whole = await createImageBitmap(photo).catch((cause: unknown) => {
    throw new Error(`${photo instanceof File ? photo.name : "the file"} is not an image that this browser reads`, {
      cause,
    });
  });
  const side = Math.min(whole.width, whole.height);
  const scaling = { resizeWidth: size, resizeHeight: size, resizeQuality: "high" } as const;
  return createImageBitmap(whole, (whole.width - side) / 2, (whole.height - side) / 2, side, side, scaling).finally(
    () => {
      whole.close();
    },
  );
}

export async function paint(canvas: HTMLCanvasElement, photo: Blob): Promise<CanvasRenderingContext2D> {
  const square = await squareOf(photo, canvas.width);
  const context = contextOf(canvas);
  context.fillStyle = "white"; // For a photo with transparent parts.
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(square, 0, 0);
  square.close();
  return context;
}

/** What the model sees of a photo. */
export async function pixelsOf(photo: Blob): Promise<ImageData> {
  const SIZE = 224;
  const context = await paint(element("canvas", { width: SIZE, height: SIZE }), photo);
  return context.getImageData(0, 0, SIZE, SIZE);
}
