/** Names come from files, and must not be able to move a terminal's cursor or reorder its text. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (letter) => `\\u{${(letter.codePointAt(0) ?? 0).toString(16)}}`);
}

/** Rows in aligned columns. The first `leftColumns` align left, and the others right. */
export function formatTable(rows: readonly (readonly string[])[], leftColumns = 1): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const align = (cell: string, column: number): string =>
    cell[column < leftColumns ? "padEnd" : "padStart"](widths[column] ?? 0);
  return cells.map((row) => row.map(align).join("  ").trimEnd()).join("\n");
}
