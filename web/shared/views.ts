// Tables, figures and charts.
import { element, shape } from "./dom.ts";
import { formatCount } from "./format.ts";

/** A file may have a million tensors, so rows are added as they are asked for. */
export function table(heads: readonly string[], rows: readonly (readonly string[])[]): HTMLElement {
  const PAGE = 200;
  const rowOf = (tag: "th" | "td", cells: readonly string[]) =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody");
  const more = element("button", { type: "button" });
  const extend = (): void => {
    body.append(...rows.slice(body.rows.length, body.rows.length + PAGE).map((row) => rowOf("td", row)));
    more.hidden = body.rows.length === rows.length;
    more.textContent = `Show more of the other ${formatCount(rows.length - body.rows.length)}`;
  };
  more.addEventListener("click", extend);
  extend();
  const whole = element("table", {}, element("thead", {}, rowOf("th", heads)), body);
  return element("div", { className: "scroller", tabIndex: 0 }, whole, more);
}

export function figures(values: Readonly<Record<string, string>>): HTMLElement {
  const items = Object.entries(values).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  return element("dl", { className: "figures" }, ...items);
}

export interface Bar {
  readonly label: string;
  readonly value: number;
}

/** A bar of value `full` fills its track. By default the largest does. */
export function bars(items: readonly Bar[], format: (value: number) => string, full?: number): HTMLElement {
  const largest = Math.max(...items.map(({ value }) => value));
  const rows = items.map(({ label, value }) => {
    const fill = element("span", { className: "fill" });
    fill.style.width = `${String((100 * value) / ((full ?? largest) || 1))}%`;
    return element(
      "li",
      { className: value > 0 && value === largest ? "largest" : "" },
      element("span", { className: "label", title: label }, label),
      element("span", { className: "track" }, fill),
      element("span", { className: "value" }, format(value)),
    );
  });
  return element("ul", { className: "bars" }, ...rows);
}

/** One value for each of the first of `steps` steps. */
export function curve(name: string, values: readonly number[], steps: number): HTMLElement {
  const top = Math.max(1, Math.ceil(2 * Math.max(...values.filter(Number.isFinite))) / 2);
  const points = values.map(
    (value, step) => `${String(step / (steps - 1))},${String(1 - (value <= top ? value / top : 1))}`,
  );
  const label = `${name} over ${String(values.length)} steps`;
  const axis = (className: string, ...marks: string[]) =>
    element("span", { className }, ...marks.map((mark) => element("span", {}, mark)));
  return element(
    "div",
    { className: "curve" },
    axis("vertical", top.toFixed(1), "0"),
    shape(
      "svg",
      { viewBox: "-0.01 -0.03 1.02 1.06", preserveAspectRatio: "none", role: "img", "aria-label": label },
      shape("polyline", { points: points.join(" ") }),
    ),
    axis("horizontal", "0", `${name} by step`, String(steps)),
  );
}
