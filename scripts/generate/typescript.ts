// The typed TypeScript API: one module for each namespace, the Tensor methods, and the types of `torch.ops`.
import { type Declaration, type Family, type Overload, type Place } from "./declarations.ts";
import { camelCase, type Parameter, type Schema } from "./schema.ts";

const ARGUMENT_TYPES: Readonly<Record<string, string>> = {
  Any: "unknown",
  Tensor: "Tensor",
  Scalar: "Scalar",
  complex: "Scalar",
  int: "Integer",
  float: "number",
  bool: "boolean",
  str: "string",
  ScalarType: "Dtype",
  MemoryFormat: "MemoryFormat",
  Device: "Device",
  Layout: '"strided"',
  Generator: "never",
};
const RESERVED = ["var", "function", "default", "class", "new", "in", "const", "eval"];

const IMPORTS = `import type { Dtype } from "../dtype.ts";
import type { Device, Integer, MemoryFormat, Scalar, Trailing } from "../operator-types.ts";
import type { Tensor } from "../tensor.ts";
`;

export interface Signature {
  readonly declaration: Declaration;
  readonly overload: Overload;
}

function safe(name: string): string {
  return RESERVED.includes(name) ? `${name}$` : name;
}

function argumentType(parameter: Parameter, takesNumbers: boolean): string {
  const element = ARGUMENT_TYPES[parameter.base] ?? "never";
  const choices = [
    parameter.isList ? `readonly (${element}${parameter.hasOptionalElements ? " | null" : ""})[]` : element,
  ];
  if (parameter.isList && parameter.base === "int") choices.push(element);
  if (takesNumbers && element === "Tensor" && !parameter.isList && !parameter.isWritten) choices.push("Scalar");
  if (parameter.isOptional) choices.push("null");
  return choices.join(" | ");
}

function resultType({ results }: Schema): string {
  const types = results.map(
    ({ base, isList }) => (base === "int" ? "number" : (ARGUMENT_TYPES[base] ?? "")) + (isList ? "[]" : ""),
  );
  if (types.length <= 1) return types[0] ?? "null";
  const fields = results.map(({ name }, i) => (name ? `readonly ${camelCase(name)}: ${types[i] ?? ""};` : ""));
  const tuple = `readonly [${types.join(", ")}]`;
  // A field of this name hides the array's method.
  const elements = results.some(({ name }) => name === "values") ? `Omit<${tuple}, "values">` : tuple;
  return `${elements} & Disposable & { dispose(): void; ${fields.join(" ")} }`;
}

/** "(self: Tensor, dim: Integer, ...): Tensor", after its doc comment and an optional name. */
function callSignature({ declaration, overload: { schema } }: Signature, methodName = ""): string {
  const typed = (parameter: Parameter): string => argumentType(parameter, declaration.tags.includes("numbers"));
  const labelled = (parameter: Parameter): string => `${safe(camelCase(parameter.name))}: ${typed(parameter)}`;
  const parameters = schema.parameters.slice(methodName ? 1 : 0);
  const positional = parameters.filter(({ isKeywordOnly }) => !isKeywordOnly);
  // Python lets a trailing `Tensor? bias` or `int[1]? dim` be left out even where the schema gives it no default.
  const requiredCount =
    positional.findLastIndex(({ defaultValue, isOptional }) => defaultValue === undefined && !isOptional) + 1;
  const list = positional.slice(0, requiredCount).map(labelled);
  const options = parameters
    .slice(requiredCount)
    .map((parameter) => `${camelCase(parameter.name)}?: ${typed(parameter)} | undefined`);
  if (parameters.some(({ name }) => name === "pin_memory")) options.push("requiresGrad?: boolean | undefined");
  if (options.length > 0) {
    list.push(
      `...rest: Trailing<[${positional.slice(requiredCount).map(labelled).join(", ")}], { ${options.join("; ")} }>`,
    );
  }
  return `  /** ${declaration.doc.replaceAll("*/", "* /")} */\n  ${methodName}(${list.join(", ")}): ${resultType(schema)};`;
}

export function allSignatures(families: readonly Family[]): Signature[] {
  return families.flatMap(({ declarations }) =>
    declarations.flatMap((declaration) => declaration.overloads.map((overload) => ({ declaration, overload }))),
  );
}

/** "logSoftmax" for `log_softmax`, and "vectorNorm" for `linalg_vector_norm` in its namespace. */
export function publicName(name: string, place: Place): string {
  return camelCase(name.replace(new RegExp(`^${place}_`), ""));
}

function groupByName(signatures: readonly Signature[]): [string, Signature[]][] {
  return [...Map.groupBy(signatures, ({ overload }) => overload.schema.name)];
}

function signaturesIn(families: readonly Family[], place: Place): Signature[] {
  return allSignatures(families).filter(({ overload }) => overload.places.includes(place));
}

export function functionsModule(families: readonly Family[], place: Place): string {
  const functions = groupByName(signaturesIn(families, place)).map(([atenName, signatures]) => {
    const name = publicName(atenName, place);
    return `const ${safe(name)} = /* @__PURE__ */ operatorFunction("aten::${atenName}") as {
${signatures.map((signature) => callSignature(signature)).join("\n")}
};
export { ${safe(name)} as ${name} };`;
  });
  return `import { operatorFunction } from "../runtime/calls.ts";\n${IMPORTS}\n${functions.join("\n")}\nexport {};\n`;
}

export function methodsModule(families: readonly Family[]): string {
  const signatures = signaturesIn(families, "method");
  return `${IMPORTS}
export interface OperatorMethods {
${signatures.map((signature) => callSignature(signature, camelCase(signature.overload.schema.name))).join("\n")}
}

/** The ATen names of the methods. */
export const METHOD_NAMES: readonly string[] = ${JSON.stringify(groupByName(signatures).map(([name]) => name))};
`;
}

export function atenModule(families: readonly Family[]): string {
  const signatures = allSignatures(families).filter(({ overload }) => overload.schema.namespace === "aten");
  const packets = groupByName(signatures).map(([name, overloads]) => {
    const members = overloads.map(
      (signature) => `${signature.overload.schema.overload || "default"}: {\n${callSignature(signature)}\n};`,
    );
    return `${name}: {\n${overloads.map((signature) => callSignature(signature)).join("\n")}\n${members.join("\n")}\n};`;
  });
  return `${IMPORTS}\nexport interface AtenOperators {\n${packets.join("\n")}\n}\n`;
}
