#include "core/tensor_arg.h"

#include "core/limits.h"

namespace tw {
namespace {

[[noreturn]] void failShape(const TensorGeometryArg& arg, std::string_view expectation) {
  fail("expected {} to have {}, but got shape {}", arg, expectation, arg->sizes());
}

}  // namespace

std::string argumentText(std::string_view name, int pos) {
  return pos == 0 ? format("'{}'", name) : format("argument #{} '{}'", pos, name);
}

void checkDim(const TensorGeometryArg& arg, Int dim) {
  if (arg->dim() != dim) failShape(arg, format("{} dimensions", dim));
}

void checkDimRange(const TensorGeometryArg& arg, Int least, Int most) {
  if (arg->dim() >= least && arg->dim() <= most) return;
  const bool isOpen = most >= static_cast<Int>(kMaxDimensions);
  failShape(arg, isOpen ? format("at least {} dimensions", least) : format("{} to {} dimensions", least, most));
}

void checkSize(const TensorGeometryArg& arg, IntList sizes) {
  if (arg->sizes() != sizes) failShape(arg, format("shape {}", sizes));
}

void checkSize(const TensorGeometryArg& arg, Int dim, Int size) {
  if (arg->dim() == 0 || arg->size(dim) != size) failShape(arg, format("size {} at dimension {}", size, dim));
}

void checkNumel(const TensorGeometryArg& arg, Int numel) {
  if (arg->numel() != numel) failShape(arg, format("{} elements", numel));
}

void checkDtype(const TensorArg& arg, ListRef<ScalarType> allowed) {
  if (std::ranges::contains(allowed, arg->dtype())) return;
  std::string names;
  for (const ScalarType type : allowed) names += format("{}{}", names.empty() ? "" : " or ", type);
  fail("expected {} to be {}, but got {}", arg, names, arg->dtype());
}

void checkFloating(const TensorArg& arg) {
  TW_CHECK(isFloating(arg->dtype()), "expected {} to have a floating-point dtype, but got {}", arg, arg->dtype());
}

void checkSameDtype(const TensorArg& arg, const TensorArg& reference) {
  TW_CHECK(!arg->defined() || arg->dtype() == reference->dtype(), "expected {} to be {} like {}, but got {}", arg,
           reference->dtype(), reference, arg->dtype());
}

}  // namespace tw
