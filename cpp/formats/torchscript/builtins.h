#pragma once

// What TorchScript can call besides ATen's operators. A dtype, a layout and a memory format are ints here, as they are
// in the code, and a device is a string.

#include "core/dict.h"
#include "core/tuple.h"
#include "graph/routine.h"

namespace tw::script {

/// A set of IValue::Tags.
using Tags = std::uint16_t;

constexpr Tags only(IValue::Tag tag) { return static_cast<Tags>(1U << static_cast<int>(tag)); }

inline constexpr Tags kAny = 0xFFFF;
inline constexpr Tags kNone = only(IValue::Tag::None);
inline constexpr Tags kBool = only(IValue::Tag::Bool);
inline constexpr Tags kInt = only(IValue::Tag::Int);
inline constexpr Tags kFloat = only(IValue::Tag::Double);
inline constexpr Tags kReal = kBool | kInt | kFloat;
inline constexpr Tags kNumber = kReal | only(IValue::Tag::Complex);
inline constexpr Tags kTensor = only(IValue::Tag::Tensor);
inline constexpr Tags kString = only(IValue::Tag::String);
inline constexpr Tags kList = only(IValue::Tag::List);
inline constexpr Tags kSequence = kList | only(IValue::Tag::Tuple);
inline constexpr Tags kDict = only(IValue::Tag::Dict);

/// One call. An argument that was left out reads as None.
struct Args {
  const IValue& operator[](std::size_t position) const;
  const Tensor& tensor() const { return (*this)[0].toTensor(); }
  Int intOr(std::size_t position, Int fallback) const;

  std::string_view name;
  std::span<const IValue> values;
};

struct Builtin {
  enum class Effect : std::uint8_t {
    Computes,  ///< Its result is new.
    OfForm,    ///< Also, it reads only the dtype and the number of dimensions of a tensor.
    Builds,    ///< Its result is new, but not to be computed early: it may be large, or depend on strides.
    Reads,     ///< Its result may be, or hold, a part of its arguments.
    Arranges,  ///< Also, it does not look at the elements of a list or a tuple.
    Changes,
    Acts,  ///< It changes no argument, but must run.
  };

  Effects effects() const;

  std::string_view names;  ///< With spaces between them.
  Tags first;              ///< What its first argument may be.
  Tags second;
  Effect effect;
  Tags result;  ///< What it gives for sure, or kAny.
  IValue (*run)(const Args&);
};

using Builtins = std::vector<const Builtin*>;

/// Those of one name, in the order in which they are tried. The name has no namespace.
const Builtins& builtinsNamed(std::string_view name);

std::span<const Builtin> numberBuiltins();
std::span<const Builtin> containerBuiltins();
std::span<const Builtin> stringBuiltins();
std::span<const Builtin> tensorBuiltins();

/// As TorchScript's `str` gives it.
std::string textOf(const IValue& value);

/// Python's truth value.
bool isTruthy(const IValue& value);

/// Python's `==`, which for tensors compares their one element.
bool areEqual(const IValue& a, const IValue& b);

/// Python's `<`.
bool isLess(const IValue& a, const IValue& b);

/// Throws unless a list or a string may be this long.
std::size_t checkedLength(Int length);

/// An index that may count from the end. Throws if it is out of range.
std::size_t checkedPosition(Int index, std::size_t size);

/// The positions that `[start:end:step]` picks, from the arguments after the first.
std::vector<std::size_t> slicePositions(const Args& args, std::size_t size);

/// Calls the operator that takes these arguments.
IValue callAten(std::string_view name, std::initializer_list<IValue> arguments);

}  // namespace tw::script
