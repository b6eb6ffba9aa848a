#include "formats/torchscript/weights.h"

#include <cstring>

namespace tw::script {
namespace {

void forEachConstantTensor(Graph& graph, FunctionRef<void(IValue&)> visit) {
  forEachBlock(graph, [&](Graph& block) {
    for (Value& value : block.values) {
      if (value.constant && value.constant->isTensor()) visit(*value.constant);
    }
  });
}

bool haveSameBytes(const Tensor& a, const Tensor& b) {
  return a.dtype() == b.dtype() && a.sizes() == b.sizes() &&
         std::memcmp(a.bytes(), b.bytes(), static_cast<std::size_t>(a.numel() * a.itemSize())) == 0;
}

}  // namespace

void forEachBlock(Graph& graph, FunctionRef<void(Graph&)> visit) {
  visit(graph);
  for (Node& node : graph.nodes) {
    for (Graph& block : node.blocks) forEachBlock(block, visit);
  }
}

void Weights::optimize(Graph& graph) {
  // The graph gets views. A weight that alone has its memory lends it, so that packing may reuse or free it.
  State lent;
  std::vector<Tensor> lenders;
  const auto takeBack = [&] {
    for (std::size_t i = 0; i < lenders.size(); ++i) {
      const State::Entry& entry = lent.entries()[i];
      if (entry.tensor.defined()) {
        lenders[i].become(entry.tensor);
      } else {
        hollows_[lenders[i].impl()] = {lenders[i], entry.rebuild};
      }
    }
  };
  std::erase_if(hollows_, [](const auto& entry) { return entry.first->useCount() == 1; });
  try {
    Ref<Dict> views = Dict::create();
    forEachConstantTensor(graph, [&](IValue& constant) {
      if (!views->find(constant)) {
        const Tensor& own = constant.toTensor();
        restore(own);
        const bool lends = own.storage()->useCount() == 1 && own.dim() > 1 && own.numel() > 1;
        const Tensor view = own.detached();
        views->set(constant, view);
        if (lends) {
          const Tensor hollow = Tensor::empty(IntList(), own.dtype()).view(own.sizes(), Shape(own.sizes().size()));
          lent.add("", view, false);
          lenders.emplace_back(own).become(hollow);
        }
      }
      constant = *views->find(constant);
    });
    views = {};
    tw::optimize(graph, lent);
  } catch (...) {
    takeBack();
    throw;
  }
  takeBack();
  shareEqualConstants(graph);
}

void Weights::shareEqualConstants(Graph& graph) {
  constexpr Int kLeastShared = 1024;
  forEachConstantTensor(graph, [&](const IValue& constant) {
    const Tensor& tensor = constant.toTensor();
    if (tensor.numel() < kLeastShared || !tensor.hasValues() || !tensor.isContiguous()) return;
    const auto known =
        std::ranges::find_if(constants_, [&](const Tensor& other) { return haveSameBytes(tensor, other); });
    known == constants_.end() ? constants_.push_back(tensor) : tensor.become(*known);
  });
}

Tensor Weights::valueOf(const Tensor& tensor) const {
  const auto found = hollows_.find(tensor.impl());
  return found == hollows_.end() ? tensor : found->second.rebuild();
}

void Weights::restore(const Tensor& tensor) {
  if (!hollows_.contains(tensor.impl())) return;
  tensor.become(valueOf(tensor));
  hollows_.erase(tensor.impl());
}

}  // namespace tw::script
