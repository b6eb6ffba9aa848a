#pragma once

#include <functional>

#include "core/dict.h"

namespace tw {

/// A program's parameters and buffers by name. One that has been packed is rebuilt on request, and not kept twice.
class State {
 public:
  struct Entry {
    std::string name;
    bool isParameter;
    bool isTied;  ///< Whether an earlier entry is the same view.
    Tensor tensor;
    std::function<Tensor()> rebuild;

    Tensor value() const { return tensor.defined() ? tensor : rebuild(); }
  };

  /// Gives the tensor to use: tied entries are one tensor, so that they have one gradient.
  Tensor add(std::string name, Tensor tensor, bool isParameter);

  /// Lets go of the entries that are the view `original`, since `rebuild` gives the same values.
  void release(const Tensor& original, const std::function<Tensor()>& rebuild);

  std::span<const Entry> entries() const { return entries_; }

  /// Copies, in order. Changing them does not change the program, which has folded the originals into other values.
  Ref<Dict> snapshot() const;
  /// Pairs of a name and a tensor, with tied ones once. Copies, unless `areLive`, which needs an unoptimized program.
  std::vector<IValue> parameters(bool areLive) const;

 private:
  std::vector<Entry> entries_;
  std::unordered_multimap<const Storage*, std::size_t> byStorage_;
};

}  // namespace tw
