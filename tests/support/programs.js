// Runs a program on the calls that tests/oracle/exporting.py has recorded. It runs in Node and in a page.
import * as torch from "torch-wasm";
import { decode, findDifference } from "./values.js";

export const PROGRAM_TOLERANCE = { shareOfLargest: 1e-4 };

/** What differs from PyTorch, call by call, in the outputs and in what the call did to its inputs. */
export async function findProgramDifferences(source, calls, options) {
  const program = await torch.export.load(source, options);
  try {
    return calls.flatMap(({ inputs, output, inputsAfter }) =>
      torch.scope(() => {
        const args = decode(inputs);
        const difference = findDifference(program.forward(...args), output, PROGRAM_TOLERANCE);
        return difference ?? (inputsAfter && findDifference(args, inputsAfter, PROGRAM_TOLERANCE)) ?? [];
      }),
    );
  } finally {
    program.dispose();
  }
}
