/** "logSoftmax" for "log_softmax". A leading or a trailing underscore stays. */
export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_([a-z\d])/gi, (_, letter: string) => letter.toUpperCase());
}

/** "weight_decay" for "weightDecay". */
export function snakeCase(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function renameKeys(record: object, rename: (key: string) => string): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), value]));
}
