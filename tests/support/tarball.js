import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Makes a user's project of an empty folder, with the packed tarball and digits.pt2. Gives the tarball's path. */
export function installPackage(folder) {
  const npm = (args, cwd) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  const tarball = join(folder, npm(["pack", "--silent", "--ignore-scripts", "--pack-destination", folder]));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  npm(["install", "--offline", tarball], folder);
  copyFileSync("web/models/digits.pt2", join(folder, "digits.pt2"));
  return tarball;
}
