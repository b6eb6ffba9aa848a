// ATen's schema notation, as far as the generator needs it. The runtime has its own reader in cpp/dispatch.

export interface Parameter {
  readonly name: string;
  /** "Tensor", "int", "ScalarType". Symbolic types count as plain ones. */
  readonly base: string;
  readonly isList: boolean;
  readonly isOptional: boolean;
  readonly hasOptionalElements: boolean;
  readonly isAliased: boolean;
  readonly isWritten: boolean;
  readonly isKeywordOnly: boolean;
  readonly fixedLength: number;
  readonly defaultValue: string | undefined;
}

export interface Schema {
  /** With its namespace. */
  readonly text: string;
  readonly namespace: string;
  readonly name: string;
  readonly overload: string;
  readonly parameters: readonly Parameter[];
  readonly results: readonly Parameter[];
}

const SCHEMA = /^(\w+)::(\w+)(?:\.(\w+))?\((.*?)\) -> (\(.*\)|\w.*)$/;
const PARAMETER = /^(?:Sym)?(\w+)(\([^)]*\))?(\?)?(?:(\[)(\d*)\](\?)?)?(?: (\w+))?(?:=(.+))?$/;

function parseParameters(list: string): Parameter[] {
  const items = list === "" ? [] : list.split(/, (?![^[]*\](?:,|$))/);
  const star = items.indexOf("*");
  return items.flatMap((item, position) => {
    if (position === star) return [];
    const match = PARAMETER.exec(item);
    if (!match) throw new Error(`cannot read the parameter '${item}'`);
    const [, base = "", alias, firstMark, bracket, length, secondMark, name = "", defaultValue] = match;
    const isList = bracket !== undefined;
    return {
      name,
      base: ["Int", "Float", "Bool"].includes(base) ? base.toLowerCase() : base,
      isList,
      isOptional: (isList ? secondMark : firstMark) !== undefined,
      hasOptionalElements: isList && firstMark !== undefined,
      isAliased: alias !== undefined,
      isWritten: alias?.includes("!") ?? false,
      isKeywordOnly: star >= 0 && position > star,
      fixedLength: Number(length ?? 0),
      defaultValue,
    };
  });
}

/** A schema with no namespace is ATen's. */
export function parseSchema(declared: string): Schema {
  const text = /^\w+::/.test(declared) ? declared : `aten::${declared}`;
  // The arrow of `Tensor(a -> *)` follows no parenthesis, so it is never taken for the schema's own.
  const match = SCHEMA.exec(text);
  if (!match) throw new Error(`cannot read the schema '${declared}'`);
  const [, namespace = "", name = "", overload = "", parameters = "", results = ""] = match;
  return {
    text,
    namespace,
    name,
    overload,
    parameters: parseParameters(parameters),
    results: parseParameters(results.replace(/^\((.*)\)$/, "$1")),
  };
}

/** `add_.Tensor(Tensor(a!) self, ...) -> Tensor(a!)` from `add.Tensor(Tensor self, ...) -> Tensor`. */
export function inPlaceSchema({ text, name }: Schema): Schema {
  const inPlaceName = name.startsWith("__") ? name.replace("__", "__i") : `${name}_`;
  return parseSchema(
    text
      .replace(`::${name}`, `::${inPlaceName}`)
      .replace(/\(Tensor(\(a\))? \w+/, "(Tensor(a!) self")
      .replace(/-> Tensor(\(a\))?$/, "-> Tensor(a!)"),
  );
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_([a-z\d])/gi, (_, letter: string) => letter.toUpperCase());
}
