#include "dispatch/schema.h"

#include <cctype>
#include <cstdlib>

#include "core/limits.h"

namespace tw {
namespace {

class SchemaParser {
 public:
  explicit SchemaParser(std::string_view text) : text_(text), rest_(text) {}

  Schema parse() {
    Schema schema;
    const std::string_view name = word();
    expect("(");
    bool isKeywordOnly = false;
    commaSeparated(")", [&] {
      if (accept("*")) {
        isKeywordOnly = true;
        return;
      }
      Parameter parameter = type();
      parameter.name = word();
      parameter.isKeywordOnly = isKeywordOnly;
      if (accept("=")) parameter.defaultValue = typed(literal(), parameter);
      schema.parameters.push_back(std::move(parameter));
    });
    expect("->");
    const auto result = [&] {
      schema.results.push_back(type());
      if (isAtWord()) schema.results.back().name = word();
    };
    accept("(") ? commaSeparated(")", result) : result();
    skipSpaces();
    if (!rest_.empty()) failExpecting("the end");

    std::vector<std::string> fields;
    for (const Parameter& named : schema.results) {
      if (!named.name.empty()) fields.push_back(named.name);
    }
    if (fields.size() > 1 && fields.size() == schema.results.size()) {
      schema.resultType = TupleType::createNamed(std::string(name), std::move(fields));
    }
    return schema;
  }

 private:
  Parameter type() {
    using enum TypeKind;
    static constexpr std::pair<std::string_view, TypeKind> kKinds[] = {
        {"Tensor", Tensor},       {"Scalar", Scalar},
        {"complex", Scalar},      {"int", Int},
        {"SymInt", Int},          {"float", Float},
        {"SymFloat", Float},      {"bool", Bool},
        {"SymBool", Bool},        {"str", String},
        {"ScalarType", Dtype},    {"Device", Device},
        {"Layout", Layout},       {"MemoryFormat", MemoryFormat},
        {"Generator", Generator}, {"Any", Any},
    };
    const std::string_view name = word();
    const auto* const found = std::ranges::find(kKinds, name, &std::pair<std::string_view, TypeKind>::first);
    TW_CHECK_AS(Type, found != std::end(kKinds), "unknown type '{}' in the schema '{}'", name, text_);

    Parameter parameter;
    parameter.kind = found->second;
    if (accept("(")) {
      parameter.isAliased = true;
      parameter.isWritten = until(')').contains('!');
    }
    parameter.isOptional = accept("?");
    if (accept("[")) {
      parameter.isList = true;
      parameter.fixedLength =
          std::min<std::size_t>(std::strtoul(std::string(until(']')).c_str(), nullptr, 10), kMaxDimensions);
      parameter.hasOptionalElements = std::exchange(parameter.isOptional, accept("?"));
    }
    return parameter;
  }

  IValue literal() {
    const NestingGuard guard("a default value is");
    if (accept("[")) {
      std::vector<IValue> elements;
      commaSeparated("]", [&] { elements.push_back(literal()); });
      return elements;
    }
    if (accept("\"")) return until('"');
    if (accept("'")) return until('\'');
    const std::string token(word());
    if (token == "None") return {};
    if (token == "True" || token == "False") return token == "True";
    char* end = nullptr;
    const Int integer = std::strtoll(token.c_str(), &end, 10);
    if (*end == '\0') return integer;
    const double real = std::strtod(token.c_str(), &end);
    TW_CHECK_AS(Type, *end == '\0', "unknown default value '{}' in the schema '{}'", token, text_);
    return real;
  }

  /// The default of `int[2] stride=1` is [1, 1], and enumerations are written as their numbers.
  static IValue typed(const IValue& value, const Parameter& parameter) {
    if (!value.isInt()) return value;
    if (parameter.isList) return std::vector<IValue>(parameter.fixedLength, value);
    for (const ScalarType type : allScalarTypes()) {
      if (parameter.kind == TypeKind::Dtype && value.toInt() == static_cast<Int>(type)) return type;
    }
    if (parameter.kind == TypeKind::Layout) return "strided";
    return parameter.kind == TypeKind::MemoryFormat ? IValue(static_cast<MemoryFormat>(value.toInt() & 3)) : value;
  }

  template <typename ReadItem>
  void commaSeparated(std::string_view closer, ReadItem readItem) {
    if (accept(closer)) return;
    do {
      readItem();
    } while (accept(","));
    expect(closer);
  }

  static bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || std::string_view("_.:+-").contains(letter);
  }

  bool isAtWord() {
    skipSpaces();
    return !rest_.empty() && isWordLetter(rest_.front());
  }

  std::string_view word() {
    if (!isAtWord()) failExpecting("a name");
    return take(std::ranges::find_if_not(rest_, isWordLetter) - rest_.begin());
  }

  std::string_view until(char closer) {
    const std::string_view inside = take(std::min(rest_.find(closer), rest_.size()));
    expect({&closer, 1});
    return inside;
  }

  std::string_view take(std::size_t count) { return std::exchange(rest_, rest_.substr(count)).substr(0, count); }

  void skipSpaces() { take(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool accept(std::string_view token) {
    skipSpaces();
    return rest_.starts_with(token) && !take(token.size()).empty();
  }

  void expect(std::string_view token) {
    if (!accept(token)) failExpecting(format("'{}'", token));
  }

  [[noreturn]] void failExpecting(std::string_view what) const {
    fail<ErrorKind::Type>("expected {} at column {} of the schema '{}'", what, text_.size() - rest_.size() + 1, text_);
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

Schema Schema::parse(std::string_view text) { return SchemaParser(text).parse(); }

std::optional<std::size_t> Schema::positionOf(std::string_view parameterName) const {
  const auto found = std::ranges::find(parameters, parameterName, &Parameter::name);
  return found == parameters.end() ? std::nullopt : std::optional<std::size_t>(found - parameters.begin());
}

}  // namespace tw
