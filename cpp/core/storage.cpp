#include "core/storage.h"

#include "core/allocator.h"
#include "core/error.h"

namespace tw {

Ref<Storage> Storage::allocate(std::int64_t byteCount) { return makeRef<Storage>(tw::allocate(byteCount), byteCount); }

Ref<Storage> Storage::meta(std::int64_t byteCount) { return makeRef<Storage>(UniqueVoidPtr(), byteCount, true); }

Ref<Storage> Storage::slice(std::int64_t offset, std::int64_t byteCount) {
  TW_CHECK_AS(Range, offset >= 0 && byteCount >= 0 && byteCount <= byteCount_ - offset,
              "{} bytes at offset {} do not fit a storage of {} bytes", byteCount, offset, byteCount_);
  if (isMeta_) return meta(byteCount);
  retain();
  UniqueVoidPtr part(data() + offset, this, [](void* whole) { static_cast<Storage*>(whole)->release(); });
  return makeRef<Storage>(std::move(part), byteCount);
}

void Storage::failWithoutData() {
  fail<ErrorKind::NotSupported>("this needs a tensor's values, and a meta tensor has only a shape");
}

}  // namespace tw
