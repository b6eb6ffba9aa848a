// Draws the steps from the top down, with an arc for each value that skips rows.
import { element, shape } from "../shared/dom.ts";
import { formatCount } from "../shared/format.ts";
import type { Step } from "./graph.ts";

const BOX = { width: 220, height: 36, pitch: 48, indent: 12, letters: 30 };
const ARC_ROOM = 60;
const MOST_STEPS = 2000;

const leftOf = ({ depth }: Step): number => 1 + BOX.indent * Math.min(depth, 4);
const abridge = (text: string): string => (text.length > BOX.letters ? `${text.slice(0, BOX.letters - 1)}…` : text);

function edge(from: number, to: number): SVGElement {
  const [top, bottom] = [from * BOX.pitch, to * BOX.pitch];
  const reach = Math.min(1.3 * ARC_ROOM, 14 * Math.log2(to - from) + 10);
  const path =
    to === from + 1
      ? ["M", BOX.width / 2, top + BOX.height, "V", bottom]
      : ["M", BOX.width, top + BOX.height / 2, "c", reach, 0, reach, bottom - top, 0, bottom - top];
  return shape("path", { d: path.join(" ") });
}

function box(step: Step, row: number): SVGElement {
  const { label, detail, kind } = step;
  const [x, y] = [leftOf(step), row * BOX.pitch];
  const middle = (x + BOX.width) / 2;
  return shape(
    "g",
    { class: kind },
    shape("title", {}, `${label} ${detail}${kind === "missing" ? " (not supported)" : ""}`),
    shape("rect", { x, y, width: BOX.width - x, height: BOX.height, rx: 7 }),
    shape("text", { x: middle, y: y + (detail ? 15 : 22) }, abridge(label)),
    shape("text", { x: middle, y: y + 29, class: "detail" }, abridge(detail)),
  );
}

export function graphView(all: readonly Step[]): HTMLElement[] {
  const steps = all.slice(0, MOST_STEPS);
  const [width, height] = [BOX.width + ARC_ROOM, steps.length * BOX.pitch];
  const drawing = shape("svg", { class: "graph", width, height, viewBox: [0, -1, width, height].join(" ") });
  steps.forEach(({ sources }, row) => {
    for (const source of sources) drawing.append(edge(source, row));
  });
  drawing.append(...steps.map(box));
  const note = `The first ${formatCount(steps.length)} of ${formatCount(all.length)} steps.`;
  return [
    element("h2", {}, "Graph"),
    element("div", { className: "scroller tall", tabIndex: 0 }, drawing),
    element("p", { className: "note", hidden: steps.length === all.length }, note),
  ];
}
