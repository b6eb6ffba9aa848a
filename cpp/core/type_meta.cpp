#include "core/type_meta.h"

namespace tw {

constinit const std::array<TypeMeta::Row, TypeMeta::kStringIndex + 1> TypeMeta::kTable = [] {
  std::array<Row, kStringIndex + 1> table;
#define TW_ROW(name, number, Type, dtypeName, typeName) table[number] = Row::of<Type>(typeName);
  TW_FOR_EACH_SCALAR_TYPE(TW_ROW)
#undef TW_ROW
  table[kStringIndex] = Row::of<std::string>("std::string");
  return table;
}();

void TypeMeta::failAsNonScalar() const { fail<ErrorKind::Type>("{} is not a scalar type", name()); }

}  // namespace tw
