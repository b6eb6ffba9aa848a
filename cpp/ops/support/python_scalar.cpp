#include "ops/support/python_scalar.h"

namespace tw {
namespace {

using Operands = const Scalar*;

struct Function {
  std::string_view name;
  std::size_t arity;
  Scalar (*apply)(Operands);
};

/// On two ints if both operands are, else on two floats.
template <auto Operation>
Scalar onCommonType(Operands x) {
  if (x[0].isIntegral() && x[1].isIntegral()) return Operation(x[0].to<Int>(), x[1].to<Int>());
  return Operation(x[0].toDouble(), x[1].toDouble());
}

template <auto Operation>
Scalar onBits(Operands x) {
  TW_CHECK_AS(Type, x[0].isIntegral() && x[1].isIntegral(), "a bitwise operator needs integers");
  const Int bits = Operation(x[0].to<Int>(), x[1].to<Int>());
  return x[0].category() == Category::Bool && x[1].category() == Category::Bool ? Scalar(bits != 0) : Scalar(bits);
}

template <auto Round>
Scalar toWhole(Operands x) {
  if (x[0].isIntegral()) return x[0].to<Int>();
  TW_CHECK_AS(Range, std::abs(x[0].toDouble()) < 0x1p63, "{} cannot become an integer", x[0].toDouble());
  return static_cast<Int>(Round(x[0].toDouble()));
}

Int shiftCount(Int count) {
  TW_CHECK_AS(Range, count >= 0, "cannot shift by {}", count);
  return std::min<Int>(count, 63);
}

Scalar power(Operands x) {
  if (x[0].isIntegral() && x[1].isIntegral() && x[1].to<Int>() >= 0)
    return integerPower(x[0].to<Int>(), x[1].to<Int>());
  return std::pow(x[0].toDouble(), x[1].toDouble());
}

constexpr Function kFunctions[] = {
    {"add", 2, onCommonType<std::plus<>{}>},
    {"sub", 2, onCommonType<std::minus<>{}>},
    {"mul", 2, onCommonType<std::multiplies<>{}>},
    {"truediv", 2, [](Operands x) -> Scalar { return x[0].toDouble() / x[1].toDouble(); }},
    {"floordiv", 2, onCommonType<[](auto a, auto b) { return pythonQuotient(a, b); }>},
    {"mod", 2, onCommonType<[](auto a, auto b) { return pythonRemainder(a, b); }>},
    {"pow", 2, power},
    {"eq", 2, onCommonType<std::equal_to<>{}>},
    {"ne", 2, onCommonType<std::not_equal_to<>{}>},
    {"lt", 2, onCommonType<std::less<>{}>},
    {"le", 2, onCommonType<std::less_equal<>{}>},
    {"gt", 2, onCommonType<std::greater<>{}>},
    {"ge", 2, onCommonType<std::greater_equal<>{}>},
    {"and_", 2, onBits<std::bit_and<>{}>},
    {"or_", 2, onBits<std::bit_or<>{}>},
    {"xor", 2, onBits<std::bit_xor<>{}>},
    {"lshift", 2, onBits<[](Int a, Int b) { return a << shiftCount(b); }>},
    {"rshift", 2, onBits<[](Int a, Int b) { return a >> shiftCount(b); }>},
    {"neg", 1, [](Operands x) { return applyPython("mul", {x[0], -1}); }},
    {"pos", 1, [](Operands x) { return applyPython("mul", {x[0], 1}); }},
    {"abs", 1, [](Operands x) { return applyPython("mul", {x[0], x[0].toDouble() < 0 ? -1 : 1}); }},
    {"floor", 1, toWhole<[](double x) { return std::floor(x); }>},
    {"ceil", 1, toWhole<[](double x) { return std::ceil(x); }>},
    {"round", 1, toWhole<[](double x) { return std::nearbyint(x); }>},
    {"trunc", 1, toWhole<std::identity{}>},
    {"sym_int", 1, toWhole<std::identity{}>},
    {"sym_float", 1, [](Operands x) -> Scalar { return x[0].toDouble(); }},
    {"sym_sqrt", 1, [](Operands x) -> Scalar { return std::sqrt(x[0].toDouble()); }},
    {"sym_not", 1, [](Operands x) -> Scalar { return !x[0].to<bool>(); }},
    {"sym_max", 2, onCommonType<[](auto a, auto b) { return std::max(a, b); }>},
    {"sym_min", 2, onCommonType<[](auto a, auto b) { return std::min(a, b); }>},
    {"sym_ite", 3, [](Operands x) { return x[0].to<bool>() ? x[1] : x[2]; }},
};

const Function* findFunction(std::string_view name) {
  const Function* const found = std::ranges::find(kFunctions, name, &Function::name);
  return found == std::end(kFunctions) ? nullptr : found;
}

}  // namespace

Int integerPower(Int base, Int exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  Int result = 1;
  for (auto bits = static_cast<std::uint64_t>(exponent < 0 ? exponent & 1 : exponent); bits != 0;
       bits >>= 1, base *= base) {
    if ((bits & 1) != 0) result *= base;
  }
  return result;
}

bool isPythonFunction(std::string_view name) { return findFunction(name) != nullptr; }

Scalar applyPython(std::string_view name, ListRef<Scalar> operands) {
  const Function* const function = findFunction(name);
  TW_CHECK_AS(NotSupported, function, "the function {} is not supported", name);
  TW_CHECK_AS(Type, operands.size() == function->arity, "{} takes {} operands, but got {}", name, function->arity,
              operands.size());
  return function->apply(operands.data());
}

}  // namespace tw
