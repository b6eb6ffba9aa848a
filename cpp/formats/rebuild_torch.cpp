#include "core/limits.h"
#include "core/local_dispatch_key_set.h"
#include "core/tuple.h"
#include "formats/rebuilders.h"
#include "kernels/function_ref.h"
#include "ops/arithmetic.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

using Values = std::span<const IValue>;

/// The dtype of the real and the imaginary part, if they have 16 bits each.
std::optional<ScalarType> narrowPartsOf(const IValue& dtype) {
  if (dtype.typeName() == "torch.complex32") return ScalarType::Half;
  if (dtype.typeName() == "torch.bcomplex32") return ScalarType::BFloat16;
  return std::nullopt;
}

/// A dtype that PyTorch itself only stores is given as its bits, and two narrow parts as one integer.
ScalarType storedDtype(const IValue& dtype) {
  if (dtype.isDtype()) return dtype.toDtype();
  const std::string_view name = dtype.typeName();
  if (narrowPartsOf(dtype)) return ScalarType::UInt32;
  if (name == "torch.bits16") return ScalarType::UInt16;
  for (const std::string_view family :
       {"torch.bits", "torch.float4_", "torch.float8_e5m3", "torch.int", "torch.uint"}) {
    if (name.starts_with(family)) return ScalarType::Byte;
  }
  fail<ErrorKind::NotSupported>("the dtype {} is not supported", name);
}

/// From a storage, an offset, sizes and strides. A legacy file's storage may itself start inside another.
Tensor viewOfStorage(Values arguments, ScalarType dtype) {
  const Tensor& storage = arguments[0].toTensor();
  const Int offset = checkedAdd(arguments[1].toInt(), storage.storageOffset());
  return storage.view({arguments[2].toShape(), arguments[3].toShape(), offset}, dtype);
}

/// Converts the memory that a tensor spans and keeps its strides, so that an expanded tensor stays small.
Tensor convertSpan(const Tensor& tensor, FunctionRef<Tensor(const Tensor&)> convert) {
  const BackendGuard backend(tensor.isMeta());
  const Int length = std::max<Int>(tensor.geometry().extent() - tensor.storageOffset(), 0);
  return convert(tensor.view({length}, {1})).view(tensor.sizes(), tensor.strides());
}

Tensor widenComplex(const Tensor& span, ScalarType partType) {
  const Tensor parts = span.view({{2 * span.numel()}, {1}, checkedMultiply(2, span.storageOffset())}, partType);
  return copyOf(parts, ScalarType::Float).view(TensorGeometry(span.sizes()), ScalarType::ComplexFloat);
}

Tensor conjugate(const Tensor& span) {
  Tensor copy = copyOf(span);
  const Tensor imaginary = copy.view({span.sizes(), {2}, 1}, realTypeOf(span.dtype()));
  copyInto(imaginary, ops::neg(imaginary));
  return copy;
}

/// PyTorch saves a lazily conjugated or negated view as it lies in memory, with a flag.
Tensor applyFlags(Tensor tensor, Values rest) {
  if (rest.empty() || !rest[0].isDict() || tensor.isMeta()) return tensor;
  const auto isSet = [&](const char* name) {
    const IValue* const flag = rest[0].toDict()->find(name);
    return flag && *flag == true;
  };
  if (isSet("conj") && isComplex(tensor.dtype()))
    tensor = convertSpan(tensor, [](const Tensor& span) { return conjugate(span); });
  return isSet("neg") ? convertSpan(tensor, [](const Tensor& span) { return ops::neg(span); }) : tensor;
}

Tensor rebuildWithDtype(Values arguments) {
  const Tensor stored = viewOfStorage(arguments, storedDtype(arguments[6]));
  const std::optional<ScalarType> partType = narrowPartsOf(arguments[6]);
  const auto widen = [&](const Tensor& span) { return widenComplex(span, *partType); };
  return applyFlags(partType ? convertSpan(stored, widen) : stored, arguments.subspan(7));
}

/// The parameters are a scheme, a scale and a zero point. If those are for each channel, the channels' dimension
/// follows.
Tensor dequantize(const Tensor& integers, Values parameters) {
  TW_CHECK(parameters.size() >= 3 && integers.numel() <= integers.geometry().extent(), "a quantized tensor is invalid");
  const BackendGuard backend(integers.isMeta());
  Tensor values = copyOf(integers, ScalarType::Float);
  if (values.isMeta()) return values;
  const auto spread = [&](const IValue& parameter) {
    if (parameters.size() == 3) return Tensor::wrap(parameter.toScalar());
    const Int dim = wrapDim(parameters[3].toInt(), values.dim());
    const Tensor& channels = parameter.toTensor();
    TW_CHECK(channels.dim() == 1 && channels.numel() == values.size(dim), "{} cannot scale {}", channels, integers);
    Shape strides(values.sizes().size());
    strides[dim] = 1;
    return contiguousAs(channels, ScalarType::Float).view(values.sizes(), strides);
  };
  return ops::mul(ops::sub(values, spread(parameters[2]), 1), spread(parameters[1]));
}

Tensor metaTensor(Values arguments) {
  const ScalarType dtype = narrowPartsOf(arguments[0]) ? ScalarType::ComplexFloat : storedDtype(arguments[0]);
  TensorGeometry geometry(arguments[1].toShape(), arguments[2].toShape());
  return {Storage::meta(checkedMultiply(geometry.extent(), itemSizeOf(dtype))), std::move(geometry), dtype};
}

std::optional<IValue> rebuildTensor(const PickledCall& call) {
  constexpr std::string_view kPrefix = "torch._utils._rebuild_";
  if (!call.name.starts_with(kPrefix)) return std::nullopt;
  const Values arguments = call.arguments;
  const PickledCall kind{call.name.substr(kPrefix.size()), arguments};
  const auto view = [&] { return viewOfStorage(arguments, arguments[0].toTensor().dtype()); };
  if (kind.is("tensor_v2", 6)) return applyFlags(view(), arguments.subspan(6));
  if (kind.is("tensor_v3", 7)) return rebuildWithDtype(arguments);
  if (kind.is("tensor", 4) || kind.is("tensor_v2", 4)) return view();
  if (kind.is("qtensor", 5)) return dequantize(view(), arguments[4].toSequence());
  if (kind.is("meta_tensor_no_storage", 3)) return metaTensor(arguments);
  // A sparse tensor is an object, and a parameter that wraps one stays an object too.
  if (arguments.empty() || !arguments[0].isTensor()) return std::nullopt;
  if (kind.is("parameter", 1) || kind.is("parameter_with_state", 1)) return arguments[0];
  if (kind.is("device_tensor_from_cpu_tensor", 2) || kind.is("device_tensor_from_numpy", 2))
    return convertSpan(arguments[0].toTensor(),
                       [&](const Tensor& span) { return castTo(span, arguments[1].toDtype()); });
  return std::nullopt;
}

}  // namespace

std::optional<IValue> rebuildTorchValue(const PickledCall& call) {
  const Values arguments = call.arguments;
  if (call.is("torch.Size", 1)) return Tuple::create(arguments[0].toSequence());
  if (call.is("torch.device", 2)) return format("{}:{}", arguments[0].toString(), arguments[1].toInt());
  if (call.is("torch.device", 1)) return arguments[0].toString();
  // A tensor of a subclass, or one with attributes: a function, the class, the function's arguments and a state.
  if (call.is("torch._tensor._rebuild_from_type_v2", 3) || call.is("torch._tensor._rebuild_from_type", 3))
    return rebuildTensor({arguments[0].typeName(), arguments[2].toSequence()});
  return rebuildTensor(call);
}

ScalarType dtypeOfStorageClass(std::string_view name) {
  constexpr std::string_view kSuffix = "Storage";
  std::string_view element = name.substr(name.rfind('.') + 1);
  if (element.ends_with(kSuffix)) element.remove_suffix(kSuffix.size());
  if (element == "Untyped" || element == "QUInt8") return ScalarType::Byte;
  if (element == "QInt8") return ScalarType::Char;
  if (element == "QInt32") return ScalarType::Int;
#define TW_MATCH(enumerator, ...) \
  if (element == #enumerator) return ScalarType::enumerator;
  TW_FOR_EACH_SCALAR_TYPE(TW_MATCH)
#undef TW_MATCH
  fail<ErrorKind::NotSupported>("the storage class {} is not supported: convert its tensors in Python", name);
}

}  // namespace tw
