import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { oracleCases } from "../../scripts/oracle.ts";

/** The cases that a script of tests/oracle writes, as files with one name and several extensions. */
export function casesOf(script, options) {
  const folder = oracleCases(script, options);
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return {
    folder,
    names: files.map((file) => file.slice(0, -".json".length)),
    path: (file) => join(folder, file),
    json: (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8")),
  };
}
