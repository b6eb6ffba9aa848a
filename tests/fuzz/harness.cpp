#include "harness.h"

#include <cstdlib>

#include "core/allocator.h"
#include "ops/support/runners.h"

namespace tw::fuzz {

Archive archiveFrom(std::string_view input) {
  constexpr std::string_view kMarker = "<entry>";
  const Ref<Dict> entries = Dict::create();
  while (input.starts_with(kMarker)) {
    input.remove_prefix(kMarker.size());
    const std::string_view entry = input.substr(0, input.find(kMarker));
    input.remove_prefix(entry.size());
    const std::string_view path = entry.substr(0, entry.find('\n'));
    const std::string_view content = entry.substr(std::min(path.size() + 1, entry.size()));
    const Tensor bytes = Tensor::empty({std::ssize(content)}, ScalarType::Byte);
    std::ranges::copy(content, bytes.data<std::uint8_t>());
    entries->set(path, bytes);
  }
  return Archive(entries);
}

void touch(const Tensor& tensor) {
  if (!tensor.hasValues()) return;
  const volatile std::byte* const data = tensor.storage()->data();
  [[maybe_unused]] const std::byte first = data[tensor.storageOffset() * tensor.itemSize()];
  [[maybe_unused]] const std::byte last = data[tensor.geometry().extent() * tensor.itemSize() - 1];
}

}  // namespace tw::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/);
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size);

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  tw::ops::registerAll();
  tw::memoryStats().limitBytes = 64 << 20;
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    tw::fuzz::parse({data, size});
  } catch (const tw::Error&) {  // NOLINT(bugprone-empty-catch): refusing the input is right.
  }
  if (tw::memoryStats().liveAllocations != 0) std::abort();
  return 0;
}
