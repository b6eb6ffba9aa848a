// Builds web/ into a static site. A demo is a folder with page.html, main.ts, worker.ts and perhaps export.py.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { type Demo, DEMOS } from "../web/demos.ts";
import { external } from "./bundle.ts";
import { environment, fail, run } from "./environments.ts";
import { ISOLATION, sendFile, startServer } from "./server.ts";

const SITE = "build/site";

function fill(template: string, values: Readonly<Record<string, string>>): string {
  return readFileSync(`web/${template}`, "utf8").replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name] ?? "");
}

/** Without a demo, the home page. */
function renderPage(demo?: Demo): string {
  const root = demo ? "../" : "./";
  const links = DEMOS.map(
    ({ name, label }) => `<a href="${root}${name}/"${name === demo?.name ? ' aria-current="page"' : ""}>${label}</a>`,
  );
  const cards = DEMOS.map(
    ({ name, title, summary }) => `<a class="card" href="${name}/"><h2>${title}</h2><p>${summary}</p></a>`,
  );
  return fill("shared/layout.html", {
    root,
    links: links.join(""),
    title: demo?.title ?? "PyTorch models, running in this page",
    summary: demo?.summary ?? "No converter and no server: torch-wasm opens the files that PyTorch writes.",
    content: demo ? fill(`${demo.name}/page.html`, {}) : fill("home.html", { cards: cards.join("") }),
    script: demo ? '<script type="module" src="main.js"></script>' : "",
  });
}

export async function buildSite(folder = SITE): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  // The pages load the built package as it is, as they would from a CDN.
  const entryOf = (path: string): string => `../torch-wasm/${path === "torch-wasm" ? "index" : "worker"}.js`;
  await build({
    entryPoints: ["web/shared/style.css", ...DEMOS.flatMap(({ name }) => globSync(`web/${name}/{main,worker}.ts`))],
    outbase: "web",
    outdir: folder,
    bundle: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    plugins: [external(/^torch-wasm(\/worker)?$/, entryOf)],
  });
  for (const file of globSync(["dist/{index,worker,worker-thread}.js", "dist/*.wasm"]))
    cpSync(file, join(folder, "torch-wasm", basename(file)));
  for (const path of ["models", "shared/icon.svg"]) cpSync(`web/${path}`, join(folder, path), { recursive: true });
  writeFileSync(join(folder, "index.html"), renderPage());
  for (const demo of DEMOS) writeFileSync(join(folder, demo.name, "index.html"), renderPage(demo));
  // Netlify and Cloudflare Pages read this file.
  const headers = Object.entries(ISOLATION).map(([name, value]) => `  ${name}: ${value}\n`);
  writeFileSync(join(folder, "_headers"), `/*\n${headers.join("")}`);
  console.error(`The site is in ${folder}.`);
}

export async function serveSite(args: string[]): Promise<void> {
  const { port } = parseArgs({ args, options: { port: { type: "string", default: "8080" } } }).values;
  const { origin } = await startServer((path, response) => {
    // Models come from their own folder, so that one that is exported meanwhile needs no restart.
    sendFile(response, path.startsWith("/models/") ? "web" : SITE, path, ISOLATION);
  }, Number(port)).catch((error: unknown) => fail(`${(error as Error).message}: try \`npm run demo -- --port 0\`.`));
  console.log(`The demos are at ${origin}/`);
}

/** Has PyTorch write the pretrained models of these demos, or of all, each to a folder of its name. */
export function exportModels(names: readonly string[]): void {
  const known = DEMOS.map(({ name }) => name).filter((name) => existsSync(`web/${name}/export.py`));
  for (const name of names.length > 0 ? names : known) {
    if (!known.includes(name)) fail(`There is no model for '${name}'. The demos with one are: ${known.join(", ")}.`);
    mkdirSync(`web/models/${name}`, { recursive: true });
    run(join(environment("oracle"), "bin/python"), ["-B", `web/${name}/export.py`, `web/models/${name}`]);
  }
}
