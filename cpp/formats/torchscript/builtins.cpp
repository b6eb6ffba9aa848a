#include "formats/torchscript/builtins.h"

#include <cmath>
#include <map>

#include "core/limits.h"
#include "dispatch/binding.h"
#include "dispatch/dispatcher.h"
#include "formats/limits.h"
#include "ops/support/python_scalar.h"

namespace tw::script {
namespace {

void appendText(std::string& text, const IValue& value) {
  const NestingGuard guard("a value is");
  checkedLength(std::ssize(text));
  if (value.isString()) {
    text += value.toString();
  } else if (value.isBool()) {
    text += value.toBool() ? "True" : "False";
  } else if (value.isDouble()) {
    const double real = value.toDouble();
    text += real == std::trunc(real) && std::abs(real) < 1e10 ? format("{:.0f}.", real) : format("{:.17g}", real);
  } else if (value.isSequence()) {
    text += value.isList() ? '[' : '(';
    const char* separator = "";
    for (const IValue& element : value.toSequence()) appendText(text += std::exchange(separator, ", "), element);
    if (value.isTuple() && value.toSequence().size() == 1) text += ',';
    text += value.isList() ? ']' : ')';
  } else if (value.isDict()) {
    text += '{';
    const char* separator = "";
    for (const auto& [key, element] : value.toDict()->entries()) {
      appendText(text += std::exchange(separator, ", "), key);
      appendText(text += ": ", element);
    }
    text += '}';
  } else {
    text += describe(value);
  }
}

}  // namespace

const IValue& Args::operator[](std::size_t position) const {
  [[clang::no_destroy]] static const IValue kMissing;
  return position < values.size() ? values[position] : kMissing;
}

Int Args::intOr(std::size_t position, Int fallback) const {
  return (*this)[position].isNone() ? fallback : (*this)[position].toInt();
}

Effects Builtin::effects() const {
  if (effect == Effect::Changes) return {Effects::kAll, Effects::kAll, false};
  const bool passesOn = effect == Effect::Reads || effect == Effect::Arranges;
  return {0, passesOn ? Effects::kAll : 0, effect != Effect::Acts};
}

const Builtins& builtinsNamed(std::string_view name) {
  [[clang::no_destroy]] static const auto kByName = [] {
    std::map<std::string_view, Builtins> byName{{"", {}}};
    for (const auto table : {numberBuiltins(), stringBuiltins(), tensorBuiltins(), containerBuiltins()}) {
      for (const Builtin& builtin : table) {
        for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
          end = builtin.names.find(' ', start);
          byName[builtin.names.substr(start, end - start)].push_back(&builtin);
        }
      }
    }
    return byName;
  }();
  const auto found = kByName.find(name);
  return (found == kByName.end() ? kByName.begin() : found)->second;
}

std::string textOf(const IValue& value) {
  std::string text;
  appendText(text, value);
  return text;
}

bool isTruthy(const IValue& value) {
  if (value.isString()) return !value.toString().empty();
  return (value.isTensor() ? value.toTensor().item() : value.toScalar()).to<bool>();
}

bool areEqual(const IValue& a, const IValue& b) {
  const NestingGuard guard("a value is");
  if (a.isTensor() && b.isTensor()) return isTruthy(callAten("eq", {a, b}));
  if (a.isSequence() && b.isSequence()) return std::ranges::equal(a.toSequence(), b.toSequence(), &areEqual);
  return a == b;
}

bool isLess(const IValue& a, const IValue& b) {
  const NestingGuard guard("a value is");
  if (a.isTensor()) return isTruthy(callAten("lt", {a, b}));
  if (a.isString()) return a.toString() < b.toString();
  if (a.isSequence()) return std::ranges::lexicographical_compare(a.toSequence(), b.toSequence(), &isLess);
  return applyPython("lt", {a.toScalar(), b.toScalar()}).to<bool>();
}

std::size_t checkedLength(Int length) {
  TW_CHECK_AS(Range, std::cmp_less_equal(length, kMaxPickledValues),
              "a list or a string is longer than the limit of {}", kMaxPickledValues);
  return static_cast<std::size_t>(std::max<Int>(length, 0));
}

std::size_t checkedPosition(Int index, std::size_t size) {
  const Int position = index < 0 ? index + static_cast<Int>(size) : index;
  TW_CHECK_AS(Range, position >= 0 && std::cmp_less(position, size), "index {} is out of range for {} elements", index,
              size);
  return static_cast<std::size_t>(position);
}

std::vector<std::size_t> slicePositions(const Args& args, std::size_t size) {
  const auto count = static_cast<Int>(size);
  const Int step = std::clamp<Int>(args.intOr(3, 1), -count - 1, count + 1);
  TW_CHECK(step != 0, "the step of a slice cannot be zero");
  const Int lowest = step > 0 ? 0 : -1;
  const auto bound = [&](std::size_t position, bool isLowest) {
    // Old files write the largest int for a bound that was left out.
    const Int given = args.intOr(position, INT64_MAX);
    if (given == INT64_MAX) return isLowest ? lowest : lowest + count;
    return std::clamp(given < 0 ? given + count : given, lowest, lowest + count);
  };
  std::vector<std::size_t> positions;
  for (Int at = bound(1, step > 0), end = bound(2, step < 0); step > 0 ? at < end : at > end; at += step)
    positions.push_back(static_cast<std::size_t>(at));
  return positions;
}

IValue callAten(std::string_view name, std::initializer_list<IValue> arguments) {
  Arguments bound;
  const Operator& op = bindCall(overloadsOf(format("aten::{}", name)), arguments, nullptr, bound);
  return callOperator(op, bound);
}

}  // namespace tw::script
