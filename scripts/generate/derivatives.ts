// Checks the derivatives' formulas, and writes them in the prefix notation that cpp/autograd/derivative.cpp reads.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Declaration, Definitions, Family } from "./declarations.ts";
import { type Expression, parseExpression } from "./expressions.ts";

/** What formulas can call. */
interface Library {
  readonly functions: ReadonlySet<string>;
  readonly shared: ReadonlyMap<string, { readonly parameters: readonly string[]; readonly body: Definitions }>;
}

/** The code that each name stands for. */
type Scope = Map<string, string>;

const NUMBERS: Readonly<Record<string, number>> = { pi: Math.PI };

function readLibrary(families: readonly Family[]): Library {
  const primitives = readFileSync("cpp/autograd/primitives.cpp", "utf8").match(/(?<=primitive\(\s*")\w+/g) ?? [];
  const operators = families
    .flatMap(({ declarations }) => declarations.flatMap(({ overloads }) => overloads))
    .map(({ schema }) => (schema.namespace === "aten" ? schema.name : `${schema.namespace}::${schema.name}`));
  const listed = parse(readFileSync("cpp/autograd/formulas.yaml", "utf8")) as Record<string, string | Definitions>;
  const shared = Object.entries(listed).map(([signature, body]) => {
    const [name = "", ...parameters] = signature.match(/\w+/g) ?? [];
    return [name, { parameters, body: typeof body === "string" ? { return: body } : body }] as const;
  });
  return { functions: new Set([...primitives, ...operators]), shared: new Map(shared) };
}

/** Writes one operator's definitions. A shared formula is expanded where it is called. */
class Writer {
  readonly definitions: string[] = [];
  readonly #library: Library;
  readonly #locals = new Map<string, string>();

  constructor(library: Library) {
    this.#library = library;
  }

  /** Gives code that computes the value once, however often it is repeated. */
  local(code: string): string {
    if (!code.includes(" ")) return code;
    if (!this.#locals.has(code)) {
      this.#locals.set(code, `L${String(this.#locals.size)}`);
      this.definitions.push(`L ${code}`);
    }
    return this.#locals.get(code) ?? "";
  }

  formula(text: string, scope: Scope): string {
    return this.#write(parseExpression(text), scope);
  }

  #write(expression: Expression, scope: Scope): string {
    if (expression.kind === "literal") return `=${expression.text.replace(/"$/, "").replaceAll(" ", "~")}`;
    if (expression.kind === "name") return this.#name(expression.name, scope);
    if (expression.kind === "attribute") return this.#attribute(expression.name, this.#write(expression.of, scope));
    const operands = expression.operands.map((operand) => this.#write(operand, scope));
    const count = String(operands.length);
    if (!("name" in expression)) return [expression.kind === "list" ? `[${count}` : "C", ...operands].join(" ");
    const { kind, name, keywords } = expression;
    if (kind === "infix") return [`:${name}`, ...operands].join(" ");
    if (this.#library.shared.has(name)) return this.#expand(name, operands);
    return [[`.${this.#known(name)}`, count, ...keywords].join("/"), ...operands].join(" ");
  }

  #known(name: string): string {
    if (!this.#library.functions.has(name)) throw new Error(`there is no function '${name}'`);
    return name;
  }

  #name(name: string, scope: Scope): string {
    const code = scope.get(name) ?? (name in NUMBERS ? `=${String(NUMBERS[name])}` : undefined);
    if (code === undefined) throw new Error(`nothing is named '${name}'`);
    return code;
  }

  /** An attribute needs only a tensor's description, so reading one does not save the tensor. */
  #attribute(name: string, code: string): string {
    const described = code.replace(/^\$(?=\d+$)/, "#");
    if (name === "meta") return described;
    if (name === "needed" && described !== code) return `?${code.slice(1)}`;
    if (name === "defined" && /^G\d+$/.test(code)) return `H${code.slice(1)}`;
    return `.${this.#known(name)}/1 ${described}`;
  }

  #expand(name: string, operands: readonly string[]): string {
    const { parameters = [], body = {} } = this.#library.shared.get(name) ?? {};
    if (parameters.length !== operands.length) throw new Error(`${name} takes ${String(parameters.length)} arguments`);
    const scope: Scope = new Map(parameters.map((parameter, i) => [parameter, this.local(operands[i] ?? "")]));
    for (const [key, text] of Object.entries(body)) scope.set(key, this.local(this.formula(text, scope)));
    return this.#name("return", scope);
  }
}

function derivativeCode({ primary, kernelParameters, derivative }: Declaration, library: Library): string[] {
  if (typeof derivative !== "object") return [];
  const scope: Scope = new Map(kernelParameters.map(({ name }, i) => [name, `$${String(i)}`]));
  const parameters = new Map(scope);
  scope.set("grads", "A");
  for (const i of primary.results.keys()) {
    const suffix = i === 0 ? "" : String(i);
    scope.set(`grad${suffix}`, `G${String(i)}`).set(`result${suffix}`, `R${String(i)}`);
  }
  const writer = new Writer(library);
  for (const [key, text] of Object.entries(derivative)) {
    if (/^result\d*$/.test(key) && text === "constant") {
      writer.definitions.push(writer.formula(key, scope));
      continue;
    }
    const code = writer.formula(text, scope);
    if (!parameters.has(key)) scope.set(key, writer.local(code));
    else writer.definitions.push(`${parameters.get(key) ?? ""} ${code}`);
  }
  if (!Object.keys(derivative).some((key) => parameters.has(key))) throw new Error("it names no parameter");
  return writer.definitions;
}

export function formulasSource(families: readonly Family[]): string {
  const library = readLibrary(families);
  const differentiated = families.flatMap(({ declarations }) => declarations.filter(({ derivative }) => derivative));
  const lines = differentiated.map((declaration) => {
    const name = declaration.primary.text.replace(/\(.*/, "");
    try {
      return JSON.stringify(`${[name, ...derivativeCode(declaration, library)].join(" ")}\n`);
    } catch (cause) {
      throw new Error(`the derivative of ${name}: ${(cause as Error).message}`, { cause });
    }
  });
  return `#include "autograd/derivative.h"\n\nconstinit const std::string_view tw::autograd::kFormulas =\n${lines.join("\n")};\n`;
}
