// For each family, a header with the kernels' prototypes and the C++ API, and a source with the operator table.
import { type Declaration, type Family, isAmbient, type Overload, RUNTIME_TAGS } from "./declarations.ts";
import { camelCase, type Parameter, type Schema } from "./schema.ts";

const VALUE_TYPES: Readonly<Record<string, string>> = {
  Any: "IValue",
  Tensor: "Tensor",
  Scalar: "Scalar",
  complex: "Scalar",
  int: "Int",
  float: "double",
  bool: "bool",
  str: "std::string_view",
  ScalarType: "ScalarType",
  MemoryFormat: "MemoryFormat",
};
const LITERALS: Readonly<Record<string, string>> = {
  None: "{}",
  True: "true",
  False: "false",
};
const KEYWORDS = ["and", "or", "not", "xor", "signed", "unsigned", "template", "default", "union"];

function identifier(name: string): string {
  const plain = name.replace(/^__(\w+)__$/, "operator_$1").replace(/^_/, "internal_");
  return KEYWORDS.includes(plain) ? `${plain}_` : plain;
}

function valueType({ base }: Parameter): string {
  const type = VALUE_TYPES[base];
  if (!type) throw new Error(`no C++ type stands for ${base}`);
  return type;
}

function parameterType(parameter: Parameter): string {
  const type = parameter.isList ? `ListRef<${valueType(parameter)}>` : valueType(parameter);
  if (type === "Tensor" || type === "IValue") return `const ${type}&`;
  const whole = parameter.isOptional ? `std::optional<${type}>` : type;
  return type === "Scalar" ? `const ${whole}&` : whole;
}

function resultType({ results }: Schema): string {
  const types = results.map((result) => (result.isList ? `std::vector<${valueType(result)}>` : valueType(result)));
  return types.length > 1 ? `std::tuple<${types.join(", ")}>` : (types[0] ?? "void");
}

function defaultOf({ defaultValue = "None", isList, fixedLength, isOptional, base }: Parameter): string {
  if (["ScalarType", "MemoryFormat"].includes(base) && defaultValue !== "None") return `${base}{${defaultValue}}`;
  const literal = LITERALS[defaultValue] ?? defaultValue.replaceAll("'", '"');
  if (!isList || defaultValue === "None")
    return isOptional && base === "str" && literal !== "{}" ? `std::string_view(${literal})` : literal;
  const elements = literal.startsWith("[") ? literal.slice(1, -1) : Array<string>(fixedLength).fill(literal).join(", ");
  return `ListRef<${VALUE_TYPES[base] ?? ""}>{${elements.replace(/True|False/g, (word) => word.toLowerCase())}}`;
}

function kernelTypes({ kernelParameters, tags }: Declaration): string[] {
  return [...(tags.includes("pointwise") ? ["Out"] : []), ...kernelParameters.map(parameterType)];
}

function tableName(family: Family): string {
  return camelCase(`k_${family.name}_operators`);
}

/** What an overload's C++ function passes on to the primary one. */
function forwarded(wanted: Parameter, source: Parameter | undefined): string {
  if (!source) return defaultOf(wanted);
  const name = identifier(source.name);
  if (wanted.isList && !source.isList)
    return source.isOptional
      ? `${name} ? std::optional(IntList(&*${name}, 1)) : std::nullopt`
      : `ListRef<${valueType(wanted)}>{${name}}`;
  if (wanted.base !== "Tensor" || source.base === "Tensor") return name;
  return source.isOptional ? `${name} ? Tensor::wrap(*${name}) : Tensor()` : `Tensor::wrap(${name})`;
}

function apiFunction(declaration: Declaration, overload: Overload, operator: string): string {
  const { primary, kernelParameters } = declaration;
  const { schema, sources } = overload;
  const parameters = schema.parameters.filter((parameter) => !isAmbient(parameter));
  const firstDefault = parameters.findLastIndex(({ defaultValue }) => defaultValue === undefined) + 1;
  const declared = parameters.map(
    (parameter, i) =>
      `${parameterType(parameter)} ${identifier(parameter.name)}${i >= firstDefault ? ` = ${defaultOf(parameter)}` : ""}`,
  );
  const passed = sources.filter((source) => source !== undefined);
  const templateArguments = [resultType(schema), ...passed.map(parameterType)].join(", ");
  const names = passed.map(({ name }) => identifier(name));
  let call: string;
  // The dispatcher must see every write, to count it.
  if (overload.isVariant || (schema === primary && parameters.some(({ isWritten }) => isWritten))) {
    call = `callBoxed<${templateArguments}>(${[operator, ...names].join(", ")})`;
  } else if (schema === primary) {
    const caller = declaration.tags.includes("pointwise") ? "callPointwise" : "callTyped";
    const pointer = `${resultType(primary)} (*)(${kernelTypes(declaration).join(", ")})`;
    const kernel = `static_cast<${pointer}>(impl::${identifier(declaration.kernel)})`;
    call = `${caller}<${templateArguments}>(${[operator, kernel, ...names].join(", ")})`;
  } else {
    const types = kernelParameters.map(parameterType).join(", ");
    const values = kernelParameters.map((wanted, i) => forwarded(wanted, sources[i]));
    call = `static_cast<${resultType(primary)} (*)(${types})>(ops::${identifier(primary.name)})(${values.join(", ")})`;
  }
  return `inline ${resultType(schema)} ${identifier(schema.name)}(${declared.join(", ")}) { return ${call}; }`;
}

function numberedOverloads(family: Family): { declaration: Declaration; overload: Overload; operator: string }[] {
  return family.declarations
    .flatMap((declaration) => declaration.overloads.map((overload) => ({ declaration, overload })))
    .map((item, index) => ({ ...item, operator: `${tableName(family)}[${String(index)}]` }));
}

export function familyHeader(family: Family): string {
  const overloads = numberedOverloads(family);
  const prototypes = family.declarations.map(
    (declaration) =>
      `${resultType(declaration.primary)} ${identifier(declaration.kernel)}(${kernelTypes(declaration).join(", ")});`,
  );
  // Overloads that differ only in what kernels never see would be the same C++ function.
  const functions = new Map<string, string>();
  for (const { declaration, overload, operator } of overloads) {
    const { name, parameters } = overload.schema;
    const signature = [name, ...parameters.filter((parameter) => !isAmbient(parameter)).map(parameterType)].join();
    if (!functions.has(signature)) functions.set(signature, apiFunction(declaration, overload, operator));
  }
  return `#pragma once
#include "dispatch/typed_call.h"

namespace tw::impl {
${prototypes.join("\n")}
}

namespace tw::ops {
extern const Operator ${tableName(family)}[${String(overloads.length)}];
${[...functions.values()].join("\n")}
}
`;
}

function runnerOf({ primary, tags }: Declaration, { isVariant }: Overload): string {
  if (!isVariant) return "runKernel";
  if (tags.includes("pointwise")) return "runIntoSelf";
  return primary.results[0]?.isAliased ? "runAndBecomeView" : "runAndCopyToSelf";
}

export function familySource(family: Family): string {
  const overloads = numberedOverloads(family);
  const sourceLists = new Map<string, string>();
  const rows = overloads.map(({ declaration, overload }) => {
    const { primary, kernelParameters } = declaration;
    const positions = kernelParameters.map((wanted, i) => {
      const source = overload.sources[i];
      return source ? overload.schema.parameters.indexOf(source) : ~primary.parameters.indexOf(wanted);
    });
    const list = positions.join(", ");
    if (list !== "" && !sourceLists.has(list)) sourceLists.set(list, `kSources${String(sourceLists.size)}`);

    const siblings = overloads.filter((other) => other.declaration === declaration);
    const shapeOf = ({ schema }: Overload): string =>
      schema.parameters.map(({ base, isList }) => base + String(isList)).join();
    const functional = siblings.find(
      (other) => !other.overload.isVariant && shapeOf(other.overload) === shapeOf(overload),
    );
    const signature = `${resultType(primary)}(${kernelTypes(declaration).join(", ")})`;
    const fields = [
      JSON.stringify(overload.schema.text),
      runnerOf(declaration, overload),
      `boxedKernel<${signature}, impl::${identifier(declaration.kernel)}>`,
      sourceLists.get(list) ?? "{}",
      `&${siblings[0]?.operator ?? ""}`,
      overload.isVariant && functional && !primary.results[0]?.isAliased ? `&${functional.operator}` : "nullptr",
      [0, ...declaration.tags.flatMap((tag) => RUNTIME_TAGS[tag] ?? [])].join(" | "),
    ];
    return `  {${fields.join(", ")}},`;
  });
  return `#include "ops/${family.name}.h"
#include "ops/support/runners.h"

namespace tw::ops {
${[...sourceLists].map(([list, name]) => `constexpr std::int8_t ${name}[] = {${list}};`).join("\n")}
[[clang::no_destroy]] constinit const Operator ${tableName(family)}[] = {
${rows.join("\n")}
};
}
`;
}

export function registrationSource(families: readonly Family[]): string {
  const declared = families.map(
    (family) => `extern const Operator ${tableName(family)}[${String(numberedOverloads(family).length)}];`,
  );
  return `#include "dispatch/registry.h"
#include "ops/support/runners.h"

namespace tw::ops {
${declared.join("\n")}
void registerAll() {
${families.map((family) => `  registerBuiltIns(${tableName(family)});`).join("\n")}
}
}
`;
}
