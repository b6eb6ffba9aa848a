"use client";
// The server imports this file too, to render the page.
import { useEffect } from "react";
import * as torch from "torch-wasm";
import * as worker from "torch-wasm/worker";
import { runJob, printOutcome } from "../job.js";

export default function Page() {
  useEffect(() => void printOutcome(runJob(torch, worker, "/digits.pt2")), []);
  return <h1>Digits</h1>;
}
