#pragma once

// Gradients that follow from where two tensors lie in one storage, whatever operators made one from the other.

#include "autograd/node.h"

namespace tw::autograd {

struct Layout {
  TensorGeometry geometry;
  ScalarType dtype;
};

/// The gradient of `base`, given that of `view`. Where the base repeats an element, its copies share the gradient.
Tensor gradientOfBase(const Tensor& gradient, const Layout& base, const Layout& view);

/// For a view whose base has a newer history than the view itself.
Ref<Node> makeViewNode(const Tensor& base, const Tensor& view, Edge ofBase);

/// For a base after a write through `view`: the part that the view covers comes from `written`, the rest from `before`.
Ref<Node> makeWriteNode(const Tensor& base, const Tensor& view, Edge before, Edge written);

}  // namespace tw::autograd
