#include "graph/quantizer.h"

#include "graph/weight_sources.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

bool fillsItsStorage(const Tensor& rows) {
  return rows.numel() * rows.itemSize() == rows.storage()->byteCount() &&
         (rows.isContiguous() || ops::t(rows).isContiguous());
}

}  // namespace

Quantizer::Quantizer(kernels::WeightFormat format, const Graph& graph, const Dict& entries) : format_(format) {
  std::unordered_map<const Storage*, std::string> paths;
  for (const auto& [path, bytes] : entries.entries()) paths[bytes.toTensor().storage().get()] = path.toString();
  for (const WeightSource& source : findWeightSources(graph, Aliases(graph), Producers(graph))) {
    if (!source.rows.defined() || !fillsItsStorage(source.rows)) continue;
    const auto path = paths.find(source.rows.storage().get());
    if (path != paths.end()) planned_.emplace(path->second, source.rows);
  }
}

Tensor Quantizer::absorb(const std::string& path, const Tensor& bytes) {
  const auto found = planned_.find(path);
  if (found == planned_.end()) return {};
  const Tensor& rows = found->second;
  absorbed_[rows.storage().get()] = {rows, NarrowMatrix::quantize(bytes.view(rows.geometry(), rows.dtype()), format_)};
  return rows.view(bytes.geometry(), bytes.dtype());
}

const Quantizer::Absorbed* Quantizer::find(const Tensor& view) const {
  const auto found = view.defined() ? absorbed_.find(view.storage().get()) : absorbed_.end();
  return found == absorbed_.end() ? nullptr : &found->second;
}

Tensor Quantizer::Absorbed::valuesOf(const Tensor& view) const {
  const Tensor rows = matrix.unpack();
  return contiguousAs(standIn.isContiguous() ? rows : ops::t(rows), standIn.dtype())
      .view(view.geometry(), view.dtype());
}

NarrowMatrix Quantizer::quantize(const Tensor& rows) const {
  const Absorbed* const known = find(rows);
  if (known && known->standIn.geometry() == rows.geometry() && known->standIn.dtype() == rows.dtype())
    return known->matrix;
  return NarrowMatrix::quantize(known ? known->valuesOf(rows) : rows, format_);
}

void Quantizer::replaceStandIns(Graph& graph, State& state) const {
  for (Value& value : graph.values) {
    if (!value.constant || !value.constant->isTensor()) continue;
    if (const Absorbed* const known = find(value.constant->toTensor()))
      value.constant = known->valuesOf(value.constant->toTensor());
  }
  for (const State::Entry& entry : state.entries()) {
    const Tensor view = entry.tensor;
    if (const Absorbed* const known = find(view))
      state.release(view, [absorbed = *known, view] { return absorbed.valuesOf(view); });
  }
}

}  // namespace tw
