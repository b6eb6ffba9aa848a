#include <doctest/doctest.h>

#include <fstream>

#include "core/allocator.h"
#include "core/dict.h"
#include "core/local_dispatch_key_set.h"
#include "core/tensor_arg.h"
#include "core/tuple.h"

namespace subject {

using tw::DispatchKey, tw::DispatchKeySet, tw::ExcludeDispatchKeyGuard, tw::IncludeDispatchKeyGuard, tw::InferenceMode,
    tw::IValue;
using tw::PODLocalDispatchKeySet, tw::ScalarType, tw::Tensor, tw::TensorArg, tw::TensorGeometry, tw::TensorGeometryArg,
    tw::Tuple;
using tw::TupleElements, tw::TypeIdentifier, tw::TypeMeta, tw::UniqueVoidPtr;

namespace {

inline TypeMeta stringType() { return TypeMeta::make<std::string>(); }
inline DispatchKeySet threadIncluded() { return tw::localKeys.included(); }
inline DispatchKeySet threadExcluded() { return tw::localKeys.excluded(); }
inline Tensor stridedTensor() { return Tensor::empty(TensorGeometry({2, 3}, {1, 4}), ScalarType::Float); }
inline std::string textOf(const TensorGeometryArg& arg) { return describe(arg); }
inline auto tupleFromView(std::span<const IValue> values) { return Tuple::create(values); }
inline auto hashOf(const Tuple& tuple) { return tuple.hash(); }

inline auto namedPair(const IValue& first, const IValue& second) {
  return Tuple::createNamed({first, second}, tw::TupleType::createNamed("Pair", {"first", "second"}));
}

}  // namespace
}  // namespace subject

#include "core_scenarios.h"

namespace tw {

TEST_CASE("the core types behave as LibTorch's do") {
  const char* const path = std::getenv("LIBTORCH_TRANSCRIPT");
  REQUIRE(path != nullptr);
  std::ifstream theirs(path);
  std::istringstream ours(scenarios::run());
  std::string actual;
  for (std::string expected; std::getline(theirs, expected);) {
    std::getline(ours, actual);
    CHECK(actual == expected);
  }
  CHECK_FALSE(std::getline(ours, actual));
}

TEST_CASE("a slice keeps its storage alive") {
  const Int before = memoryStats().liveBytes;
  Ref<Storage> whole = Storage::allocate(64);
  Ref<Storage> part = whole->slice(16, 48);
  CHECK(part->data() == whole->data() + 16);
  CHECK_THROWS_AS(whole->slice(17, 48), Error);
  whole = {};
  std::ranges::fill(part->bytes(), std::byte{1});
  CHECK(memoryStats().liveBytes == before + 64);
  part = {};
  CHECK(memoryStats().liveBytes == before);
}

TEST_CASE("a small vector keeps its elements as it spills, moves and shrinks") {
  SmallVector<std::string, 2> words{"a string that owns an allocation", "b"};
  CHECK(words.isInline());
  words.push_back(words[0]);
  words.insertAt(1, "c");
  SmallVector<std::string, 2> moved(std::move(words));
  moved.eraseAt(0);
  words = moved;
  CHECK(words == SmallVector<std::string, 2>{"c", "b", "a string that owns an allocation"});
}

TEST_CASE("a dict keeps its order, past the size at which it builds an index") {
  const Ref<Dict> dict = Dict::create();
  for (Int i = 20; i > 0; --i) dict->set(i, i);
  dict->set(20, "replaced");
  CHECK(dict->size() == 20);
  CHECK((dict->entries()[0].second == IValue("replaced")));
  CHECK(dict->find(3)->toInt() == 3);
  CHECK(dict->find("3") == nullptr);
}

TEST_CASE("every 16-bit float survives a trip through float") {
  int changed = 0;
  for (std::uint32_t pattern = 0; pattern <= 0xFFFF; ++pattern) {
    const auto bits = static_cast<std::uint16_t>(pattern);
    const auto survives = [&]<typename T>(T value) {
      return std::isnan(value) || std::bit_cast<std::uint16_t>(T(float{value})) == bits;
    };
    changed += survives(std::bit_cast<Half>(bits)) && survives(std::bit_cast<BFloat16>(bits)) ? 0 : 1;
  }
  CHECK(changed == 0);
}

}  // namespace tw
