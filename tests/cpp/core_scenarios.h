#pragma once

// Scenarios for the five core types, written once and compiled against both this runtime and real LibTorch.
// The file that includes this declares the namespace `subject`. The two transcripts must be equal.

#include <sstream>
#include <string>
#include <vector>

namespace scenarios {

using namespace subject;

inline std::ostringstream transcript;

template <typename... Values>
void note(const char* label, const Values&... values) {
  transcript << label << ":";
  ((transcript << " " << values), ...);
  transcript << "\n";
}

inline void firstDeleter(void* context) { note("first deleter", *static_cast<int*>(context)); }
inline void secondDeleter(void* context) { note("second deleter", *static_cast<int*>(context)); }

inline void uniqueVoidPtr() {
  int data = 1;
  int context = 2;
  int other = 3;
  const auto show = [&](const char* label, const UniqueVoidPtr& pointer) {
    note(label, static_cast<bool>(pointer), pointer.get() == &data, pointer.operator->() == &data,
         pointer.get_context() == &context, pointer.get_deleter() == firstDeleter, pointer.get_deleter() == nullptr);
  };
  show("default", UniqueVoidPtr());
  show("data only", UniqueVoidPtr(&data));
  show("null data", UniqueVoidPtr(nullptr, &context, firstDeleter));
  show("null context", UniqueVoidPtr(&data, nullptr, firstDeleter));
  show("null deleter", UniqueVoidPtr(&data, &context, nullptr));

  UniqueVoidPtr pointer(&data, &context, firstDeleter);
  note("wrong exchange", pointer.compare_exchange_deleter(secondDeleter, secondDeleter));
  note("right exchange", pointer.compare_exchange_deleter(firstDeleter, secondDeleter));
  pointer = UniqueVoidPtr(&data, &other, firstDeleter);
  UniqueVoidPtr moved(std::move(pointer));
  moved.clear();
  show("cleared", moved);
  moved = UniqueVoidPtr(&data, &context, firstDeleter);
  note("released", moved.release_context() == &context);
  show("after release", moved);
  note("copyable", std::is_copy_constructible_v<UniqueVoidPtr>, std::is_copy_assignable_v<UniqueVoidPtr>);
}

inline bool hasScalarType(TypeMeta type) {
  try {
    type.toScalarType();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

inline void typeMeta() {
  using enum ScalarType;
  for (const ScalarType scalar : {Byte, Char, Short, Int, Long, Half, Float, Double, ComplexFloat, ComplexDouble, Bool,
                                  BFloat16, UInt16, UInt32, UInt64, Undefined}) {
    TypeMeta type;
    type = scalar;
    note("scalar type", static_cast<int>(type.toScalarType()), type.name(), type.itemsize(), type.isScalarType(),
         type.isScalarType(Float), type == TypeMeta::fromScalarType(scalar), type == TypeMeta(),
         type.id() == TypeIdentifier::uninitialized());
  }
  for (const TypeMeta type :
       {TypeMeta(), TypeMeta::fromScalarType(Float), TypeMeta::fromScalarType(Half), stringType()}) {
    note("functions", type.newFn() != nullptr, type.placementNew() != nullptr, type.copy() != nullptr,
         type.placementDelete() != nullptr, type.deleteFn() != nullptr, type.isScalarType(), hasScalarType(type));
  }

  const TypeMeta type = stringType();
  void* const source = type.newFn()();
  *static_cast<std::string*>(source) = "long enough to need an allocation";
  alignas(std::string) char memory[2 * sizeof(std::string)];
  type.placementNew()(memory, 2);
  type.copy()(source, memory, 1);
  type.deleteFn()(source);
  note("strings", type.itemsize(), reinterpret_cast<std::string*>(memory)[0],
       reinterpret_cast<std::string*>(memory)[1].size());
  type.placementDelete()(memory, 2);
}

inline void dispatchKeys() {
  using enum DispatchKey;
  const std::vector<DispatchKey> keys{CPU,         Meta,         BackendSelect, Python,     ADInplaceOrView,
                                      AutogradCPU, AutogradMeta, Tracer,        AutocastCPU};
  DispatchKeySet known;  // LibTorch also excludes the autocast keys of other devices by default.
  for (const DispatchKey first : keys) {
    known = known | DispatchKeySet(first);
    for (const DispatchKey second : keys) {
      const DispatchKeySet a({CPU, first});
      const DispatchKeySet b(second);
      note("algebra", (a | b).raw_repr(), (a & b).raw_repr(), (a - b).raw_repr(), (a ^ b).raw_repr(), a.has(second),
           a == b, (a & b).empty(), DispatchKeySet((a | b).highestPriorityTypeId()).raw_repr());
    }
  }

  PODLocalDispatchKeySet local{};
  note("defaults", std::is_trivially_copyable_v<PODLocalDispatchKeySet>, local.included().raw_repr(),
       (local.excluded() & known).raw_repr());
  local.set_included(DispatchKeySet({BackendSelect, Python}));
  local.set_excluded(local.excluded() | DispatchKeySet(Tracer));
  note("raw", local.included_, local.excluded_, local.included().raw_repr());

  const auto showThread = [&](const char* label) {
    note(label, threadIncluded().raw_repr(), (threadExcluded() & known).raw_repr());
  };
  {
    const IncludeDispatchKeyGuard include(Python);
    const ExcludeDispatchKeyGuard exclude(Tracer);
    {
      const IncludeDispatchKeyGuard again(Python);
      const InferenceMode inference;
      note("inference", threadIncluded().has(ADInplaceOrView), threadExcluded().has(AutogradFunctionality));
    }
    showThread("guarded");
  }
  showThread("restored");
}

inline void tensorGeometryArg() {
  const Tensor tensor = stridedTensor();
  TensorGeometryArg arg(TensorArg(tensor, "weight", 2));
  note("geometry", arg->dim(), arg->size(0), arg->size(-1), (*arg).stride(0), arg.tensor.numel(), arg.name, arg.pos,
       textOf(arg));
  arg = TensorGeometryArg(TensorGeometry({2, 1, 3}), "self", 0);
  note("from sizes", arg->stride(0), arg->stride(1), arg->numel(), textOf(arg));
}

inline void tuples() {
  const auto one = [] { return IValue(std::int64_t{1}); };
  const std::vector<IValue> four{one(), IValue("two"), IValue(), IValue(0.5)};
  std::vector tuples{Tuple::create(one()),
                     Tuple::create(one(), IValue("two")),
                     Tuple::create(one(), IValue("two"), IValue()),
                     Tuple::create(four),
                     tupleFromView(four),
                     Tuple::create(IValue(1.0)),
                     Tuple::create(IValue(true)),
                     Tuple::create(TupleElements(std::vector<IValue>{one(), IValue("two")})),
                     namedPair(one(), IValue("two")),
                     Tuple::create(IValue(Tuple::create(one())), IValue(0.0)),
                     Tuple::create(IValue(Tuple::create(one())), IValue(-0.0)),
                     Tuple::create(one(), one()),
                     Tuple::create(one())};
  tuples[11]->unsafeSetElement(1, IValue("two"));
  tuples[12]->setElements(TupleElements(std::vector<IValue>(four)));
  for (const auto& a : tuples) {
    std::string equalities;
    for (const auto& b : tuples) {
      const char ifEqual = *a == *b && hashOf(*a) == hashOf(*b) ? '=' : '?';
      equalities += *a == *b ? ifEqual : '.';
    }
    note("tuple", a->size(), a->elements().size(), equalities);
  }
}

inline std::string run() {
  uniqueVoidPtr();
  typeMeta();
  dispatchKeys();
  tensorGeometryArg();
  tuples();
  return transcript.str();
}

}  // namespace scenarios
