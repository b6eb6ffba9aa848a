#pragma once

#include "graph/ir.h"

namespace tw {

/// The constants that a graph writes to, such as a key-value cache, and what they held before it first ran.
class RunningState {
 public:
  RunningState() = default;
  explicit RunningState(const Graph& graph);

  void reset() const;

  /// How many positions the shortest buffer has that is written to at a tensor of positions.
  std::optional<Int> cacheLength() const { return cacheLength_; }

 private:
  struct Buffer {
    Tensor bytes;
    Tensor initial;  ///< Undefined if it is all zero.
  };

  std::vector<Buffer> buffers_;
  std::optional<Int> cacheLength_;
};

}  // namespace tw
