// What a file may ask for. docs/checkpoints.md lists these, with the limits on values in cpp/formats/limits.h.

export const MAX_ENTRIES = 1_000_000;
export const MAX_NESTING = 1000;
/** Of a safetensors header, for which the format sets it, and of the index of a sharded model. */
export const MAX_JSON_BYTES = 100_000_000;

/** How large compressed entries may become together. Weights hardly compress, but fresh optimizer state does. */
export function maxInflatedBytes(compressedBytes: number): number {
  return Math.max(2 ** 28, 100 * compressedBytes);
}
