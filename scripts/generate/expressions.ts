// Reads the formulas of derivatives, which are Python expressions.

export type Expression =
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "literal"; readonly text: string }
  | { readonly kind: "attribute"; readonly name: string; readonly of: Expression }
  | { readonly kind: "list" | "choice"; readonly operands: readonly Expression[] }
  | {
      readonly kind: "call" | "infix";
      readonly name: string;
      readonly operands: readonly Expression[];
      /** The names of the last operands. */
      readonly keywords: readonly string[];
    };

const TOKEN = /\d+\.?\d*(?:e-?\d+)?|[A-Za-z_]\w*(?:::\w+)?|"[^"]*"|\*\*|[<>=!]=|\S/g;

/** Each symbol's operator, from the loosest to the tightest. */
const INFIX_LEVELS: readonly Readonly<Record<string, string>>[] = [
  { "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge" },
  { "|": "logical_or" },
  { "&": "logical_and" },
  { "+": "add", "-": "sub" },
  { "*": "mul", "/": "div", "@": "matmul" },
];

const literal = (text: string): Expression => ({ kind: "literal", text });
const choice = (...operands: Expression[]): Expression => ({ kind: "choice", operands });
const call = (name: string, ...operands: Expression[]): Expression => ({ kind: "call", name, operands, keywords: [] });
const infix = (name: string, ...operands: Expression[]): Expression => ({
  kind: "infix",
  name,
  operands,
  keywords: [],
});

class Parser {
  readonly #tokens: string[];

  constructor(text: string) {
    this.#tokens = text.match(TOKEN) ?? [];
  }

  whole(): Expression {
    const expression = this.#conditional();
    if (this.#tokens.length > 0) throw new Error(`cannot read from '${this.#tokens.join(" ")}'`);
    return expression;
  }

  #accept(token: string): boolean {
    return this.#tokens[0] === token && this.#tokens.shift() !== undefined;
  }

  #expect(token: string): void {
    if (!this.#accept(token)) throw new Error(`expected '${token}' before '${this.#tokens.join(" ")}'`);
  }

  #conditional(): Expression {
    const value = this.#or();
    if (!this.#accept("if")) return value;
    const condition = this.#or();
    this.#expect("else");
    return choice(condition, value, this.#conditional());
  }

  #or(): Expression {
    const left = this.#and();
    return this.#accept("or") ? choice(left, literal("True"), this.#or()) : left;
  }

  #and(): Expression {
    const left = this.#not();
    return this.#accept("and") ? choice(left, this.#and(), literal("False")) : left;
  }

  #not(): Expression {
    return this.#accept("not") ? choice(this.#not(), literal("False"), literal("True")) : this.#infix(0);
  }

  #infix(level: number): Expression {
    const names = INFIX_LEVELS[level];
    if (!names) return this.#unary();
    let left = this.#infix(level + 1);
    for (let name; (name = names[this.#tokens[0] ?? ""]);) {
      this.#tokens.shift();
      left = infix(name, left, this.#infix(level + 1));
    }
    return left;
  }

  #unary(): Expression {
    if (this.#accept("~")) return call("logical_not", this.#unary());
    if (this.#accept("-")) {
      const operand = this.#unary();
      return operand.kind === "literal" ? literal(`-${operand.text}`) : infix("mul", operand, literal("-1"));
    }
    const base = this.#postfix();
    return this.#accept("**") ? call("pow", base, this.#unary()) : base;
  }

  #postfix(): Expression {
    for (let value = this.#atom(); ;) {
      if (this.#accept(".")) value = { kind: "attribute", name: this.#tokens.shift() ?? "", of: value };
      else if (this.#accept("[")) value = this.#subscript(value);
      else return value;
    }
  }

  #subscript(list: Expression): Expression {
    const bound = (end: string): Expression => (this.#tokens[0] === end ? literal("None") : this.#conditional());
    const first = bound(":");
    const result = this.#accept(":") ? call("sublist", list, first, bound("]")) : call("at", list, first);
    this.#expect("]");
    return result;
  }

  #operands(end: string): { operands: Expression[]; keywords: string[] } {
    const operands: Expression[] = [];
    const keywords: string[] = [];
    while (!this.#accept(end)) {
      if (operands.length > 0) this.#expect(",");
      if (this.#tokens[1] === "=") keywords.push(this.#tokens.splice(0, 2)[0] ?? "");
      operands.push(this.#conditional());
    }
    return { operands, keywords };
  }

  #atom(): Expression {
    const token = this.#tokens.shift() ?? "";
    if (token === "(") {
      const inner = this.#conditional();
      this.#expect(")");
      return inner;
    }
    if (token === "[") return { kind: "list", operands: this.#operands("]").operands };
    if (/^(\d|"|(None|True|False|inf|nan|int64|float64)$)/.test(token)) return literal(token);
    if (!/^\w/.test(token)) throw new Error(`expected a value, but got '${token}'`);
    return this.#accept("(") ? { kind: "call", name: token, ...this.#operands(")") } : { kind: "name", name: token };
  }
}

export function parseExpression(text: string): Expression {
  return new Parser(text).whole();
}
