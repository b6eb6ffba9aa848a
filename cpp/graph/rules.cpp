#include "graph/rules.h"

namespace tw {
namespace {

bool keepsFloats(const Match& match) {
  const std::optional<TensorType>& input = match.typeOf("x");
  return input && input->dtype == ScalarType::Float && input->hasSameShapeAndDtype(match.result);
}

/// Whether the views around a product only merge the leading dimensions of `x`, and split them again.
bool onlyMergesRows(const Match& match) {
  const std::optional<TensorType>& bias = match.typeOf("b");
  std::optional<TensorType> expected = match.typeOf("x");
  const std::optional<TensorType>& weight = match.typeOf("w");
  if (!expected || !bias || !weight || expected->sizes.empty() || bias->sizes.size() != 1 || weight->sizes.size() != 2)
    return false;
  expected->sizes.back() = weight->sizes[1];
  return !match.result.hasTypicalSizes && expected->hasSameShapeAndDtype(match.result);
}

/// The last size of a float32 tensor, if it is the same in every run.
std::optional<Int> rowLength(const std::optional<TensorType>& type) {
  if (!type || type->dtype != ScalarType::Float || type->hasTypicalSizes || type->sizes.empty() ||
      !type->expressions.back().empty())
    return std::nullopt;
  return type->sizes.back();
}

bool isLastDim(const Match& match, const std::optional<IValue>& dim) {
  return dim == IValue(-1) || dim == IValue(Int{std::ssize(match.result.sizes)} - 1);
}

bool normalizesRows(const Match& match) {
  const std::optional<IValue>& dims = match.valueOf("dims").constant;
  const std::optional<IValue>& eps = match.valueOf("eps").constant;
  return keepsFloats(match) && rowLength(match.result) && eps && eps->isDouble() && dims && dims->isSequence() &&
         dims->toSequence().size() == 1 && isLastDim(match, dims->toSequence()[0]);
}

bool scalesColumns(const Match& match) {
  const std::optional<IValue>& shape = match.valueOf("shape").constant;
  const std::optional<Int> length = rowLength(match.typeOf("w"));
  return keepsFloats(match) && length && length == rowLength(match.result) && match.typeOf("w")->sizes.size() == 1 &&
         shape && shape->isSequence() && shape->toSequence().size() == 1;
}

/// Whether the slices are the two halves of each row, and the angles have rows as long.
bool swapsHalves(const Match& match) {
  const std::optional<Int> length = rowLength(match.result);
  if (!keepsFloats(match) || !length || *length % 2 != 0) return false;
  const auto given = [&](std::string_view name) { return match.valueOf(name).constant; };
  const std::optional<IValue> end = given("end");
  return rowLength(match.typeOf("cos")) == length && rowLength(match.typeOf("sin")) == length &&
         isLastDim(match, given("d1")) && isLastDim(match, given("d2")) && isLastDim(match, given("d3")) &&
         (given("start") == IValue() || given("start") == IValue(0)) && given("middle1") == IValue(*length / 2) &&
         given("middle2") == IValue(*length / 2) && end && (end->isNone() || (end->isInt() && end->toInt() >= *length));
}

constexpr Rule kRules[] = {
    {"0.5 * x * (1 + (0.7978845608 * (x + 0.044715 * x ** 3)).tanh())", "x.gelu('tanh')", keepsFloats},
    {"0.5 * x * (1 + (0.7978845608 * x * (1 + 0.044715 * x * x)).tanh())", "x.gelu('tanh')", keepsFloats},
    {"0.5 * x * (1 + (x / 1.4142135624).erf())", "x.gelu()", keepsFloats},
    {"x * x.sigmoid()", "x.silu()", keepsFloats},
    {"x * x.hardsigmoid()", "x.hardswish()", keepsFloats},
    {"x * (x + 3).relu6() / 6", "x.hardswish()", keepsFloats},
    {"x * (x + 3).clamp(0).clamp(None, 6) / 6", "x.hardswish()", keepsFloats},
    {"((x ** 2).mean(dims, True) + eps).rsqrt() * x", "x.rms_norm(row_shape, None, eps)", normalizesRows},
    {"x.rms_norm(shape, None, eps) * w", "x.rms_norm(shape, w, eps)", scalesColumns},
    {"(-x.slice(d1, middle2, end)).list(x.slice(d2, start, middle1)).cat(d3) * sin + x * cos",
     "x.rotate_halves(cos, sin)", swapsHalves},
    {"b.addmm(x.view(merged), w).view(split)", "x.linear(w.t(), b)", onlyMergesRows},
    {"x._native_batch_norm_legit_no_training(w, b, mean, variance, momentum, eps)[0]",
     "x.batch_norm(w, b, mean, variance, False, momentum, eps, False)"},
    {"x.native_layer_norm(shape, w, b, eps)[0]", "x.layer_norm(shape, w, b, eps)"},
    {"x.max_pool2d_with_indices(size, stride, padding, dilation, ceil)[0]",
     "x.max_pool2d(size, stride, padding, dilation, ceil)"},
};

}  // namespace

std::span<const Rule> rewritingRules() { return kRules; }

}  // namespace tw
