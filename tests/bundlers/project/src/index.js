import * as torch from "torch-wasm";
import * as worker from "torch-wasm/worker";
import { runJob, showOutcome } from "../job.js";

showOutcome(runJob(torch, worker, "/digits.pt2"));
