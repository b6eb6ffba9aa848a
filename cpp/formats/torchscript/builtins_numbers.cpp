#include <numbers>
#include <numeric>

#include "formats/torchscript/builtins.h"
#include "ops/support/copy.h"
#include "ops/support/python_scalar.h"

namespace tw::script {
namespace {

using enum Builtin::Effect;

/// Calls the function of Python's `operator` module that an operator of TorchScript stands for.
IValue applyOperator(const Args& args) {
  static constexpr std::pair<std::string_view, std::string_view> kRenamed[] = {
      {"div", "truediv"}, {"remainder", "mod"},     {"__and__", "and_"},      {"__or__", "or_"},  {"__xor__", "xor"},
      {"min", "sym_min"}, {"__lshift__", "lshift"}, {"__rshift__", "rshift"}, {"max", "sym_max"}, {"int", "trunc"}};
  std::string_view name = args.name;
  for (const auto& [ours, python] : kRenamed) name = args.name == ours ? python : name;
  if (args.values.size() == 1) return applyPython(name, {args[0].toScalar()});
  return applyPython(name, {args[0].toScalar(), args[1].toScalar()});
}

/// The `math` module is the operators of the same names, in double precision.
IValue applyMath(const Args& args) {
  const auto asTensor = [](const IValue& number) {
    const Tensor tensor = Tensor::empty(IntList(), ScalarType::Double);
    fill(tensor, number.toScalar());
    return tensor;
  };
  const Tensor first = asTensor(args[0]);
  return (args.values.size() == 1 ? callAten(args.name, {first}) : callAten(args.name, {first, asTensor(args[1])}))
      .toTensor()
      .item();
}

double realOf(const IValue& number) { return number.toScalar().toDouble(); }

Scalar numberIn(const IValue& value) { return value.isTensor() ? value.toTensor().item() : value.toScalar(); }

IValue rangeLength(const Args& args) {
  const Int step = args[2].toInt();
  TW_CHECK(step != 0, "the step of a range cannot be zero");
  return std::max<Int>(-pythonQuotient(args[0].toInt() - args[1].toInt(), step), 0);
}

IValue factorial(const Args& args) {
  constexpr Int kLargest = 20;
  TW_CHECK_AS(Range, args[0].toInt() >= 0 && args[0].toInt() <= kLargest, "{}! is not an int", args[0]);
  Int product = 1;
  for (Int factor = args[0].toInt(); factor > 1; --factor) product *= factor;
  return product;
}

IValue greatestDivisor(const Args& args) {
  const auto magnitude = [](Int value) { return static_cast<std::uint64_t>(value < 0 ? -value : value); };
  return std::gcd(magnitude(args[0].toInt()), magnitude(args[1].toInt()));
}

constexpr Builtin kBuiltins[] = {
    {"add sub mul div floordiv remainder min max", kReal, kReal, Computes, kAny, applyOperator},
    {"eq ne lt le gt ge", kReal, kReal, Computes, kBool, applyOperator},
    {"__and__ __or__ __xor__ __lshift__ __rshift__", kReal, kReal, Computes, kAny, applyOperator},
    {"neg abs", kReal, kNone, Computes, kAny, applyOperator},
    {"floor ceil int", kReal, kNone, Computes, kInt, applyOperator},
    {"sqrt exp expm1 log log10 log1p erf erfc lgamma sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh",
     kReal, kNone, Computes, kFloat, applyMath},
    {"isnan isinf isfinite", kReal, kNone, Computes, kBool, applyMath},
    {"atan2 copysign fmod ldexp pow", kReal, kReal, Computes, kFloat, applyMath},
    {"log", kReal, kReal, Computes, kFloat,
     [](const Args& a) -> IValue { return std::log(realOf(a[0])) / std::log(realOf(a[1])); }},
    {"round", kReal, kNone, Computes, kFloat, [](const Args& a) -> IValue { return std::nearbyint(realOf(a[0])); }},
    {"fabs", kReal, kNone, Computes, kFloat, [](const Args& a) -> IValue { return std::abs(realOf(a[0])); }},
    {"degrees radians", kReal, kNone, Computes, kFloat,
     [](const Args& a) -> IValue {
       return realOf(a[0]) * (a.name == "degrees" ? 180 / std::numbers::pi : std::numbers::pi / 180);
     }},
    {"modf", kFloat, kNone, Computes, kAny,
     [](const Args& a) -> IValue { return Tuple::create(std::fmod(realOf(a[0]), 1), std::trunc(realOf(a[0]))); }},
    {"divmod", kReal, kReal, Computes, kAny,
     [](const Args& a) -> IValue {
       return Tuple::create(applyOperator({"floordiv", a.values}), applyOperator({"mod", a.values}));
     }},
    {"__round_to_zero_floordiv", kInt, kInt, Computes, kInt,
     [](const Args& a) -> IValue {
       return checkDivisor(a[1].toInt()) == -1 ? -a[0].toInt() : a[0].toInt() / a[1].toInt();
     }},
    {"gcd", kInt, kInt, Computes, kInt, greatestDivisor},
    {"factorial", kInt, kNone, Computes, kInt, factorial},
    {"Complex complex", kReal | kTensor, kReal, Computes, kAny,
     [](const Args& a) -> IValue { return Scalar(Complex(numberIn(a[0]).toDouble(), realOf(a[1]))); }},

    {"int Int IntImplicit", kTensor | kReal, kNone, Computes, kInt,
     [](const Args& a) -> IValue { return applyPython("trunc", {numberIn(a[0])}); }},
    {"float Float FloatImplicit", kTensor | kReal, kNone, Computes, kFloat,
     [](const Args& a) -> IValue { return numberIn(a[0]).toDouble(); }},
    {"number ScalarImplicit", kTensor | kNumber, kNone, Computes, kAny,
     [](const Args& a) -> IValue { return numberIn(a[0]); }},
    {"bool Bool __not__", kTensor | kReal, kNone, Computes, kBool,
     [](const Args& a) -> IValue { return isTruthy(a[0]) != (a.name == "__not__"); }},

    {"__range_length", kInt, kInt, Computes, kInt, rangeLength},
    {"__derive_index", kInt, kInt, Computes, kInt,
     [](const Args& a) -> IValue { return a[1].toInt() + a[0].toInt() * a[2].toInt(); }},
};

}  // namespace

std::span<const Builtin> numberBuiltins() { return kBuiltins; }

}  // namespace tw::script
