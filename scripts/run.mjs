// The entry of every npm script: installs what is missing, then runs tasks.ts on the toolchain's Node.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { environment, fail, fingerprint, run } from "./environments.mjs";

if (Number.parseInt(process.versions.node) < 20) fail("Node 20 or later is needed: get it from https://nodejs.org.");
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const toolchain = environment("toolchain");

const installedLock = "node_modules/.installed-lock";
const lock = fingerprint(readFileSync("package-lock.json"));
if (!existsSync(installedLock) || readFileSync(installedLock, "utf8") !== lock) {
  console.error("Installing npm packages");
  // The outer npm command's settings arrive as environment variables, and must not change this install.
  const flags = ["--ignore-scripts", "--include=dev", "--no-dry-run", "--no-global"];
  run("npm", ["ci", ...flags], { stdio: ["ignore", 2, 2] });
  writeFileSync(installedLock, lock);
}

run(join(toolchain, "bin/node"), ["scripts/tasks.ts", ...process.argv.slice(2)], {
  env: { ...process.env, PATH: [join(toolchain, "bin"), process.env["PATH"]].join(delimiter) },
});
