export const formatCount = (count: number): string => count.toLocaleString("en");

export const formatShare = (share: number): string => `${(100 * share).toFixed(1)}%`;

const threeDigits = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function formatBytes(bytes: number): string {
  const UNITS = ["B", "KB", "MB", "GB", "TB"];
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${threeDigits(bytes / 1000 ** power)} ${UNITS[power] ?? ""}`;
}

export function formatTime(milliseconds: number): string {
  if (milliseconds >= 1000) return `${threeDigits(milliseconds / 1000)} s`;
  return milliseconds < 1 ? `${threeDigits(milliseconds * 1000)} µs` : `${threeDigits(milliseconds)} ms`;
}
