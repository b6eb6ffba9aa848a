// The entry of every npm script: installs what is missing, then runs tasks.ts with the toolchain on PATH.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { environment, fingerprint, run } from "./environments.ts";

process.chdir(join(import.meta.dirname, ".."));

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

process.env["PATH"] = [join(toolchain, "bin"), process.env["PATH"]].join(delimiter);
// Not imported at the top, since it needs the npm packages.
await import("./tasks.ts");
