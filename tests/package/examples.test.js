// Runs the examples of the README and the docs against the tarball. A page's Python runs first, and then its JS, each
// example in the scope of those before it. A block whose fence names a file, as "js worker.js" does, is written to
// it. One marked "pretrained" needs a download, and is not run.
import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { transformSync } from "esbuild";
import { oracleCases } from "../../scripts/oracle.ts";
import { installPackage } from "../support/tarball.js";

const IMPORT = /^import .*;$/gm;

function readPage(path) {
  const blocks = [...readFileSync(path, "utf8").matchAll(/^```(js|ts|python)(?: (\S+))?\n(.*?)^```$/gms)];
  const runnable = blocks
    .map(([, language, tag, code]) => ({ language, tag, code }))
    .filter(({ tag }) => tag !== "pretrained");
  const codeOf = (isPython) =>
    runnable.filter(({ language, tag }) => !tag && (language === "python") === isPython).map(({ code }) => code);
  return {
    name: basename(path),
    python: codeOf(true),
    scripts: codeOf(false),
    files: runnable.filter(({ tag }) => tag),
  };
}

function joinExamples(examples) {
  const imports = new Set(examples.flatMap((code) => code.match(IMPORT) ?? []));
  const body = examples.reduceRight((later, code) => `{\n${code.replace(IMPORT, "")}${later}\n}`, "");
  return transformSync(['import "../givens.js";', ...imports, body].join("\n"), { loader: "ts", target: "es2022" })
    .code;
}

const docs = readdirSync("docs").filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...docs.map((name) => `docs/${name}`)]
  .map(readPage)
  .filter(({ python, scripts }) => python.length + scripts.length > 0);
const project = mkdtempSync(join(tmpdir(), "torch-wasm-"));

beforeAll(() => {
  installPackage(project);
  copyFileSync("tests/package/givens.js", join(project, "givens.js"));
  const python = Object.fromEntries(pages.map(({ name, python }) => [name, python]));
  cpSync(oracleCases("doc_examples", { args: [JSON.stringify(python)] }), project, { recursive: true });
});

afterAll(() => rmSync(project, { recursive: true }));

test.each(pages)("the examples of $name run", ({ name, scripts, files }) => {
  const cwd = join(project, name);
  for (const { tag, code } of [...files, { tag: "examples.js", code: joinExamples(scripts) }])
    writeFileSync(join(cwd, tag), code);
  const { status, stderr } = spawnSync(process.execPath, ["examples.js", name], {
    cwd,
    encoding: "utf8",
    timeout: 60_000,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
