#pragma once

#include <unordered_map>
#include <vector>

#include "core/tensor.h"

namespace tw {

/// What a traced function found in memory that it was not given as an input, such as a weight.
class Capture {
 public:
  explicit Capture(const Ref<Storage>& storage) : storage_(storage), version_(storage->version()) {}

  /// Gives the constant for a tensor on this storage.
  Tensor addView(const Tensor& tensor);

  /// For batch norm's statistics, whose updates do not count as writes.
  void watchValues(const Tensor& tensor);

  /// Its values have been read outside an operator, so they may have decided what was traced.
  void markAsRead() { isRead_ = true; }
  /// The graph writes to it, so no pass has relied on its values.
  void markAsWritten() { isWritten_ = true; }

  /// Whether a graph that was made from it still computes what the function would.
  bool isCurrent() const;

 private:
  /// A tensor, and what it was when it was first seen.
  struct Seen {
    Tensor now;
    Tensor then;
  };

  Ref<Storage> storage_;
  std::uint32_t version_;
  bool isRead_ = false;
  bool isWritten_ = false;
  std::vector<Seen> views_;
  std::vector<Seen> values_;
};

using Captures = std::unordered_map<const Storage*, Capture>;

}  // namespace tw
