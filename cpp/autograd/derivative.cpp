#include "autograd/derivative.h"

#include <charconv>
#include <cstdlib>
#include <unordered_map>

namespace tw::autograd {
namespace {

using Kind = Term::Kind;

/// Removes and gives what comes before the next separator.
std::string_view take(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

std::size_t numberIn(std::string_view digits) {
  std::size_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

IValue literalOf(std::string_view text) {
  if (text == "None") return {};
  if (text == "True" || text == "False") return text == "True";
  if (text[0] == '"') {
    std::string words(text.substr(1));
    std::ranges::replace(words, '~', ' ');
    return words;
  }
  if (const std::optional<ScalarType> dtype = findDtype(text)) return *dtype;
  const double number = std::strtod(std::string(text).c_str(), nullptr);
  return text.find_first_not_of("-0123456789") == std::string_view::npos ? IValue(static_cast<Int>(number)) : number;
}

Term readTerm(std::string_view& text, const Derivative& derivative) {
  std::string_view token = take(text, ' ');
  Term term{static_cast<Kind>(token[0])};
  token.remove_prefix(1);
  std::size_t arity = 0;
  if (term.kind == Kind::Literal) {
    term.literal = literalOf(token);
  } else if (term.kind == Kind::Infix) {
    term.symbol = token;
    term.overloads = &overloadsOf(format("aten::{}", token));
    arity = 2;
  } else if (term.kind == Kind::Call) {
    const std::string_view name = take(token, '/');
    term.primitive = findPrimitive(name);
    if (!term.primitive)
      term.overloads = &overloadsOf(name.starts_with("torch_wasm") ? std::string(name) : format("aten::{}", name));
    arity = numberIn(take(token, '/'));
    while (!token.empty()) term.keywords.emplace_back(take(token, '/'));
  } else {
    term.index = numberIn(token);
  }
  const std::uint32_t bit = 1U << (term.index % 32);
  switch (term.kind) {
    case Kind::Value: term.uses.values = bit; break;
    case Kind::Description: term.uses.descriptions = bit; break;
    case Kind::Result: term.uses.results = bit; break;
    case Kind::Gradient: term.uses.gradients = bit; break;
    case Kind::AllGradients: term.uses.gradients = ~0U; break;
    case Kind::Local: term.uses = derivative.locals[term.index].uses; break;
    case Kind::List: arity = term.index; break;
    case Kind::Choice: arity = 3; break;
    default: break;
  }
  while (term.operands.size() < arity) term.uses |= term.operands.emplace_back(readTerm(text, derivative)).uses;
  return term;
}

/// Each definition is what it defines and then a term, except that a result alone is one that has no gradient.
Derivative readDerivative(std::string_view text) {
  Derivative derivative;
  while (!text.empty()) {
    const std::string_view target = take(text, ' ');
    const std::size_t index = numberIn(target.substr(1));
    if (static_cast<Kind>(target[0]) == Kind::Result) {
      derivative.constantResults |= 1U << index;
    } else if (Term term = readTerm(text, derivative); static_cast<Kind>(target[0]) == Kind::Local) {
      derivative.locals.push_back(std::move(term));
    } else {
      derivative.handledResults |= term.uses.gradients;
      derivative.formulas.emplace_back(index, std::move(term));
    }
  }
  return derivative;
}

}  // namespace

Uses& Uses::operator|=(const Uses& other) {
  values |= other.values;
  descriptions |= other.descriptions;
  results |= other.results;
  gradients |= other.gradients;
  return *this;
}

const Term* Derivative::formulaOf(std::size_t parameter) const {
  for (const auto& [position, formula] : formulas) {
    if (position == parameter) return &formula;
  }
  return nullptr;
}

const Derivative* derivativeOf(const Operator& op) {
  [[clang::no_destroy]] static std::unordered_map<const Operator*, std::optional<Derivative>> known;
  if (!op.primary) return nullptr;
  auto found = known.find(op.primary);
  if (found == known.end()) {
    std::optional<Derivative> derivative;
    for (std::string_view lines = kFormulas; !lines.empty() && !derivative;) {
      std::string_view line = take(lines, '\n');
      if (take(line, ' ') == op.primary->name()) derivative = readDerivative(line);
    }
    found = known.emplace(op.primary, std::move(derivative)).first;
  }
  return found->second ? &*found->second : nullptr;
}

}  // namespace tw::autograd
