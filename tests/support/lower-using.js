// A Jest transformer, so that tests can say `using` on Node 20 too.
import { transformSync } from "esbuild";

export default {
  process: (source, sourcefile) => transformSync(source, { sourcefile, target: "es2022", sourcemap: "inline" }),
};
