#include "ops/padding.h"

#include "core/tensor_arg.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/rearranging.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

enum class Mode : std::uint8_t { Constant, Reflect, Replicate, Circular };

/// The dimension that `pad[i]` and `pad[i + 1]` are for.
Int paddedDim(std::size_t i) { return -1 - static_cast<Int>(i / 2); }

void checkAmounts(const Tensor& self, IntList pad) {
  TW_CHECK(pad.size() % 2 == 0 && std::ssize(pad) <= 2 * self.dim(),
           "expected two amounts for each of at most {} dimensions, but got {}", self.dim(), pad);
}

/// The modes that repeat the input take channels, with or without a batch, before the padded dimensions.
void checkImage(const Tensor& self, IntList pad, Int rank) {
  TW_CHECK(std::ssize(pad) == 2 * rank && rank >= 1 && rank <= 3,
           "expected two amounts for each of {} dimensions, but got {}", std::clamp<Int>(rank, 1, 3), pad);
  checkDimRange(TensorArg(self, "self", 1), rank + 1, rank + 2);
}

/// A view without what the negative amounts take away.
Tensor cut(Tensor tensor, IntList pad) {
  for (std::size_t i = 0; i < pad.size(); i += 2) {
    const Int before = std::min<Int>(pad[i], 0);
    const Int after = std::min<Int>(pad[i + 1], 0);
    if (before == 0 && after == 0) continue;
    const Int length = checkedAdd(tensor.size(paddedDim(i)), checkedAdd(before, after));
    TW_CHECK(length >= 0, "the amounts {} cut more than there is of {}", pad, tensor);
    tensor = ops::narrow(tensor, paddedDim(i), -before, length);
  }
  return tensor;
}

/// What goes into a border of `width` positions on one side of `inside`.
Tensor borderOf(const Tensor& inside, Int dim, Int width, bool isBefore, Mode mode) {
  const Int size = inside.size(dim);
  if (mode == Mode::Replicate) return ops::narrow(inside, dim, isBefore ? 0 : -1, 1);
  TW_CHECK(mode == Mode::Reflect ? width < size : width <= size, "{} positions are too few to make a border of {}",
           size, width);
  if (mode == Mode::Circular) return ops::narrow(inside, dim, isBefore ? size - width : 0, width);
  return ops::flip(ops::narrow(inside, dim, isBefore ? 1 : size - 1 - width, width), {dim});
}

/// Adds the positive amounts. The input is copied once, and then only the borders are written.
Tensor grow(const Tensor& self, IntList pad, Mode mode, const Scalar& value) {
  const auto widthAt = [&](std::size_t i) { return std::max<Int>(pad[i], 0); };
  const auto insideOf = [&](const Tensor& padded, std::size_t i) {
    return ops::narrow(padded, paddedDim(i), widthAt(i), self.size(paddedDim(i)));
  };
  Shape sizes(self.sizes());
  for (std::size_t i = 0; i < pad.size(); ++i) {
    Int& size = sizes[self.dim() + paddedDim(i)];
    size = checkedAdd(size, widthAt(i));
  }
  // Stage `i` spans the borders of the first `i` padded dimensions, and only the inside of the others.
  std::vector<Tensor> stages(pad.size() / 2 + 1);
  stages.back() = Tensor::empty(sizes, self.dtype(), self.geometry().suggestedFormat());
  for (std::size_t i = stages.size() - 1; i-- > 0;) stages[i] = insideOf(stages[i + 1], 2 * i);
  ops::copy_(stages[0], self);
  for (std::size_t i = 0; i < pad.size(); ++i) {
    const Int width = widthAt(i);
    if (width == 0) continue;
    const bool isBefore = i % 2 == 0;
    const Tensor border = ops::narrow(stages[i / 2 + 1], paddedDim(i), isBefore ? 0 : -width, width);
    if (mode == Mode::Constant) {
      ops::fill_(border, value);
    } else {
      ops::copy_(border, borderOf(stages[i / 2], paddedDim(i), width, isBefore, mode));
    }
  }
  return stages.back();
}

/// Reflects or replicates. A border may show what a negative amount cuts from the other side, so cutting comes last.
Tensor padImage(const Tensor& self, IntList pad, Int rank, Mode mode) {
  checkImage(self, pad, rank);
  TW_CHECK(sizeBetween(self.sizes(), self.dim() - rank - 1, self.dim()) > 0, "only the batch of {} may be empty", self);
  const Tensor grown = grow(self, pad, mode, 0);
  const Tensor kept = cut(grown, pad);
  TW_CHECK(std::ranges::max(kept.sizes().last(rank)) > 0, "the amounts {} leave nothing of {}", pad, self);
  return kept.isSame(grown) ? grown : ops::clone(kept);
}

}  // namespace

Tensor pad(const Tensor& self, IntList pad, std::string_view mode, std::optional<double> value) {
  if (mode == "constant") return ops::constant_pad_nd(self, pad, value.value_or(0));
  TW_CHECK(mode == "reflect" || mode == "replicate" || mode == "circular",
           "the mode must be 'constant', 'reflect', 'replicate' or 'circular', but got '{}'", mode);
  TW_CHECK(value.value_or(0) == 0, "the mode '{}' takes no value", mode);
  if (mode == "circular") return ops::internal_pad_circular(self, pad);
  return padImage(self, pad, std::ssize(pad) / 2, mode == "reflect" ? Mode::Reflect : Mode::Replicate);
}

Tensor constant_pad_nd(const Tensor& self, IntList pad, const Scalar& value) {
  checkAmounts(self, pad);
  return grow(cut(self, pad), pad, Mode::Constant, value);
}

Tensor reflection_pad1d(const Tensor& self, IntList pad) { return padImage(self, pad, 1, Mode::Reflect); }

Tensor reflection_pad2d(const Tensor& self, IntList pad) { return padImage(self, pad, 2, Mode::Reflect); }

Tensor reflection_pad3d(const Tensor& self, IntList pad) { return padImage(self, pad, 3, Mode::Reflect); }

Tensor replication_pad1d(const Tensor& self, IntList pad) { return padImage(self, pad, 1, Mode::Replicate); }

Tensor replication_pad2d(const Tensor& self, IntList pad) { return padImage(self, pad, 2, Mode::Replicate); }

Tensor replication_pad3d(const Tensor& self, IntList pad) { return padImage(self, pad, 3, Mode::Replicate); }

Tensor internal_pad_circular(const Tensor& self, IntList pad) {
  checkImage(self, pad, std::ssize(pad) / 2);
  return grow(cut(self, pad), pad, Mode::Circular, 0);
}

}  // namespace tw::impl
