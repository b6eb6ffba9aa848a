// What the browser tests call inside the page.
import * as torch from "torch-wasm";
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
