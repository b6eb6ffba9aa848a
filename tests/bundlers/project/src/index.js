import * as torch from "torch-wasm";
import * as worker from "torch-wasm/worker";
import { runJob, printOutcome } from "../job.js";

printOutcome(runJob(torch, worker, "/digits.pt2"));
