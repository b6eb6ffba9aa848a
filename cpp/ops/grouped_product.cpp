#include "ops/grouped_product.h"

#include "core/tensor_arg.h"
#include "ops/creation.h"
#include "ops/joining.h"
#include "ops/matmul.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw::impl {

Tensor grouped_mm_fallback(const Tensor& input, const Tensor& weight, const Tensor& offs) {
  checkDim(TensorArg(input, "input", 1), 2);
  checkDim(TensorArg(weight, "weight", 2), 3);
  checkSize(TensorArg(offs, "offs", 3), {weight.size(0)});
  checkDtype({offs, "offs", 3}, {ScalarType::Int, ScalarType::Long});
  const Tensor ends = contiguousAs(offs, ScalarType::Long);
  std::vector<Tensor> runs;
  Int begin = 0;
  for (const Int end : std::span(ends.data<Int>(), ends.numel())) {
    TW_CHECK_AS(Range, end >= begin && end <= input.size(0),
                "expected 'offs' to rise to at most {}, but got {} after {}", input.size(0), end, begin);
    runs.push_back(
        ops::mm(ops::slice(input, 0, std::exchange(begin, end), end), ops::select(weight, 0, std::ssize(runs))));
  }
  runs.push_back(ops::zeros({input.size(0) - begin, weight.size(2)}, input.dtype()));
  return ops::cat(runs);
}

}  // namespace tw::impl
