// The inputs of a TorchScript module from JSON. Its code gives their types, but no dtypes.
import * as torch from "../index.ts";

/** "Dict[str, List[int]]" gives "Dict", "str" and "List[int]". */
function splitType(type: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of type) {
    if (letter === "]") depth--;
    const separates = letter === "," ? depth === 1 : depth === 0 && "[]".includes(letter);
    if (letter === "[") depth++;
    parts.push(...(separates ? [""] : [`${parts.pop() ?? ""}${letter}`.trimStart()]));
  }
  return parts.filter((part) => part !== "");
}

function toTensor(json: unknown, example: unknown): torch.Tensor {
  const { dtype: name, data = json } = Object(json) as { dtype?: string; data?: unknown };
  if (name === undefined)
    return torch.tensor(data as torch.TensorData, { dtype: (example as torch.export.Leaf | null)?.dtype });
  const dtype = Object.values(torch).find((each) => Object(each) === each && "itemsize" in each && each.name === name);
  if (!dtype) throw new Error(`there is no dtype '${name}'`);
  return torch.tensor(data as torch.TensorData, { dtype: dtype as torch.Dtype });
}

function toValue(json: unknown, type: string, example: unknown): unknown {
  const [head, ...parts] = splitType(type);
  const examples = Object(example) as Record<string, unknown>;
  if (json === null) return null;
  if (head === "Tensor") return toTensor(json, example);
  if (head === "Optional") return toValue(json, parts[0] ?? "", example);
  if (Array.isArray(json))
    return json.map((item, i) => toValue(item, parts[head === "List" ? 0 : i] ?? "", examples[i]));
  if (head !== "Dict") return json;
  const entries = Object.entries(json as object).map(
    ([key, item]) => [parts[0] === "str" ? key : Number(key), toValue(item, parts[1] ?? "", examples[key])] as const,
  );
  return new Map(entries);
}

/** A tensor has the dtype that it was traced with, or that `{ "dtype": "int64", "data": [1] }` gives, or float32. */
export function toScriptInputs(summary: torch.jit.Summary, given: ReadonlyMap<string, unknown>): unknown[] {
  const values = summary.inputs.flatMap(({ name, type, isOptional, example }) => {
    if (!given.has(name) && !isOptional) throw new Error(`the input file lacks '${name}'`);
    return given.has(name) ? [[name, toValue(given.get(name), type, example)] as const] : [];
  });
  const inOrder = values
    .filter(([name], position) => summary.inputs[position]?.name === name)
    .map(([, value]) => value);
  return inOrder.length < values.length ? [...inOrder, Object.fromEntries(values.slice(inOrder.length))] : inOrder;
}
