#include "ops/rotary.h"

#include "kernels/rows.h"
#include "ops/support/copy.h"
#include "ops/support/strided_loop.h"

namespace tw::impl {

Tensor rotate_halves(const Tensor& input, const Tensor& cos, const Tensor& sin) {
  const Int length = input.size(-1);
  const auto withDenseRows = [&](const Tensor& operand) {
    TW_CHECK(operand.dtype() == ScalarType::Float && operand.size(-1) == length && length % 2 == 0 &&
                 IntList(broadcastSizes(operand.sizes(), input.sizes())) == input.sizes(),
             "expected float32 rows of an even length that broadcast to {}, but got {}", input.sizes(), operand);
    return operand.stride(-1) == 1 ? operand : tw::contiguous(operand);
  };
  const Tensor operands[] = {withDenseRows(input), withDenseRows(cos), withDenseRows(sin)};
  const Tensor output = withDenseRows(emptyLike(operands[0], ScalarType::Float));
  if (!output.hasValues()) return output;
  // On one thread no run is split, so each is a whole number of rows.
  StridedLoop({&output, &operands[0], &operands[1], &operands[2]})
      .run([&](std::byte* const* pointers, const Index*, Index count) {
        for (Index at = 0; at < count; at += toIndex(length)) {
          const auto row = [&](int operand) { return reinterpret_cast<float*>(pointers[operand]) + at; };
          kernels::rotateHalves(row(1), row(2), row(3), row(0), toIndex(length));
        }
      });
  return output;
}

}  // namespace tw::impl
