interface NodeModules {
  "node:os": typeof import("node:os");
  "node:url": typeof import("node:url");
  "node:vm": typeof import("node:vm");
  "node:worker_threads": typeof import("node:worker_threads");
}

/** Undefined outside Node. Asked for at run time, so that a bundler for the browser finds no import. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}
