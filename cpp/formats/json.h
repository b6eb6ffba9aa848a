#pragma once

#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <stdexcept>

#include "core/scalar_type.h"

namespace tw {

/// Text that is no JSON, or a value that is not of the kind that was asked for.
struct JsonError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// A value in a document, which must outlive it.
struct Json {
  enum class Kind : std::uint8_t { Null, Bool, Number, String, List, Object };

  bool is(Kind other) const { return kind == other; }

  /// Null unless this is an object with that key. Of two members with one key, the last counts.
  const Json* find(std::string_view wanted) const;
  const Json& at(std::string_view wanted) const;
  const Json& at(std::size_t position) const;
  /// A member that may be left out, and is then null.
  const Json& optional(std::string_view wanted) const;

  Kind kind = Kind::Null;
  std::string_view text;           ///< Of a string, or how a bool or a number is written.
  std::span<const Json> children;  ///< A list's elements, or an object's members.
  std::string_view key;            ///< Of a member.
};

class JsonDocument {
 public:
  /// Takes Python's `Infinity` and `NaN` too. Throws for text that is nested past the limit, so that everything after
  /// may recurse freely.
  explicit JsonDocument(std::string_view text);

  const Json& root() const { return root_; }

 private:
  std::string text_;
  std::pmr::monotonic_buffer_resource values_{std::pmr::new_delete_resource()};
  Json root_;
};

std::string_view textOf(const Json& json);
bool boolOf(const Json& json);
/// Nothing unless it is a whole number that fits.
std::optional<Int> asInteger(const Json& json);
Int integerOf(const Json& json);
/// Also takes a number that is written as a string.
double realOf(const Json& json);
std::span<const Json> listOf(const Json& json);
std::map<std::string_view, const Json*> membersOf(const Json& json);

}  // namespace tw
