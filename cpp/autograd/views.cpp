#include "autograd/views.h"

#include "ops/arithmetic.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/scattering.h"

namespace tw::autograd {
namespace {

/// False only if each step, from the smallest, clears all that the smaller ones reach.
bool mayRepeatElements(const TensorGeometry& geometry) {
  const Shape order = geometry.memoryOrder();
  Int reach = 0;
  for (std::size_t i = order.size(); i-- > 0;) {
    if (geometry.size(order[i]) <= 1) continue;
    if (geometry.stride(order[i]) <= reach) return true;
    reach += geometry.stride(order[i]) * (geometry.size(order[i]) - 1);
  }
  return false;
}

/// Complex numbers count as pairs of real ones, since a view may be of either kind.
TensorGeometry inRealNumbers(const Layout& layout) {
  if (!isComplex(layout.dtype)) return layout.geometry;
  Shape sizes(layout.geometry.sizes());
  Shape strides(layout.geometry.strides());
  for (Int& stride : strides) stride *= 2;
  sizes.push_back(2);
  strides.push_back(1);
  return {sizes, strides, 2 * layout.geometry.storageOffset()};
}

Tensor asReal(const Tensor& tensor) { return isComplex(tensor.dtype()) ? ops::view_as_real(tensor) : tensor; }

Tensor asTypeOf(const Layout& layout, const Tensor& reals) {
  return isComplex(layout.dtype) ? ops::view_as_complex(ops::clone(reals, MemoryFormat::Contiguous)) : reals;
}

/// Zeros in place of the stretch of storage that a base and its view cover.
struct Canvas {
  Canvas(const Layout& baseLayout, const Layout& viewLayout, const Tensor& gradient)
      : base(inRealNumbers(baseLayout)),
        view(inRealNumbers(viewLayout)),
        start(std::min(base.storageOffset(), view.storageOffset())),
        values(ops::new_zeros(gradient, {std::max({base.extent(), view.extent(), start}) - start},
                              realTypeOf(gradient.dtype()))) {}

  Tensor at(const TensorGeometry& place) const { return at(place, values); }
  Tensor at(const TensorGeometry& place, const Tensor& flat) const {
    return ops::as_strided(flat, place.sizes(), place.strides(), place.storageOffset() - start);
  }

  /// Adds `terms`, of the shape of `place`, into `flat`.
  Tensor addAt(const TensorGeometry& place, const Tensor& flat, const Tensor& terms) const {
    return ops::index_add_(flat, 0, ops::flatten(at(place, ops::arange(flat.numel()))), ops::flatten(terms));
  }

  TensorGeometry base;
  TensorGeometry view;
  Int start;
  Tensor values;
};

class LayoutNode : public Node {
 public:
  LayoutNode(const Tensor& base, const Tensor& view, Edges inputs)
      : Node(std::move(inputs)), base{base.geometry(), base.dtype()}, view{view.geometry(), view.dtype()} {}

  Layout base;
  Layout view;
};

class ViewNode final : public LayoutNode {
 public:
  using LayoutNode::LayoutNode;

  std::string name() const override { return "AsStridedBackward0"; }
  Gradients apply(const Gradients& ofOutputs, std::span<const bool> /*needed*/) override {
    return {gradientOfBase(ofOutputs[0], base, view)};
  }
};

class WriteNode final : public LayoutNode {
 public:
  using LayoutNode::LayoutNode;

  std::string name() const override { return "CopySlices"; }
  Gradients apply(const Gradients& ofOutputs, std::span<const bool> needed) override {
    if (view.geometry.numel() == 0) return {ofOutputs[0], ops::new_zeros(ofOutputs[0], view.geometry.sizes())};
    if (mayRepeatElements(view.geometry) || mayRepeatElements(base.geometry))
      failWithoutDerivative("a write to a tensor whose elements share memory");
    const Canvas canvas(base, view, ofOutputs[0]);
    ops::copy_(canvas.at(canvas.base), asReal(ofOutputs[0]));
    const Tensor ofWritten = asTypeOf(view, ops::clone(canvas.at(canvas.view)));
    if (!needed[0]) return {Tensor(), ofWritten};
    ops::zero_(canvas.at(canvas.view));
    return {asTypeOf(base, canvas.at(canvas.base)), ofWritten};
  }
};

}  // namespace

Tensor gradientOfBase(const Tensor& gradient, const Layout& base, const Layout& view) {
  if (gradient.numel() == 0 || base.geometry.numel() == 0) return ops::new_zeros(gradient, base.geometry.sizes());
  Canvas canvas(base, view, gradient);
  if (mayRepeatElements(canvas.view)) {
    canvas.addAt(canvas.view, canvas.values, asReal(gradient));
  } else {
    ops::copy_(canvas.at(canvas.view), asReal(gradient));
  }
  if (mayRepeatElements(canvas.base)) {
    const Tensor counts =
        canvas.addAt(canvas.base, ops::zeros_like(canvas.values), ops::new_ones(canvas.values, canvas.base.sizes()));
    canvas.values = ops::div(canvas.values, ops::clamp_min(counts, 1));
  }
  return asTypeOf(base, canvas.at(canvas.base));
}

Ref<Node> makeViewNode(const Tensor& base, const Tensor& view, Edge ofBase) {
  return makeRef<ViewNode>(base, view, Node::Edges{std::move(ofBase)});
}

Ref<Node> makeWriteNode(const Tensor& base, const Tensor& view, Edge before, Edge written) {
  return makeRef<WriteNode>(base, view, Node::Edges{std::move(before), std::move(written)});
}

}  // namespace tw::autograd
