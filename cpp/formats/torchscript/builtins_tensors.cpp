#include "core/limits.h"
#include "formats/torchscript/builtins.h"
#include "formats/torchscript/overloads.h"
#include "ops/joining.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw::script {
namespace {

using enum Builtin::Effect;

void collect(const IValue& value, IntList sizes, std::vector<Scalar>& numbers) {
  if (sizes.empty()) return numbers.push_back(value.isTensor() ? value.toTensor().item() : value.toScalar());
  TW_CHECK(std::ssize(value.toSequence()) == sizes[0], "expected a sequence of {}, but got {}", sizes[0], value);
  for (const IValue& element : value.toSequence()) collect(element, sizes.subspan(1), numbers);
}

/// From a number or nested lists of them, and an optional dtype.
IValue makeTensor(const Args& args) {
  Shape sizes;
  for (const IValue* level = &args[0]; level && level->isSequence();) {
    TW_CHECK(sizes.size() < kMaxDimensions, "a tensor has at most {} dimensions", kMaxDimensions);
    sizes.push_back(std::ssize(level->toSequence()));
    level = level->toSequence().empty() ? nullptr : level->toSequence().data();
  }
  std::vector<Scalar> numbers;
  collect(args[0], sizes, numbers);
  const Scalar first = numbers.empty() ? Scalar(0.0) : numbers[0];
  const Tensor wide = Tensor::empty(sizes, first.isIntegral() ? ScalarType::Long : ScalarType::ComplexDouble);
  for (std::size_t i = 0; i < numbers.size() && wide.hasValues(); ++i) {
    if (first.isIntegral()) {
      wide.data<Int>()[i] = numbers[i].to<Int>();
    } else {
      wide.data<Complex>()[i] = numbers[i].to<Complex>();
    }
  }
  if (args.name == "NumToTensor") return castTo(wide, first.type());
  return castTo(wide, args[1].isNone() ? first.defaultType() : dtypeNumbered(args[1].toInt()));
}

IValue toList(const Tensor& tensor) {
  if (tensor.dim() == 0) return tensor.item();
  std::vector<IValue> rows(checkedLength(tensor.size(0)));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = toList(ops::select(tensor, 0, static_cast<Int>(i)));
  return rows;
}

IValue broadcastShapes(const Args& args) { return IntList(broadcastSizes(args[0].toShape(), args[1].toShape())); }

IValue padSequence(const Args& args) {
  Int longest = 0;
  for (const IValue& sequence : args[0].toList()) longest = std::max(longest, sequence.toTensor().size(0));
  std::vector<Tensor> padded;
  for (const IValue& sequence : args[0].toList()) {
    std::vector<IValue> amounts(2 * sequence.toTensor().sizes().size(), 0);
    amounts[amounts.size() - (args[3] == "left" ? 2 : 1)] = longest - sequence.toTensor().size(0);
    padded.push_back(callAten("constant_pad_nd", {sequence, amounts, args[2]}).toTensor());
  }
  return ops::stack(padded, args[1] == true ? 0 : 1);
}

/// Before version 4 of the format, the quotient of integers was an integer.
IValue divideAsOfOld(const Args& args) {
  const auto isIntegral = [](const IValue& value) {
    return value.isTensor() ? categoryOf(value.toTensor().dtype()) <= Category::Integer : value.isInt();
  };
  if (!args[0].isTensor()) return args[0].toDouble() / args[1].toDouble();
  TW_CHECK_AS(NotSupported, !isIntegral(args[0]) || !isIntegral(args[1]),
              "the file divides integer tensors as PyTorch 1.5 did: load and save it with a newer one");
  return callAten("div", {args[0], args[1]});
}

constexpr Builtin kBuiltins[] = {
    {"dim", kTensor, kNone, OfForm, kInt, [](const Args& a) -> IValue { return a.tensor().dim(); }},
    {"dtype", kTensor, kNone, OfForm, kInt,
     [](const Args& a) -> IValue { return static_cast<Int>(a.tensor().dtype()); }},
    {"element_size itemsize", kTensor, kNone, OfForm, kInt,
     [](const Args& a) -> IValue { return a.tensor().itemSize(); }},
    {"is_floating_point", kTensor, kNone, OfForm, kBool,
     [](const Args& a) -> IValue { return isFloating(a.tensor().dtype()); }},
    {"is_complex", kTensor, kNone, OfForm, kBool,
     [](const Args& a) -> IValue { return isComplex(a.tensor().dtype()); }},
    {"size", kTensor, kNone, Computes, kList, [](const Args& a) -> IValue { return a.tensor().sizes(); }},
    {"size len", kTensor, kAny, Computes, kInt, [](const Args& a) -> IValue { return a.tensor().size(a.intOr(1, 0)); }},
    {"stride", kTensor, kNone, Builds, kList, [](const Args& a) -> IValue { return a.tensor().strides(); }},
    {"stride", kTensor, kInt, Builds, kInt, [](const Args& a) -> IValue { return a.tensor().stride(a[1].toInt()); }},
    {"numel", kTensor, kNone, Computes, kInt, [](const Args& a) -> IValue { return a.tensor().numel(); }},
    {"nbytes", kTensor, kNone, Computes, kInt,
     [](const Args& a) -> IValue { return a.tensor().numel() * a.tensor().itemSize(); }},
    {"storage_offset", kTensor, kNone, Builds, kInt,
     [](const Args& a) -> IValue { return a.tensor().storageOffset(); }},
    {"is_contiguous", kTensor, kAny, Builds, kBool,
     [](const Args& a) -> IValue { return a.tensor().isContiguous(memoryFormatNumbered(a.intOr(1, 0))); }},
    {"tolist _tensor_to_list", kTensor, kAny, Builds, kAny, [](const Args& a) { return toList(a.tensor()); }},
    {"tensor as_tensor NumToTensor _list_to_tensor", kNumber | kSequence, kAny, Builds, kTensor, makeTensor},
    {"as_tensor", kTensor, kAny, Reads, kTensor,
     [](const Args& a) { return a[1].isNone() ? a[0] : castTo(a.tensor(), dtypeNumbered(a[1].toInt())); }},
    {"_shape_as_tensor", kTensor, kNone, Builds, kTensor,
     [](const Args& a) {
       const IValue operands[] = {a.tensor().sizes(), static_cast<Int>(ScalarType::Long)};
       return makeTensor({"", operands});
     }},
    {"copy_", kTensor, kReal, Changes, kTensor, [](const Args& a) { return callAten("fill_", {a[0], a[1]}); }},
    {"broadcast_shapes _infer_size", kList, kList, Computes, kList, broadcastShapes},
    {"promote_types", kInt, kInt, Computes, kInt,
     [](const Args& a) -> IValue {
       return static_cast<Int>(promoteTypes(dtypeNumbered(a[0].toInt()), dtypeNumbered(a[1].toInt())));
     }},
    {"pad_sequence", kList, kAny, Builds, kTensor, padSequence},
    {"div_before_version_4", kTensor | kReal, kTensor | kReal, Builds, kAny, divideAsOfOld},
};

}  // namespace

std::span<const Builtin> tensorBuiltins() { return kBuiltins; }

}  // namespace tw::script
