/** "logSoftmax" for "log_softmax". A leading or a trailing underscore stays. */
export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_([a-z\d])/gi, (_, letter: string) => letter.toUpperCase());
}
