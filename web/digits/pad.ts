// A canvas to draw on, whose drawing is read as the data set has its digits: 8 by 8, bold, and of full height.
import { contextOf, element } from "../shared/dom.ts";

type Point = readonly [x: number, y: number];

const SIDE = 8;
/** The data set's images are counts of ink in blocks of 4 by 4 pixels. */
const BLOCK = 4;
/** As shares of the side. */
const PEN = { shown: 0.065, read: 0.17 };
const WIDEST = 0.52;

function trace(
  canvas: HTMLCanvasElement,
  strokes: readonly (readonly Point[])[],
  pen: number,
): CanvasRenderingContext2D {
  const context = contextOf(canvas);
  context.reset();
  context.scale(canvas.width, canvas.height);
  Object.assign(context, { lineWidth: pen, lineCap: "round", lineJoin: "round", strokeStyle: "white" });
  for (const stroke of strokes) {
    context.beginPath();
    for (const [x, y] of stroke) context.lineTo(x, y);
    context.stroke();
  }
  return context;
}

function centre(strokes: readonly (readonly Point[])[]): Point[][] {
  const extent = (axis: 0 | 1) => {
    const values = strokes.flat().map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { middle: (least + most) / 2, size: Math.max(most - least, 0.01) };
  };
  const [across, down] = [extent(0), extent(1)];
  const scaleY = (1 - PEN.read) / down.size;
  const scaleX = Math.min(scaleY, WIDEST / across.size);
  return strokes.map((stroke) =>
    stroke.map(([x, y]) => [0.5 + (x - across.middle) * scaleX, 0.5 + (y - down.middle) * scaleY]),
  );
}

export class Pad {
  readonly #canvas: HTMLCanvasElement;
  #strokes: Point[][] = [];

  /** `onDraw` gets 64 values from 0 to 1. */
  constructor(canvas: HTMLCanvasElement, onDraw: (ink: Float32Array) => void) {
    this.#canvas = canvas;
    const extend = ({ offsetX, offsetY }: PointerEvent): void => {
      this.#strokes.at(-1)?.push([offsetX / canvas.clientWidth, offsetY / canvas.clientHeight]);
      trace(canvas, this.#strokes, PEN.shown);
      onDraw(this.#read());
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#strokes.push([]);
      extend(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) extend(event);
    });
  }

  /** Replaces the drawing with 64 values, or with nothing. */
  show(ink: Float32Array = new Float32Array()): void {
    this.#strokes = [];
    const context = trace(this.#canvas, [], 0);
    context.fillStyle = "white";
    ink.forEach((value, index) => {
      context.globalAlpha = value;
      context.fillRect((index % SIDE) / SIDE, Math.floor(index / SIDE) / SIDE, 1 / SIDE, 1 / SIDE);
    });
  }

  #read(): Float32Array {
    const side = SIDE * BLOCK;
    const small = element("canvas", { width: side, height: side });
    const { data } = trace(small, centre(this.#strokes), PEN.read).getImageData(0, 0, side, side);
    const ink = new Float32Array(SIDE * SIDE);
    for (let pixel = 0; pixel < side * side; pixel++) {
      const block = Math.floor(pixel / side / BLOCK) * SIDE + Math.floor((pixel % side) / BLOCK);
      ink[block] = (ink[block] ?? 0) + (data[4 * pixel + 3] ?? 0) / (255 * BLOCK * BLOCK);
    }
    return ink;
  }
}
