#include "bindings/natives.h"
#include "core/tensor_arg.h"

namespace tw::bindings {
namespace {

/// A TensorGeometryArg only points at its name, so one made from JS keeps the text beside it.
struct OwningArg final : Object {
  OwningArg(TensorGeometry geometry, std::string_view text, Int pos)
      : name(text), arg(std::move(geometry), name.c_str(), checkedPos(pos)) {}

  static int checkedPos(Int pos) {
    TW_CHECK_AS(Range, pos >= 0 && std::in_range<int>(pos), "a position cannot be {}", pos);
    return static_cast<int>(pos);
  }

  std::string_view className() const override { return "TensorGeometryArg"; }

  std::string name;
  TensorGeometryArg arg;
};

// A geometry crosses as [sizes, strides, offset], where null strides mean contiguous ones.
TensorGeometry geometryOf(ListRef<IValue> fields) {
  TW_CHECK_AS(Type, fields.size() >= 3, "expected a TensorGeometry");
  const Shape sizes = fields[0].toShape();
  return {sizes, fields[1].isNone() ? denseStrides(sizes) : fields[1].toShape(), fields[2].toInt()};
}

std::vector<IValue> fieldsOf(const TensorGeometry& geometry) {
  return {geometry.sizes(), geometry.strides(), geometry.storageOffset(), geometry.numel(), geometry.isContiguous()};
}

}  // namespace

std::span<const Native> geometryNatives() {
  static constexpr Native kNatives[] = {
      native("TensorGeometry.complete", [](ListRef<IValue> geometry) { return fieldsOf(geometryOf(geometry)); }),
      native("TensorGeometryArg.create", [](ListRef<IValue> geometry, std::string_view name,
                                            Int pos) { return makeRef<OwningArg>(geometryOf(geometry), name, pos); }),
      native("TensorGeometryArg.tensor", [](OwningArg& self) { return fieldsOf(*self.arg); }),
      native("TensorGeometryArg.name", [](OwningArg& self) { return self.name; }),
      native("TensorGeometryArg.pos", [](OwningArg& self) { return self.arg.pos; }),
      native("TensorGeometryArg.setTensor",
             [](OwningArg& self, ListRef<IValue> geometry) { self.arg.tensor = geometryOf(geometry); }),
      native("TensorGeometryArg.setName",
             [](OwningArg& self, std::string_view name) { self.arg.name = (self.name = name).c_str(); }),
      native("TensorGeometryArg.setPos", [](OwningArg& self, Int pos) { self.arg.pos = OwningArg::checkedPos(pos); }),
      native("TensorGeometryArg.describe", [](OwningArg& self) { return describe(self.arg); }),
      native("TensorGeometryArg.checkDim", [](OwningArg& self, Int dim) { checkDim(self.arg, dim); }),
      native("TensorGeometryArg.checkSize", [](OwningArg& self, IntList sizes) { checkSize(self.arg, sizes); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
