export function quantile(times, share) {
  return times.toSorted((a, b) => a - b)[Math.round(share * (times.length - 1))];
}

/** "12.3 (12.1-12.6)": the median, and the first and third quartiles. */
export function summarize(times) {
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(times, share).toPrecision(3));
  return `${Number(median)} (${Number(low)}-${Number(high)})`;
}

export function printTable(heads, rows) {
  for (const row of [heads, heads.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
}
