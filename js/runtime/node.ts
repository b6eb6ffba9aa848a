interface NodeModules {
  "node:fs": typeof import("node:fs");
  "node:os": typeof import("node:os");
  "node:path": typeof import("node:path");
  "node:url": typeof import("node:url");
  "node:vm": typeof import("node:vm");
  "node:worker_threads": typeof import("node:worker_threads");
}

const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };

export const isNode = process?.getBuiltinModule !== undefined;

/** Only where `isNode`. Modules are asked for at run time, so that a bundler for the browser finds no import. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] {
  return process?.getBuiltinModule?.(name) as NodeModules[Name];
}
