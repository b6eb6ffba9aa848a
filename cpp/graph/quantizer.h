#pragma once

#include "core/dict.h"
#include "graph/ir.h"
#include "graph/state.h"
#include "ops/support/narrow_matrix.h"

namespace tw {

/// Quantizes a program's weights as its file is read, so that only one is ever held in floating point. The program is
/// read first with no weights, to learn which entries are matrices. Then it is read with a meta tensor standing in for
/// each of those.
class Quantizer final : public Object {
 public:
  /// `graph` was read from `entries`, a dict of meta tensors by path.
  Quantizer(kernels::WeightFormat format, const Graph& graph, const Dict& entries);

  /// Takes an entry, and gives its stand-in, or an undefined tensor if the entry is needed as it is.
  Tensor absorb(const std::string& path, const Tensor& bytes);

  /// `rows` is a weight as (outputs, depth), and may be a view of a stand-in.
  NarrowMatrix quantize(const Tensor& rows) const;

  /// Gives values to whatever still refers to a stand-in.
  void replaceStandIns(Graph& graph, State& state) const;

  std::string_view className() const override { return "native object"; }

 private:
  /// A matrix that fills its storage.
  struct Absorbed {
    /// The values that a view of the stand-in has after quantization.
    Tensor valuesOf(const Tensor& view) const;

    Tensor standIn;
    NarrowMatrix matrix;
  };

  const Absorbed* find(const Tensor& view) const;

  kernels::WeightFormat format_;
  std::unordered_map<std::string, Tensor> planned_;
  std::unordered_map<const Storage*, Absorbed> absorbed_;
};

}  // namespace tw
