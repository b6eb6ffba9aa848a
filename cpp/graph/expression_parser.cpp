#include <cctype>
#include <cstdlib>

#include "core/limits.h"
#include "graph/expression.h"
#include "ops/support/python_scalar.h"

namespace tw {
namespace {

struct Spelling {
  std::string_view text;
  std::string_view function;
  int precedence = 0;
};

constexpr int kNotPrecedence = 3;
constexpr int kComparisonPrecedence = 4;
constexpr int kSignPrecedence = 11;

/// Longer spellings come before those that they start with.
constexpr Spelling kInfix[] = {
    {"or", "or", 1},   {"and", "and", 2}, {"<<", "lshift", 8},    {">>", "rshift", 8},  {"==", "eq", 4},
    {"!=", "ne", 4},   {"<=", "le", 4},   {">=", "ge", 4},        {"<", "lt", 4},       {">", "gt", 4},
    {"|", "or_", 5},   {"^", "xor", 6},   {"&", "and_", 7},       {"+", "add", 9},      {"-", "sub", 9},
    {"**", "pow", 12}, {"*", "mul", 10},  {"//", "floordiv", 10}, {"/", "truediv", 10}, {"%", "mod", 10},
};

/// Python's built-ins and SymPy's classes, by the functions that they stand for.
constexpr Spelling kFunctions[] = {
    {"Add", "add"},
    {"Mul", "mul"},
    {"Pow", "pow"},
    {"PowByNatural", "pow"},
    {"FloorDiv", "floordiv"},
    {"CleanDiv", "floordiv"},
    {"Mod", "mod"},
    {"PythonMod", "mod"},
    {"Rational", "truediv"},
    {"IntTrueDiv", "truediv"},
    {"FloatTrueDiv", "truediv"},
    {"Max", "sym_max"},
    {"max", "sym_max"},
    {"Min", "sym_min"},
    {"min", "sym_min"},
    {"Integer", "pos"},
    {"ToFloat", "sym_float"},
    {"float", "sym_float"},
    {"int", "sym_int"},
    {"TruncToInt", "trunc"},
    {"FloorToInt", "floor"},
    {"CeilToInt", "ceil"},
    {"ceiling", "ceil"},
    {"sqrt", "sym_sqrt"},
    {"_sym_sqrt", "sym_sqrt"},
};

bool isWordLetter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

}  // namespace

class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : text_(text) {}

  Expression parseAll() {
    Expression whole = choice();
    if (skipSpaces() != '\0' || at_ != text_.size()) refuse();
    return whole;
  }

 private:
  using Kind = Expression::Kind;

  /// Every level of the tree is made here, so counting them bounds the recursion of evaluating it too.
  Expression make(Kind kind, std::string_view name, std::vector<Expression> operands = {}) {
    constexpr int kMostNodes = 2000;
    TW_CHECK_AS(Range, ++nodeCount_ <= kMostNodes, "an expression has more than {} terms", kMostNodes);
    Expression expression;
    expression.kind_ = kind;
    expression.name_ = name;
    expression.operands_ = std::move(operands);
    return expression;
  }

  Expression literal(IValue value) {
    Expression expression = make(Kind::Literal, "");
    expression.literal_ = std::move(value);
    return expression;
  }

  Expression choice() {
    const NestingGuard guard("an expression is");
    Expression value = binary(0);
    if (!accept("if")) return value;
    Expression condition = binary(0);
    expect("else");
    return make(Kind::Choice, "", {std::move(condition), std::move(value), choice()});
  }

  Expression binary(int lowest) {
    const NestingGuard guard("an expression is");
    Expression left = prefixed();
    std::optional<Expression> compared;  // In `a < b < c`, the b.
    for (const Spelling* infix = peekInfix(); infix && infix->precedence >= lowest; infix = peekInfix()) {
      expect(infix->text);
      Expression right = binary(infix->precedence + (infix->text == "**" ? -1 : 1));
      const bool isComparison = infix->precedence == kComparisonPrecedence;
      if (isComparison && compared) {
        left = make(Kind::And, "", {std::move(left), make(Kind::Apply, infix->function, {*compared, right})});
      } else {
        const Kind logical = infix->text == "or" ? Kind::Or : Kind::And;
        left =
            make(infix->precedence < kNotPrecedence ? logical : Kind::Apply, infix->function, {std::move(left), right});
      }
      compared = isComparison ? std::optional(std::move(right)) : std::nullopt;
    }
    return left;
  }

  Expression prefixed() {
    if (accept("not")) return make(Kind::Apply, "sym_not", {binary(kNotPrecedence)});
    if (accept("-")) return make(Kind::Apply, "neg", {binary(kSignPrecedence)});
    Expression value = atom();
    for (;;) {
      if (accept("[")) {
        value = make(Kind::Subscript, "", {std::move(value), choice()});
        expect("]");
      } else if (accept(".")) {
        const std::string_view member = word();
        std::vector<Expression> operands = accept("(") ? arguments() : std::vector<Expression>();
        operands.insert(operands.begin(), std::move(value));
        value = make(Kind::Member, member, std::move(operands));
      } else {
        return value;
      }
    }
  }

  Expression atom() {
    const char first = skipSpaces();
    if (accept("(")) {
      Expression inner = choice();
      expect(")");
      return inner;
    }
    if (first == '\'' || first == '"') {
      const std::size_t end = text_.find(first, at_ + 1);
      if (end == std::string::npos) refuse();
      const std::size_t begin = std::exchange(at_, end + 1) + 1;
      return literal(text_.substr(begin, end - begin));
    }
    if (std::isdigit(static_cast<unsigned char>(first)) != 0) return number();
    std::string_view name = word();
    if (name == "True" || name == "False") return literal(name == "True");
    if (name == "None") return literal({});
    if ((name == "math" || name == "torch") && accept(".")) name = word();
    return accept("(") ? call(name, arguments()) : make(Kind::Name, name);
  }

  Expression number() {
    char* integerEnd = nullptr;
    char* realEnd = nullptr;
    const Int integer = std::strtoll(&text_[at_], &integerEnd, 10);
    const double real = std::strtod(&text_[at_], &realEnd);
    at_ = realEnd - text_.data();
    return literal(integerEnd == realEnd ? IValue(integer) : IValue(real));
  }

  Expression call(std::string_view name, std::vector<Expression> operands) {
    if (operands.empty()) refuse();
    if (name == "Symbol" && operands[0].literal_.isString()) return make(Kind::Name, operands[0].literal_.toString());
    const Spelling* const renamed = std::ranges::find(kFunctions, name, &Spelling::text);
    if (renamed != std::end(kFunctions)) name = renamed->function;
    if (!isPythonFunction(name)) refuse();
    return make(name == "sym_ite" && operands.size() == 3 ? Kind::Choice : Kind::Apply, name, std::move(operands));
  }

  /// Keyword arguments are SymPy's assumptions about a symbol, and are skipped.
  std::vector<Expression> arguments() {
    std::vector<Expression> operands;
    while (!accept(")")) {
      operands.push_back(choice());
      if (accept("=")) {
        operands.pop_back();
        choice();
      }
      if (skipSpaces() != ')') expect(",");
    }
    return operands;
  }

  std::string_view word() {
    skipSpaces();
    const std::size_t begin = at_;
    while (isWordLetter(text_[at_])) ++at_;
    if (at_ == begin) refuse();
    return std::string_view(text_).substr(begin, at_ - begin);
  }

  char skipSpaces() {
    while (text_[at_] == ' ') ++at_;
    return text_[at_];
  }

  bool isAt(std::string_view token) {
    skipSpaces();
    return std::string_view(text_).substr(at_).starts_with(token) &&
           !(isWordLetter(token[0]) && isWordLetter(text_[at_ + token.size()]));
  }

  const Spelling* peekInfix() {
    const Spelling* const found = std::ranges::find_if(kInfix, [&](const Spelling& infix) { return isAt(infix.text); });
    return found == std::end(kInfix) ? nullptr : found;
  }

  bool accept(std::string_view token) {
    if (!isAt(token)) return false;
    at_ += token.size();
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) refuse();
  }

  [[noreturn]] void refuse() const {
    fail<ErrorKind::NotSupported>("the expression '{:.200}' is not supported at column {}", text_, at_ + 1);
  }

  std::string text_;
  std::size_t at_ = 0;
  int nodeCount_ = 0;
};

Expression Expression::parse(std::string_view text) { return ExpressionParser(text).parseAll(); }

}  // namespace tw
