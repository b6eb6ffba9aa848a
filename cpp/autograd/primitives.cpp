// What formulas can do besides calling operators. docs/adding-an-operator.md lists it.

#include "autograd/derivative.h"
#include "autograd/views.h"
#include "dispatch/binding.h"
#include "ops/complex_parts.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/rows.h"

namespace tw::autograd {
namespace {

template <typename Lambda>
constexpr Primitive primitive(std::string_view name, Lambda /*lambda*/) {
  return {name, [](const IValue* const* values) { return callUnboxed(+Lambda(), values); }};
}

IValue listOf(const Shape& values) { return IntList(values); }

/// The shape of a 0-dim tensor gives 1.
IValue elementAt(ListRef<IValue> list, Int index) {
  return list.empty() ? IValue(1) : list[wrapDim(index, std::ssize(list))];
}

IValue sublist(ListRef<IValue> list, std::optional<Int> begin, std::optional<Int> end) {
  const Int size = std::ssize(list);
  const auto clip = [&](Int position) { return std::clamp<Int>(position < 0 ? position + size : position, 0, size); };
  const Int first = clip(begin.value_or(0));
  return ListRef<IValue>(list.subspan(first, std::max<Int>(clip(end.value_or(size)) - first, 0)));
}

IValue conjugate(const IValue& value) {
  if (value.isTensor()) return isComplex(value.toTensor().dtype()) ? ops::conj(value.toTensor()) : value;
  return value.tag() == IValue::Tag::Complex ? Scalar(std::conj(value.toScalar().to<Complex>())) : value;
}

IValue range(Int begin, Int end) {
  Shape values;
  while (begin < end) values.push_back(begin++);
  return listOf(values);
}

IValue inverseOrder(IntList order) {
  Shape inverse(order.size());
  for (Int i = 0; i < std::ssize(order); ++i) inverse[wrapDim(order[i], std::ssize(order))] = i;
  return listOf(inverse);
}

/// The parts of a gradient that belong to each of the tensors that `cat` joined.
std::vector<Tensor> piecesOf(const Tensor& gradient, TensorList joined, Int dim) {
  std::vector<Tensor> pieces;
  Int start = 0;
  for (const Tensor& part : joined) {
    const bool wasSkipped = part.sizes() == IntList{0};
    pieces.push_back(wasSkipped ? ops::new_zeros(gradient, {0}) : ops::narrow(gradient, dim, start, part.size(dim)));
    start += wasSkipped ? 0 : part.size(dim);
  }
  return pieces;
}

/// Sums over the copies that `repeat` made of a tensor of these sizes.
Tensor repeatGradient(const Tensor& gradient, IntList sizes, IntList repeats) {
  const std::size_t added = repeats.size() - sizes.size();
  Shape paired;
  Shape once;
  for (std::size_t dim = 0; dim < repeats.size(); ++dim) {
    const Int size = dim < added ? 1 : sizes[dim - added];
    paired.append(IntList{repeats[dim], size});
    once.append(IntList{1, size});
  }
  return ops::reshape(ops::sum_to_size(ops::reshape(gradient, paired), once), sizes);
}

IValue negated(IntList list) {
  Shape values(list);
  for (Int& value : values) value = -value;
  return listOf(values);
}

Tensor stridedGradient(const Tensor& gradient, const Tensor& base, IntList strides, std::optional<Int> offset) {
  return gradientOfBase(gradient, {base.geometry(), base.dtype()},
                        {{gradient.sizes(), strides, offset.value_or(base.storageOffset())}, base.dtype()});
}

// The generator reads the names from this table.
constexpr Primitive kPrimitives[] = {
    primitive("shape", [](const Tensor& tensor) { return IValue(tensor.sizes()); }),
    primitive("strides", [](const Tensor& tensor) { return IValue(tensor.strides()); }),
    primitive("dtype", [](const Tensor& tensor) { return IValue(tensor.dtype()); }),
    primitive("ndim", [](const Tensor& tensor) { return IValue(tensor.dim()); }),
    primitive("numel", [](const Tensor& tensor) { return IValue(tensor.numel()); }),
    primitive("defined", [](const Tensor& tensor) { return IValue(tensor.defined()); }),
    primitive("is_complex", [](const Tensor& tensor) { return IValue(isComplex(tensor.dtype())); }),
    primitive("is_transposed",
              [](const Tensor& tensor) { return IValue(tensor.stride(-2) == 1 && tensor.stride(-1) > 1); }),
    primitive("at", [](ListRef<IValue> list, Int index) { return elementAt(list, index); }),
    primitive("sublist", [](ListRef<IValue> list, std::optional<Int> begin,
                            std::optional<Int> end) { return sublist(list, begin, end); }),
    primitive("conj", [](const IValue& value) { return conjugate(value); }),
    primitive("len", [](const IValue& list) { return IValue(list.toSequence().size()); }),
    primitive("range", [](Int begin, Int end) { return range(begin, end); }),
    primitive("inverse_order", [](IntList order) { return inverseOrder(order); }),
    primitive("with_size", [](IntList sizes, Int dim, Int size) { return listOf(withSize(sizes, dim, size)); }),
    primitive("kept_shape",
              [](IntList sizes, OptionalDims dims) {
                return listOf(reducedSizes(sizes, reducedDims(dims, std::ssize(sizes)), true));
              }),
    primitive("reduced_count", [](const Tensor& tensor, OptionalDims dims) { return reducedLength(tensor, dims); }),
    primitive("pieces",
              [](const Tensor& gradient, TensorList joined, Int dim) { return piecesOf(gradient, joined, dim); }),
    primitive("strided_gradient",
              [](const Tensor& gradient, const Tensor& base, IntList strides, std::optional<Int> offset) {
                return stridedGradient(gradient, base, strides, offset);
              }),
    primitive("repeat_gradient", [](const Tensor& gradient, IntList sizes,
                                    IntList repeats) { return repeatGradient(gradient, sizes, repeats); }),
    primitive("written",
              [](const Tensor& whole, const Tensor& part, const Tensor& values) {
                ops::copy_(part, values);
                return whole;
              }),
    primitive("negated", [](IntList list) { return negated(list); }),
    primitive("recording", [] { return GradMode::isEnabled(); }),
    primitive("unsupported", [](const IValue& what) -> IValue { failWithoutDerivative(what.toString()); }),
};

/// Neither is a tensor nor complex.
IValue applyToPlainValues(std::string_view symbol, const IValue& left, const IValue& right) {
  if (!left.isNumber() || !right.isNumber()) {
    if (symbol != "add") return (left == right) == (symbol == "eq");
    std::vector<IValue> joined = left.toList();
    for (const IValue& element : right.toSequence()) joined.push_back(element);
    return joined;
  }
  const double a = left.toScalar().toDouble();
  const double b = right.toScalar().toDouble();
  const auto exact = [&](double value) {
    return left.isDouble() || right.isDouble() ? IValue(value) : IValue(convert<Int>(value));
  };
  if (symbol == "add") return exact(a + b);
  if (symbol == "sub") return exact(a - b);
  if (symbol == "mul") return exact(a * b);
  if (symbol == "div") return a / b;
  if (symbol == "lt") return a < b;
  if (symbol == "le") return a <= b;
  if (symbol == "gt") return a > b;
  if (symbol == "ge") return a >= b;
  return (a == b) == (symbol == "eq");
}

}  // namespace

const Primitive* findPrimitive(std::string_view name) {
  const Primitive* const found = std::ranges::find(kPrimitives, name, &Primitive::name);
  return found == std::end(kPrimitives) ? nullptr : found;
}

IValue applyInfix(const Term& term, const IValue& left, const IValue& right) {
  const auto isPlain = [](const IValue& value) { return !value.isTensor() && value.tag() != IValue::Tag::Complex; };
  if (isPlain(left) && isPlain(right)) return applyToPlainValues(term.symbol, left, right);
  if (term.symbol == "mul" && right.isNumber() && right.toScalar().equals(1)) return left;
  const IValue operands[] = {Unboxed<Tensor>(left).value, Unboxed<Tensor>(right).value};
  const IValue result = callOverloads(*term.overloads, operands);
  return left.isTensor() || right.isTensor() ? result : result.toTensor().item();
}

bool isTruthy(const IValue& value) {
  if (value.isNone()) return false;
  return !(value.isTensor() ? value.toTensor().item() : value.toScalar()).equals(0);
}

IValue callOverloads(const Overloads& overloads, std::span<const IValue> positional, const Dict* keywords) {
  Arguments arguments;
  const Operator& op = bindCall(overloads, positional, keywords, arguments);
  return callOperator(op, arguments);
}

}  // namespace tw::autograd
