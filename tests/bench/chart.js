// A bar chart as SVG, for the docs.
const [WIDTH, LABELS, BAR, GAP, TOP] = [720, 130, 14, 12, 50];
const COLOURS = ["#f0a78f", "#c8431c"];

/** `series` are `{ name, ratios }`, with one ratio for each label. The labels are the benchmark's own. */
export function ratioChart(title, labels, series) {
  const scale = (WIDTH - LABELS - 50) / Math.max(...series.flatMap(({ ratios }) => ratios));
  const groupHeight = series.length * BAR + GAP;
  const height = TOP + labels.length * groupHeight + 16;
  const text = (x, y, content, anchor = "start") =>
    `<text x="${x.toFixed(0)}" y="${y}" text-anchor="${anchor}">${content}</text>`;
  const bar = (x, y, width, position) =>
    `<rect x="${x}" y="${y}" width="${width.toFixed(0)}" height="${BAR - 2}" fill="${COLOURS[position]}"/>`;
  const parts = [
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<g font-weight="bold">${text(LABELS, 18, title)}</g>`,
    ...series.flatMap(({ name }, i) => [bar(LABELS + 110 * i, 27, 12, i), text(LABELS + 110 * i + 18, 37, name)]),
    ...labels.flatMap((label, row) => [
      text(LABELS - 8, TOP + row * groupHeight + (series.length * BAR) / 2 + 3, label, "end"),
      ...series.flatMap(({ ratios }, i) => {
        const [y, width] = [TOP + row * groupHeight + i * BAR, ratios[row] * scale];
        return [bar(LABELS, y, width, i), text(LABELS + width + 5, y + 10, `${ratios[row].toFixed(1)}x`)];
      }),
    ]),
    `<path d="M${(LABELS + scale).toFixed(0)} ${TOP - 4}V${height - 20}" stroke="#222" stroke-dasharray="3 3"/>`,
    text(LABELS + scale, height - 6, "1x", "middle"),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#222">\n${parts.join("\n")}\n</svg>\n`;
}
