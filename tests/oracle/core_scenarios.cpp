// Prints what real LibTorch does in the core scenarios.

#include <ATen/TensorUtils.h>
#include <ATen/core/ivalue.h>
#include <ATen/core/jit_type.h>
#include <ATen/ops/empty_strided.h>
#include <c10/core/InferenceMode.h>

#include <iostream>

namespace subject {

using at::Tensor, at::TensorArg, at::TensorGeometry, at::TensorGeometryArg;
using c10::DispatchKey, c10::DispatchKeySet, c10::InferenceMode, c10::IValue, c10::ScalarType;
using c10::detail::UniqueVoidPtr;
using c10::impl::ExcludeDispatchKeyGuard, c10::impl::IncludeDispatchKeyGuard, c10::impl::PODLocalDispatchKeySet;
using c10::ivalue::Tuple, c10::ivalue::TupleElements;
using caffe2::TypeIdentifier, caffe2::TypeMeta;

TypeMeta stringType() { return TypeMeta::Make<std::string>(); }
DispatchKeySet threadIncluded() { return c10::impl::tls_local_dispatch_key_set().included_; }
DispatchKeySet threadExcluded() { return c10::impl::tls_local_dispatch_key_set().excluded_; }
Tensor stridedTensor() { return at::empty_strided({2, 3}, {1, 4}); }
std::string textOf(const TensorGeometryArg& arg) { return c10::str(arg); }
auto tupleFromView(const std::vector<IValue>& values) { return Tuple::create(c10::ArrayRef<IValue>(values)); }
auto hashOf(const Tuple& tuple) { return Tuple::hash(tuple); }

auto namedPair(IValue first, IValue second) {
  const std::vector<std::string> fields{"first", "second"};
  return Tuple::createNamed(
      {first, second}, c10::TupleType::createNamed(c10::QualifiedName("Pair"), fields, {first.type(), second.type()}));
}

}  // namespace subject

#include "../cpp/core_scenarios.h"

int main() { std::cout << scenarios::run(); }
