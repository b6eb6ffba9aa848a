export function quantile(times, share) {
  return times.toSorted((a, b) => a - b)[Math.round(share * (times.length - 1))];
}

export const median = (times) => quantile(times, 0.5);

export const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

export const ratioText = (ratio) => `${ratio.toFixed(2)}x`;

/** "12.3 (12.1-12.6)": the median, and the first and third quartiles. */
export function summarize(times) {
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(times, share).toPrecision(3));
  return `${Number(middle)} (${Number(low)}-${Number(high)})`;
}

export function printTable(heads, rows) {
  for (const row of [heads, heads.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
}
