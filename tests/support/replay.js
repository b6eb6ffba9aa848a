// Replays the ATen calls that tests/oracle/operator_cases.py has recorded.
import * as torch from "torch-wasm";
import { comparisonFor, isFullyDefined } from "./comparisons/index.js";
import { decode, findDifference } from "./values.js";

export function operatorNamed(name) {
  const [, namespace, base, overload = "default"] = /^(\w+)::(\w+)(?:\.(\w+))?$/.exec(name);
  return torch.ops[namespace][base][overload];
}

export function tensorsIn(value) {
  if (value instanceof torch.Tensor) return [value];
  return value !== null && typeof value === "object" ? Object.values(value).flatMap(tensorsIn) : [];
}

/** PyTorch defers these with a bit on a view. Here they give a copy. */
function isDeferredByPyTorch(op, [self]) {
  return op === "aten::_neg_view" || (/^aten::(_?conj|adjoint|mH|matrix_H)$/.test(op) && self.dtype.isComplex);
}

function findAliasDifference({ op, aliases }, args, result) {
  if (isDeferredByPyTorch(op, args)) return undefined;
  const inputs = tensorsIn(args).map((tensor) => tensor.untypedStorage().dataPtr());
  const found = tensorsIn(result).map((tensor) => inputs.indexOf(tensor.untypedStorage().dataPtr()));
  return found.join() === aliases.join() ? undefined : `the outputs alias the inputs [${found}], not [${aliases}]`;
}

/** In the arguments that an operator writes to besides its result, such as running statistics. */
function findChangeDifference({ inputsAfter = [], aliases }, args, tolerance) {
  const changed = inputsAfter.map(
    (expected, i) => expected?.tensor && !aliases.includes(i) && findDifference(args[i], expected, tolerance),
  );
  return changed.find(Boolean);
}

/** PyTorch's kernel takes only dense inputs. Here it takes any, since a frozen program chooses its own layouts. */
function isRefusedForLayout(op, [input]) {
  return op === "aten::native_group_norm" && !input.isContiguous();
}

function judge(call, tolerance) {
  const args = decode(call.inputs);
  if (call.seed !== undefined) torch.manualSeed(decode(call.seed));
  const result = operatorNamed(call.op)(...args);
  if (!("output" in call))
    return isRefusedForLayout(call.op, args) ? undefined : "it returns where PyTorch raises an error";
  const compare = comparisonFor(call.op);
  return (
    compare(result, call.output, tolerance, args, call.inputs) ??
    findAliasDifference(call, args, result) ??
    findChangeDifference(call, args, tolerance)
  );
}

export function sketch(value) {
  if (value?.tensor) return `${value.tensor}[${value.shape}]`;
  if (value === null || typeof value !== "object") return String(value);
  return Array.isArray(value) ? `[${value.map(sketch).join(", ")}]` : sketch(Object.values(value)[0]);
}

/** Gives `wrong` or `unsupported` with the reason, or neither if the call matches PyTorch. */
export function replayCall(call, tolerance) {
  const describe = (fault) => fault && `${call.op} on ${sketch(call.inputs)}: ${fault}`;
  try {
    return { wrong: describe(torch.scope(() => judge(call, tolerance))) };
  } catch (error) {
    if (!("output" in call)) return error instanceof WebAssembly.RuntimeError ? { wrong: describe(error.stack) } : {};
    return error instanceof torch.NotSupportedError
      ? { unsupported: error.message }
      : { wrong: describe(`it throws ${error}`) };
  }
}

/** What is wrong in one OpInfo entry, and for each dtype why its samples are not supported. */
export function replayEntry({ dtypes, errors }) {
  const wrong = errors.flatMap((call) => replayCall(call).wrong ?? []);
  const unsupported = {};
  for (const [dtype, { tolerance, groups }] of Object.entries(dtypes)) {
    for (const [group, calls] of Object.entries(groups)) {
      for (const outcome of calls.map((call) => replayCall(call, tolerance))) {
        if (outcome.wrong) wrong.push(outcome.wrong);
        if (outcome.unsupported && group !== "decomposed") unsupported[dtype] ??= outcome.unsupported;
      }
    }
  }
  return { wrong, unsupported, hasFloat32: "float32" in dtypes };
}

/** The same for an entry's exported program. Values that PyTorch leaves open are judged only in the eager calls. */
export async function replayProgram(path, { operators, tolerance, calls }) {
  const rule = operators.every(isFullyDefined) ? tolerance : { ignoresValues: true };
  let program;
  try {
    program = await torch.export.load(path);
    const faults = calls.map(({ inputs, seed, output, aliases }, position) =>
      torch.scope(() => {
        const args = decode(inputs);
        torch.manualSeed(seed);
        const result = program.forward(...args);
        // The second call has other strides, on which it depends whether `reshape` copies.
        return (
          findDifference(result, output, rule) ?? (position === 0 && findAliasDifference({ aliases }, args, result))
        );
      }),
    );
    return { wrong: faults.filter(Boolean) };
  } catch (error) {
    return error instanceof torch.NotSupportedError
      ? { wrong: [], unsupported: error.message }
      : { wrong: [`it throws ${error}`] };
  } finally {
    program?.dispose();
  }
}
