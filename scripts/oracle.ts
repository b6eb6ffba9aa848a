// Expected values come from running real PyTorch.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheRoot, environment, type EnvironmentName, fingerprint, run } from "./environments.ts";

const SCRIPTS = fileURLToPath(new URL("../tests/oracle/", import.meta.url));
/** The export recipes that users run, which the scripts may import. */
const RECIPES = fileURLToPath(new URL(".", import.meta.url));

/** A script's text, with that of the scripts beside it that it imports. */
function sourcesOf(name: string): string {
  const path = [SCRIPTS, RECIPES].map((folder) => join(folder, `${name}.py`)).find((each) => existsSync(each));
  if (!path) return "";
  const text = readFileSync(path, "utf8");
  return text + [...text.matchAll(/^(?:from|import) (\w+)/gm)].map(([, imported = ""]) => sourcesOf(imported)).join("");
}

/** Runs a script of tests/oracle with PyTorch. */
export function runOracle(name: string, args: readonly string[], environmentName: EnvironmentName = "oracle"): void {
  const python = join(environment(environmentName), "bin/python");
  run(python, ["-B", "-W", "ignore", join(SCRIPTS, `${name}.py`), ...args], {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, PYTHONPATH: RECIPES },
  });
}

const defaultEnvironment = (name: string): EnvironmentName => (name.startsWith("script_") ? "torch-2.13" : "oracle");

interface CaseOptions {
  readonly args?: readonly string[];
  readonly environmentName?: EnvironmentName;
}

/** The folder that a script has written its cases to. It is run only if the cache lacks them. */
export function oracleCases(
  name: string,
  { args = [], environmentName = defaultEnvironment(name) }: CaseOptions = {},
): string {
  const key = fingerprint(JSON.stringify([sourcesOf(name), args, environment(environmentName)]));
  const folder = join(cacheRoot, "cases", `${name}-${key}`);
  if (existsSync(folder)) return folder;
  process.stderr.write(`Running PyTorch for ${[name, ...args].join(" ")} (${environmentName})\n`);
  mkdirSync(join(cacheRoot, "cases"), { recursive: true });
  const partial = mkdtempSync(`${folder}-partial-`);
  runOracle(name, [partial, ...args], environmentName);
  // Another test process may have finished the same cases meanwhile.
  if (existsSync(folder)) rmSync(partial, { recursive: true });
  else renameSync(partial, folder);
  return folder;
}
