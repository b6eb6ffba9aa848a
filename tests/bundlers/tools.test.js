// The tarball in a user's project, under the tools that users have, none of which is given any configuration.
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { cacheRoot, fingerprint } from "../../scripts/environments.ts";
import { ISOLATION, sendFile, startServer } from "../../scripts/server.ts";
import { expectedOn } from "../package/job.js";
import { ENGINE_NAMES } from "../support/browser.js";
import { readOutcome } from "../support/outcome.js";
import { installPackage } from "../support/tarball.js";

const tools = join(cacheRoot, `bundlers-${fingerprint(readFileSync("tests/bundlers/tools/package-lock.json"))}`);
const env = { PATH: process.env.PATH, HOME: process.env.HOME, NEXT_TELEMETRY_DISABLED: "1" };
let project, tarball;

function installTools() {
  if (existsSync(join(tools, ".completed"))) return;
  cpSync("tests/bundlers/tools", tools, { recursive: true });
  execFileSync("npm", ["ci", "--ignore-scripts", "--include=dev"], { cwd: tools, stdio: "pipe" });
  writeFileSync(join(tools, ".completed"), "");
}

beforeAll(() => {
  installTools();
  // From inside the tools' folder, the project finds them as if they were its own.
  project = mkdtempSync(join(tools, "project-"));
  tarball = installPackage(project);
  cpSync("tests/bundlers/project", project, { recursive: true });
  copyFileSync("tests/package/job.js", join(project, "job.js"));
  mkdirSync(join(project, "public"));
  copyFileSync(join(project, "digits.pt2"), join(project, "public/digits.pt2"));
});

afterAll(() => rmSync(project, { recursive: true }));

/** Starts a tool, which is given as its script in node_modules. `output` is all that it has printed so far. */
function start(script, args, flags = []) {
  const child = spawn(process.execPath, [...flags, join(tools, "node_modules", script), ...args], {
    cwd: project,
    env,
  });
  const tool = { child, output: "", status: new Promise((resolve) => child.on("close", resolve)) };
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (data) => (tool.output += stripVTControlCharacters(String(data))));
  return tool;
}

async function run(...command) {
  const tool = start(...command);
  if ((await tool.status) !== 0) throw new Error(tool.output);
  return tool.output;
}

/** Runs a tool's own server for the length of `use`. */
async function whileServing(script, args, use) {
  const tool = start(script, args);
  try {
    const origin = await new Promise((resolve, reject) => {
      tool.child.stdout.on("data", () => {
        const [found] = /http:\/\/127\.0\.0\.1:\d+/.exec(tool.output) ?? [];
        if (found) resolve(found);
      });
      tool.status.then(() => reject(new Error(tool.output)));
    });
    await use(origin);
  } finally {
    tool.child.kill("SIGKILL");
    await tool.status;
  }
}

async function checkPage(url, threads) {
  for (const engine of ENGINE_NAMES) expect(await readOutcome(engine, url)).toEqual(expectedOn(threads));
}

async function checkBuiltSite() {
  const site = await startServer((path, response) => sendFile(response, join(project, "dist"), path, ISOLATION));
  await checkPage(`${site.origin}/`, 2).finally(site.close);
  rmSync(join(project, "dist"), { recursive: true });
}

describe.each(["vite", "vite-7"])("%s", (name) => {
  const vite = `${name}/bin/vite.js`;

  test("serves it", () => whileServing(vite, ["--host", "127.0.0.1", "--force"], (origin) => checkPage(origin, 1)));

  test("builds it", async () => {
    expect(await run(vite, ["build"])).not.toMatch(/warn|doesn't exist|externalized/i);
    await checkBuiltSite();
  });
});

test("webpack builds it", async () => {
  // Its only warnings are about the size of the binaries.
  expect(await run("webpack/bin/webpack.js", ["--mode", "production"])).not.toMatch(/WARNING in \./);
  writeFileSync(join(project, "dist/index.html"), '<!doctype html><script defer src="main.js"></script>');
  copyFileSync(join(project, "digits.pt2"), join(project, "dist/digits.pt2"));
  await checkBuiltSite();
});

test("Next.js builds it, renders the page on the server, and runs it on both sides", async () => {
  const next = "next/dist/bin/next";
  await run(next, ["build"]);
  await whileServing(next, ["start", "--hostname", "127.0.0.1", "--port", "0"], async (origin) => {
    await checkPage(origin, 1);
    expect(await (await fetch(`${origin}/digits`)).json()).toEqual(expectedOn(2));
  });
});

test.each(["node", "jsdom"])("Jest runs it in the %s environment, from CommonJS and from a module", async (name) => {
  const job = readFileSync("tests/package/job.js", "utf8").replaceAll(/^export /gm, "");
  const body = `${job}
    test("runs", async () => {
      expect(await runJob(torch, worker, "digits.pt2")).toEqual(expectedOn(2));
      const { x } = await torch.load(await torch.save({ x: torch.tensor(new Float32Array([1, 2])) }));
      expect(x.toTypedArray()).toEqual(new Float32Array([1, 2]));
    }, 60_000);`;
  writeFileSync(
    join(project, "required.test.cjs"),
    `const torch = require("torch-wasm"), worker = require("torch-wasm/worker"); ${body}`,
  );
  writeFileSync(
    join(project, "imported.test.js"),
    `import * as torch from "torch-wasm"; import * as worker from "torch-wasm/worker"; ${body}`,
  );
  const jest = (file, flags) => run("jest/bin/jest.js", ["--env", name, file], flags);
  expect(await jest("required")).toContain("1 passed");
  expect(await jest("imported", ["--experimental-vm-modules"])).toContain("1 passed");
});

test("publint finds nothing", async () => {
  expect(await run(".bin/publint", ["run", tarball, "--strict", "--level", "warning"])).toContain("All good");
});

test("Are The Types Wrong finds nothing", async () => {
  expect(await run(".bin/attw", [tarball])).toContain("No problems found");
});
