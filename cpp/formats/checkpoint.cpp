#include "formats/checkpoint.h"

#include "core/limits.h"
#include "formats/limits.h"
#include "formats/rebuilders.h"

namespace tw {
namespace {

using StorageFinder = FunctionRef<Ref<Storage>(const std::string& key, Int count, ScalarType dtype)>;

/// An id is "storage", class, key, device and element count, and gives a tensor with one dimension.
IValue loadPersistent(const IValue& id, StorageFinder findStorage) {
  const std::span<const IValue> fields = id.toSequence();
  // A legacy file has the source code of each module's class beside its name.
  if (fields.size() > 1 && fields[0] == "module") return makeRef<PythonObject>(fields[1].typeName());
  TW_CHECK(fields.size() >= 5 && fields[0] == "storage", "it refers to {}, which is not a storage", id);
  const ScalarType dtype = dtypeOfStorageClass(fields[1].typeName());
  const std::string key = fields[2].isInt() ? describe(fields[2]) : fields[2].toString();
  const Int count = fields[4].toInt();
  const Tensor whole(findStorage(key, count, dtype), TensorGeometry({count}), dtype);
  if (fields.size() == 5 || fields[5].isNone()) return whole;
  const std::span<const IValue> part = fields[5].toSequence();
  TW_CHECK(part.size() == 3, "expected a key, an offset and a size, but got {}", fields[5]);
  return whole.view({{part[2].toInt()}, {1}, part[1].toInt()});
}

Ref<Pickle> readWithStorages(std::string_view bytes, StorageFinder findStorage) {
  return readPickle(bytes, [&](const IValue& id) { return loadPersistent(id, findStorage); });
}

Ref<Dict> layOut(std::string_view start) {
  const Ref<Dict> storagesByKey = Dict::create();
  std::size_t at = 0;
  const auto next = [&] {
    Ref<Pickle> pickle = readWithStorages(start.substr(at), [&](const std::string& key, Int count, ScalarType dtype) {
      if (!storagesByKey->find(key)) storagesByKey->set(key, std::vector<IValue>{key, count, itemSizeOf(dtype)});
      return Storage::meta(checkedMultiply(count, itemSizeOf(dtype)));
    });
    at += pickle->byteCount;
    return pickle;
  };

  next();  // The magic number, which JS has checked.
  constexpr Int kVersion = 1001;
  TW_CHECK(next()->root == kVersion, "its version is not {}", kVersion);
  const Ref<Pickle> machine = next();
  const IValue* const isLittleEndian = machine->root.toDict()->find("little_endian");
  Archive::checkByteOrder(!isLittleEndian || *isLittleEndian != false);
  const std::size_t pickleStart = at;
  next();
  const std::size_t pickleEnd = at;
  const Ref<Pickle> keys = next();
  std::vector<IValue> storages;
  TW_CHECK(keys->root.toSequence().size() == storagesByKey->size(), "it lists other storages than it uses");
  for (const IValue& key : keys->root.toSequence()) {
    const IValue* const storage = storagesByKey->find(key.isInt() ? describe(key) : key.toString());
    TW_CHECK(storage, "it lists the storage {}, which it does not use", key);
    storages.push_back(*storage);
  }
  return Dict::create(
      {{"pickleStart", pickleStart}, {"pickleEnd", pickleEnd}, {"storagesStart", at}, {"storages", storages}});
}

}  // namespace

Ref<Pickle> readCheckpoint(const Archive& archive, std::string_view name) {
  archive.checkByteOrder();
  return readWithStorages(archive.text(format("{}.pkl", name)), [&](const std::string& key, Int, ScalarType) {
    return archive.storage(format("{}/{}", name, key));
  });
}

Ref<Pickle> readCheckpointShapes(const Archive& archive, std::string_view name) {
  return readWithStorages(archive.text(format("{}.pkl", name)), [](const std::string&, Int count, ScalarType dtype) {
    return Storage::meta(checkedMultiply(count, itemSizeOf(dtype)));
  });
}

IValue layOutLegacyCheckpoint(std::string_view start) {
  try {
    return blamingTheFile("the file is damaged", [&] { return layOut(start); });
  } catch (const PickleEnded&) {
    return {};
  }
}

}  // namespace tw
