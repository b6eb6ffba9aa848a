#include "graph/running_state.h"

#include <cstring>
#include <unordered_set>

#include "graph/aliases.h"
#include "graph/producers.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

/// The dimension along which a node writes at a tensor of positions.
std::optional<Int> writtenDimension(const Graph& graph, const Producers& producers, const Node& node) {
  if (node.calls({"aten::index_copy_", "aten::index_copy"})) {
    const IValue* const dim = graph.constant(node.input("dim"));
    return dim ? std::optional(dim->toInt()) : std::nullopt;
  }
  const Node* const indices =
      node.calls({"aten::index_put_", "aten::index_put"}) ? producers.of(node.inputs[1]) : nullptr;
  if (!indices || indices->kind != Node::Kind::MakeList) return std::nullopt;
  return std::ranges::find_if(indices->inputs, [&](ValueId id) { return !graph.constant(id); }) -
         indices->inputs.begin();
}

}  // namespace

RunningState::RunningState(const Graph& graph) {
  const Aliases aliases(graph);
  std::unordered_set<const Storage*> seen;
  for (ValueId id = 0; id < graph.values.size(); ++id) {
    if (!graph.constant(id) || !aliases.isWritten(id)) continue;
    forEachTensor(*graph.constant(id), [&](const Tensor& tensor) {
      const Ref<Storage>& storage = tensor.storage();
      if (!tensor.hasValues() || !seen.insert(storage.get()).second) return;
      const Tensor bytes(storage, {Shape{storage->byteCount()}, Shape{1}, 0}, ScalarType::Byte);
      const std::size_t size = storage->bytes().size();
      const bool isZero =
          *bytes.bytes() == std::byte{0} && std::memcmp(bytes.bytes(), bytes.bytes() + 1, size - 1) == 0;
      buffers_.push_back({bytes, isZero ? Tensor() : copyOf(bytes)});
    });
  }

  const Producers producers(graph);
  for (const Node& node : graph.nodes) {
    const std::optional<Int> dim = writtenDimension(graph, producers, node);
    if (!dim || !aliases.reachesConstant(node.inputs[0]) || !aliases.isWritten(node.inputs[0])) continue;
    const std::optional<TensorType>& type = graph.values[node.inputs[0]].type;
    if (!type || *dim >= std::ssize(type->sizes) || *dim < -std::ssize(type->sizes)) continue;
    const Int length = type->sizes[*dim < 0 ? *dim + std::ssize(type->sizes) : *dim];
    cacheLength_ = std::min(length, cacheLength_.value_or(length));
  }
}

void RunningState::reset() const {
  for (const Buffer& buffer : buffers_) {
    buffer.initial.defined() ? copyInto(buffer.bytes, buffer.initial) : fill(buffer.bytes, 0);
  }
}

}  // namespace tw
