#include "formats/torchscript/parser.h"

#include <cmath>

#include "core/limits.h"
#include "formats/limits.h"
#include "formats/torchscript/lexer.h"
#include "kernels/function_ref.h"

namespace tw::script {
namespace {

using Kind = Expr::Kind;

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

void adopt(Expr& parent, Expr operand) {
  parent.depth = std::max(parent.depth, operand.depth + 1);
  TW_CHECK_AS(Format, parent.depth <= kMaxNesting, "an expression is nested more than {} deep", kMaxNesting);
  parent.operands.push_back(std::move(operand));
}

/// Makes an expression the first operand of a new one, which takes its place.
void wrap(Expr& expr, Kind kind, std::string_view name = {}) {
  Expr operand = std::exchange(expr, {.kind = kind, .line = expr.line, .name = std::string(name)});
  adopt(expr, std::move(operand));
}

class Parser {
 public:
  Parser(std::string_view path, Lexer& lexer, Code& code) : path_(path), lexer_(lexer), code_(code) {
    const std::string_view below = path.substr(path.find('/') + 1);
    prefix_ = format("{}.", below.substr(0, below.rfind('.')));
    std::ranges::replace(prefix_, '/', '.');
  }

  void parse() {
    advance();
    while (token_.kind != Token::Kind::End) {
      if (accept("def")) {
        addFunction(code_.functions, prefix_);
      } else if (accept("class")) {
        addClass();
      } else {
        // Old files start with a version, and with imports that say nothing new.
        if (!accept("import") && !accept("op_version_set")) failExpecting("a class or a function");
        while (token_.kind != Token::Kind::Newline && token_.kind != Token::Kind::End) advance();
        endLine();
      }
    }
  }

 private:
  void addClass() {
    static constexpr std::pair<std::string_view, Class::Kind> kBases[] = {{"Module", Class::Kind::Module},
                                                                          {"NamedTuple", Class::Kind::NamedTuple},
                                                                          {"Enum", Class::Kind::Enum},
                                                                          {"Interface", Class::Kind::Interface},
                                                                          {"ModuleInterface", Class::Kind::Interface}};
    const std::string name = prefix_ + word();
    Class& type = code_.classes[name] = {.name = name, .annotation = {.kind = Kind::Global, .name = name}};
    if (accept("(")) {
      const std::string base = word();
      const auto* const found = std::ranges::find(kBases, base, &std::pair<std::string_view, Class::Kind>::first);
      TW_CHECK_AS(NotSupported, found != std::end(kBases), "the base class '{:.60}' is not supported", base);
      type.kind = found->second;
      expect(")");
    }
    indented([&] { accept("def") ? addFunction(type.methods, "") : addField(type); });
    if (type.kind == Class::Kind::NamedTuple) type.tupleType = TupleType::createNamed(name, type.fieldOrder);
    if (type.kind == Class::Kind::Enum) type.tupleType = TupleType::createNamed(name, {"name", "value"});
  }

  void addField(Class& type) {
    Declaration field{word()};
    if (field.name == "__annotations__") {
      expect("[");
      field.name = expression().literal.toString();
      expect("]");
      expect("=");
      field.annotation = expression();
    } else {
      finishDeclaration(field);
    }
    endLine();
    if (field.name == "pass") return;
    type.fieldOrder.push_back(field.name);
    type.fields[type.fieldOrder.back()] = std::move(field);
  }

  void finishDeclaration(Declaration& declaration) {
    if (accept(":")) declaration.annotation = expression();
    if (accept("=")) declaration.value = expression();
  }

  void addFunction(ByName<Function>& table, const std::string& prefix) {
    const std::string name = word();
    Function& function = table[prefix + name] = {.name = name, .file = path_, .line = token_.line};
    expect("(");
    commaSeparated(")", [&] {
      if (!accept("*")) finishDeclaration(function.parameters.emplace_back(Declaration{word()}));
    });
    if (accept("->")) function.result = expression();
    block(function.body);
  }

  void indented(FunctionRef<void()> readLine) {
    const NestingGuard guard("statements are");
    expect(":");
    endLine();
    if (!accept(Token::Kind::Indent)) failExpecting("an indented block");
    while (!accept(Token::Kind::Dedent) && token_.kind != Token::Kind::End) readLine();
  }

  void block(std::vector<Statement>& body) {
    indented([&] { accept("pass") ? endLine() : statement(body.emplace_back()); });
  }

  void statement(Statement& made) {
    using enum Statement::Kind;
    if (accept("if")) {
      made.kind = If;
      made.value = expression();
      block(made.body);
      if (accept("else")) block(made.otherwise);
      return;
    }
    if (accept("while")) {
      made.kind = While;
      made.value = expression();
    } else if (accept("for")) {
      made.kind = For;
      made.target = atom();
      expect("in");
      expect("range");
      made.value = atom();
    } else if (accept("with")) {
      made.kind = With;
      made.value = expression();
      if (accept("as")) made.target = atom();
    } else if (accept("def")) {
      made.kind = Define;
      made.target = atom();
      expect("(");
      expect(")");
    } else {
      return simpleStatement(made);
    }
    block(made.body);
  }

  void simpleStatement(Statement& made) {
    using enum Statement::Kind;
    if (accept("return")) made.kind = Return;
    if (made.kind == Evaluate && accept("del")) made.kind = Delete;
    made.value = expressions();
    if (made.kind == Evaluate && accept(":")) made.annotation = expression();
    if (made.kind == Evaluate && accept("=")) {
      made.kind = Assign;
      made.target = std::exchange(made.value, expressions());
    }
    endLine();
  }

  /// One expression, or a tuple without brackets.
  Expr expressions() {
    Expr expr = expression();
    if (!isAt(",")) return expr;
    wrap(expr, Kind::Tuple);
    while (accept(",") && !isAt("=") && !isAt(")") && token_.kind != Token::Kind::Newline) adopt(expr, expression());
    return expr;
  }

  Expr expression() {
    const NestingGuard guard("an expression is");
    Expr expr = atom();
    for (;;) {
      if (accept(".")) {
        const std::string name = word();
        if (expr.kind != Kind::Global || expr.name.starts_with("CONSTANTS.")) {
          wrap(expr, Kind::Attribute, name);
        } else {
          checkPickledName((expr.name += "." + name).size());
        }
      } else if (accept("(")) {
        wrap(expr, Kind::Call);
        commaSeparated(")", [&] { adopt(expr, argument()); });
      } else if (accept("[")) {
        wrap(expr, Kind::Subscript);
        commaSeparated("]", [&] { adopt(expr, expression()); });
      } else {
        return expr;
      }
    }
  }

  Expr argument() {
    Expr expr = expression();
    if (expr.kind != Kind::Variable || !accept("=")) return expr;
    expr.kind = Kind::Keyword;
    adopt(expr, expression());
    return expr;
  }

  Expr atom() {
    Expr expr{.line = token_.line};
    if (token_.kind == Token::Kind::Literal) {
      expr.literal = literal();
    } else if (accept("(")) {
      expr.kind = Kind::Tuple;
      if (!isAt(")")) expr = expressions();
      expect(")");
    } else if (accept("[")) {
      expr.kind = Kind::List;
      commaSeparated("]", [&] { adopt(expr, expression()); });
    } else if (accept("{")) {
      expr.kind = Kind::Dict;
      commaSeparated("}", [&] {
        adopt(expr, expression());
        expect(":");
        adopt(expr, expression());
      });
    } else if (accept("-")) {
      if (!isAt("inf") && !isAt("nan")) failExpecting("a number");
      expr.literal = -atom().literal.toDouble();
    } else {
      readWord(expr);
    }
    return expr;
  }

  /// A complex number is written as a sum.
  IValue literal() {
    IValue value = token_.value;
    advance();
    if (!value.isNumber()) return value;
    const double sign = accept("-") ? -1 : 1;
    accept("+");
    if (token_.value.tag() != IValue::Tag::Complex) return value;
    value = Scalar(value.toDouble() + sign * token_.value.toScalar().to<Complex>());
    advance();
    return value;
  }

  void readWord(Expr& expr) {
    TW_CHECK_AS(NotSupported,
                !isAmong(token_.text, {"assert", "async", "await", "break", "class", "continue", "elif", "global",
                                       "import", "lambda", "not", "raise", "try", "yield"}),
                "'{}' is not supported: torch.jit.save does not write it", token_.text);
    const std::string name = word();
    if (name == "True" || name == "False") {
      expr.literal = name == "True";
    } else if (name == "inf" || name == "nan") {
      expr.literal = name == "inf" ? HUGE_VAL : std::nan("");
    } else if (name != "None") {
      expr.kind = isAmong(name, {"torch", "ops", "__torch__", "CONSTANTS"}) ? Kind::Global : Kind::Variable;
      expr.name = name;
    }
  }

  void commaSeparated(std::string_view closer, FunctionRef<void()> readItem) {
    while (!accept(closer)) {
      readItem();
      if (!isAt(closer)) expect(",");
    }
  }

  std::string word() {
    const std::string_view text = token_.text;
    if (!accept(Token::Kind::Word)) failExpecting("a name");
    checkPickledName(text.size());
    return std::string(text);
  }

  void endLine() {
    if (token_.kind != Token::Kind::End && !accept(Token::Kind::Newline)) failExpecting("the end of the line");
  }

  void advance() { token_ = lexer_.next(); }

  bool isAt(std::string_view text) const { return token_.text == text; }

  bool acceptIf(bool isThere) {
    if (isThere) advance();
    return isThere;
  }

  bool accept(std::string_view text) { return acceptIf(isAt(text)); }
  bool accept(Token::Kind kind) { return acceptIf(token_.kind == kind); }

  void expect(std::string_view text) {
    if (!accept(text)) failExpecting(format("'{}'", text));
  }

  [[noreturn]] void failExpecting(std::string_view what) const {
    fail<ErrorKind::Format>("unsupported syntax: expected {}, but got {}", what,
                            token_.text.empty() ? "the start or the end of a line" : describe(IValue(token_.text)));
  }

  std::string_view path_;
  std::string prefix_;
  Lexer& lexer_;
  Code& code_;
  Token token_;
};

}  // namespace

void parseFile(std::string_view path, std::string_view source, Code& code) {
  checkPickledName(path.size());
  Lexer lexer(source);
  try {
    Parser(code.files.emplace(path, true).first->first, lexer, code).parse();
  } catch (const Error& error) {
    throwError(error.kind() == ErrorKind::NotSupported ? error.kind() : ErrorKind::Format,
               format("{}:{}: {}", path, lexer.line(), error.what()));
  }
}

}  // namespace tw::script
