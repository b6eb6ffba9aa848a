// Reads cpp/ops/*.yaml. docs/adding-an-operator.md describes the format.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { inPlaceSchema, type Parameter, parseSchema, type Schema } from "./schema.ts";

const FIELDS = ["schema", "doc", "overloads", "tags", "api", "kernel", "derivative"];
/** Tags that the runtime sees, by their C++ names. `inplace` is for the generator alone. */
export const RUNTIME_TAGS: Readonly<Record<string, string>> = {
  pointwise: "kPointwise",
  numbers: "kTakesNumbers",
  may_alias: "kMayAlias",
  random: "kRandom",
  updates_statistics: "kUpdatesStatistics",
  reads_layout: "kReadsLayout",
};
export const PLACES = ["function", "method", "functional", "linalg", "fft", "special"] as const;

/** Where an operator appears in the TypeScript API, besides `torch.ops`. */
export type Place = (typeof PLACES)[number];

export interface Overload {
  readonly schema: Schema;
  /** A generated in-place variant of a kernel that returns its result. */
  readonly isVariant: boolean;
  /** For each parameter of the kernel, the parameter here that feeds it, if there is one. */
  readonly sources: readonly (Parameter | undefined)[];
  readonly places: readonly Place[];
}

/** Formulas by name: a parameter's gradient, or a step that later ones use. */
export type Definitions = Readonly<Record<string, string>>;

export interface Declaration {
  readonly primary: Schema;
  readonly kernel: string;
  readonly kernelParameters: readonly Parameter[];
  readonly doc: string;
  readonly tags: readonly string[];
  /** Undefined for a composite. */
  readonly derivative: Definitions | "constant" | undefined;
  /** The primary one first. */
  readonly overloads: readonly Overload[];
}

export interface Family {
  readonly name: string;
  readonly declarations: readonly Declaration[];
}

interface Entry {
  schema: string;
  doc?: string;
  overloads?: string[];
  tags?: string[];
  api?: Place[];
  kernel?: string;
  derivative?: Definitions | "constant";
}

/** Parameters that the dispatcher deals with, or that mean nothing on this runtime. Kernels never see them. */
export function isAmbient({ base, name }: Parameter): boolean {
  const unused = ["pin_memory", "non_blocking", "cudnn_enabled", "cudnn_enable", "implicit", "sparse_grad"];
  return ["Device", "Layout", "Generator"].includes(base) || unused.includes(name);
}

/** Matches parameters by name, and then those that are left over by position. */
function findSources(kernelParameters: readonly Parameter[], schema: Schema): (Parameter | undefined)[] {
  const offered = schema.parameters.filter((parameter) => !isAmbient(parameter));
  const sources = kernelParameters.map((wanted, position) => {
    const renamed = kernelParameters.some(({ name }) => name === offered[position]?.name)
      ? undefined
      : offered[position];
    const source = offered.find(({ name }) => name === wanted.name) ?? renamed;
    if (!source && wanted.defaultValue === undefined && !wanted.isOptional)
      throw new Error(`nothing gives '${wanted.name}'`);
    return source;
  });
  const ignored = offered.find((parameter) => !sources.includes(parameter));
  if (ignored) throw new Error(`the kernel would ignore '${ignored.name}' of ${schema.text}`);
  return sources;
}

function findPlaces(schema: Schema, api: readonly Place[] | undefined): readonly Place[] {
  if (schema.namespace !== "aten" || schema.name.startsWith("_")) return [];
  const prefixed = PLACES.find((place) => schema.name.startsWith(`${place}_`));
  if (prefixed) return [prefixed];
  const [first] = schema.parameters;
  const canBeMethod = first?.name === "self" && first.base === "Tensor" && !first.isList;
  const places = (api ?? ["function", "method"]).filter((place) => place !== "method" || canBeMethod);
  return first?.isWritten && places.includes("method") ? ["method"] : places;
}

function readDeclaration(entry: Entry): Declaration {
  const { doc, tags = [], api, derivative } = entry;
  const unknown = [
    ...Object.keys(entry).filter((field) => !FIELDS.includes(field)),
    ...tags.filter((tag) => tag !== "inplace" && !(tag in RUNTIME_TAGS)),
    ...(api ?? []).filter((place) => !PLACES.includes(place)),
  ];
  if (unknown.length > 0) throw new Error(`unknown: ${unknown.join(", ")}`);
  if (typeof derivative === "string" && (derivative as string) !== "constant")
    throw new Error("a derivative is `constant`, or a formula for each parameter");
  if (!doc) throw new Error("it has no doc");

  const primary = parseSchema(entry.schema);
  const kernelParameters = primary.parameters.filter((parameter) => !isAmbient(parameter));
  const writesSelf = (schema: Schema): boolean => schema.parameters[0]?.isWritten ?? false;
  const schemas = [primary, ...(entry.overloads ?? []).map(parseSchema)];
  if (tags.includes("inplace")) {
    // Other names for the operator, and forms that start with a number, get a variant only if it is listed.
    const forms = schemas.filter(({ name, parameters }) => name === primary.name && parameters[0]?.base === "Tensor");
    schemas.push(...forms.map(inPlaceSchema));
  }
  const overloads = schemas.map((schema) => ({
    schema,
    isVariant: writesSelf(schema) && !writesSelf(primary),
    sources: findSources(kernelParameters, schema),
    places: findPlaces(schema, api),
  }));
  return { primary, kernel: entry.kernel ?? primary.name, kernelParameters, doc, tags, derivative, overloads };
}

export function readFamilies(folder: string): Family[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(".yaml"));
  const families = files.sort().map((file) => ({
    name: basename(file, ".yaml"),
    declarations: (parse(readFileSync(join(folder, file), "utf8")) as Entry[]).map((entry) => {
      try {
        return readDeclaration(entry);
      } catch (cause) {
        throw new Error(`${file}: ${entry.schema}: ${(cause as Error).message}`, { cause });
      }
    }),
  }));
  const overloads = families.flatMap(({ declarations }) => declarations.flatMap((each) => each.overloads));
  for (const [name, { length }] of Map.groupBy(overloads, ({ schema }) => schema.text.split("(")[0] ?? "")) {
    if (length > 1) throw new Error(`${name} is declared twice`);
  }
  return families;
}
