import * as torch from "torch-wasm";
import * as worker from "torch-wasm/worker";
import { runJob } from "../../job.js";

export async function GET() {
  return Response.json(await runJob(torch, worker, "digits.pt2").catch((error) => ({ error: String(error) })));
}
