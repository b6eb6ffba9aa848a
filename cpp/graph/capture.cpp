#include "graph/capture.h"

#include <cstring>

#include "ops/support/copy.h"

namespace tw {

Tensor Capture::addView(const Tensor& tensor) {
  views_.push_back({tensor, tensor.detached()});
  return tensor.detached();
}

void Capture::watchValues(const Tensor& tensor) {
  if (tensor.hasValues())
    values_.push_back({tensor.detached(), copyOf(tensor, tensor.dtype(), MemoryFormat::Contiguous)});
}

bool Capture::isCurrent() const {
  const auto isSameView = [](const Seen& view) {
    return view.now.sharesStorage(view.then) && view.now.geometry() == view.then.geometry();
  };
  const auto hasSameValues = [](const Seen& seen) {
    const auto byteCount = static_cast<std::size_t>(seen.then.storage()->byteCount());
    return std::memcmp(contiguous(seen.now).bytes(), seen.then.bytes(), byteCount) == 0;
  };
  if (!std::ranges::all_of(views_, isSameView)) return false;
  if (isWritten_ && !isRead_) return true;
  return storage_->version() == version_ && std::ranges::all_of(values_, hasSameValues);
}

}  // namespace tw
