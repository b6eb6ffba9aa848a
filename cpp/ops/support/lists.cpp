#include "ops/support/lists.h"

namespace tw {

std::vector<Tensor> mapTensors(TensorList tensors, FunctionRef<Tensor(const Tensor&)> transform) {
  std::vector<Tensor> results;
  results.reserve(tensors.size());
  for (const Tensor& tensor : tensors) results.push_back(transform(tensor));
  return results;
}

}  // namespace tw
