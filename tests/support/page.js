// What the browser tests call inside the page.
import * as torch from "torch-wasm";
import { loadCanonical, parseCanonical } from "./canonical.js";
import { findProgramDifferences } from "./programs.js";

export async function start(options) {
  await torch.init(options);
  return torch.runtime();
}

export async function checkProgram(url) {
  const { calls } = await (await fetch(`${url}.json`)).json();
  const differences = await findProgramDifferences(`${url}.pt2`, calls);
  return { differences, liveHandles: torch.memory.stats().liveHandles };
}

/** The sources from which a checkpoint does not load as PyTorch reads it, also after being saved here. */
export async function checkCheckpoint(url) {
  const expected = JSON.stringify(parseCanonical(await (await fetch(`${url}.json`)).text()));
  const value = await torch.load(`${url}.pt`);
  const sources = { url: `${url}.pt`, blob: await (await fetch(`${url}.pt`)).blob(), saved: await torch.save(value) };
  torch.dispose(value);
  const failed = [];
  for (const [name, source] of Object.entries(sources)) {
    if (JSON.stringify(await loadCanonical(source)) !== expected) failed.push(name);
  }
  return { failed, liveHandles: torch.memory.stats().liveHandles };
}
