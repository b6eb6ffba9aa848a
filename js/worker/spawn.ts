// Starts the package's own worker. Its script is self-contained, so a bundler need only copy it as it does a binary.
import { packageFile } from "../runtime/binaries.ts";
import { isNode, nodeModule } from "../runtime/node.ts";
import type { WorkerLike } from "./connection.ts";

export function spawn(): WorkerLike {
  const script = packageFile(new URL("./worker-thread.js", import.meta.url));
  if (isNode) {
    const threads = nodeModule("node:worker_threads");
    return new threads.Worker(nodeModule("node:url").fileURLToPath(script), { execArgv: [] });
  }
  if (new URL(script).origin === location.origin) return new Worker(script, { type: "module" });
  // A worker's script must be of the page's own origin, but it may import one from a CDN.
  const importer = URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
  const worker = new Worker(importer, { type: "module" });
  const revoke = (): void => {
    URL.revokeObjectURL(importer);
  };
  for (const type of ["message", "error"]) worker.addEventListener(type, revoke, { once: true });
  return worker;
}
