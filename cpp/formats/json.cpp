#include "formats/json.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/limits.h"

namespace tw {
namespace {

using Kind = Json::Kind;

/// The members of a larger object are sorted by their keys.
constexpr std::size_t kMostUnsorted = 16;

constexpr Json kNull;

Json checked(const Json& json, Kind kind) {
  constexpr std::string_view kNames[] = {"null", "a bool", "a number", "a string", "a list", "an object"};
  if (json.is(kind)) return json;
  throw JsonError(
      format("expected {}, but got {}", kNames[static_cast<int>(kind)], kNames[static_cast<int>(json.kind)]));
}

/// What RapidJSON's reader reports to, by these names.
// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)
class Builder : public rapidjson::BaseReaderHandler<> {
 public:
  explicit Builder(std::pmr::memory_resource& memory) : allocator_(&memory) {}

  bool Null() { return add(Kind::Null, {}); }
  bool Bool(bool value) { return add(Kind::Bool, value ? "true" : "false"); }
  bool RawNumber(const char* text, unsigned length, bool) { return add(Kind::Number, {text, length}); }
  bool String(const char* text, unsigned length, bool) { return add(Kind::String, {text, length}); }
  bool StartArray() { return open(Kind::List); }
  bool StartObject() { return open(Kind::Object); }
  bool EndArray(unsigned count) { return close(count); }

  bool Key(const char* text, unsigned length, bool) {
    key_ = {text, length};
    return true;
  }

  bool EndObject(unsigned count) {
    if (count > kMostUnsorted) std::ranges::stable_sort(std::span(pending_).last(count), {}, &Json::key);
    return close(count);
  }

  const Json& root() const { return pending_.front(); }

 private:
  bool add(Kind kind, std::string_view text) {
    pending_.push_back({kind, text, {}, std::exchange(key_, {})});
    return true;
  }

  bool open(Kind kind) {
    TW_CHECK_AS(Format, ++depth_ <= kMaxNesting, "its JSON is nested more than {} deep", kMaxNesting);
    return add(kind, {});
  }

  bool close(unsigned count) {
    Json* const children = allocator_.allocate(count);
    std::uninitialized_copy(pending_.end() - count, pending_.end(), children);
    pending_.resize(pending_.size() - count);
    pending_.back().children = {children, count};
    --depth_;
    return true;
  }

  std::pmr::polymorphic_allocator<Json> allocator_;
  std::vector<Json> pending_;  ///< Each container that is open, and then its children so far.
  std::string_view key_;
  int depth_ = 0;
};
// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

}  // namespace

JsonDocument::JsonDocument(std::string_view text) : text_(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {
  using namespace rapidjson;
  constexpr unsigned kFlags =
      kParseInsituFlag | kParseValidateEncodingFlag | kParseNumbersAsStringsFlag | kParseNanAndInfFlag;
  Builder builder(values_);
  InsituStringStream stream(text_.data());
  const ParseResult result = Reader().Parse<kFlags>(stream, builder);
  if (result.IsError()) throw JsonError(format("at byte {}: {}", result.Offset(), GetParseError_En(result.Code())));
  root_ = builder.root();
}

const Json* Json::find(std::string_view wanted) const {
  std::span<const Json> members = children.first(is(Kind::Object) ? children.size() : 0);
  if (members.size() > kMostUnsorted) members = std::ranges::equal_range(members, wanted, {}, &Json::key);
  for (std::size_t i = members.size(); i-- > 0;) {
    if (members[i].key == wanted) return &members[i];
  }
  return nullptr;
}

const Json& Json::at(std::string_view wanted) const {
  const Json* const member = checked(*this, Kind::Object).find(wanted);
  return member ? *member : throw JsonError(format("the key '{:.200}' is missing", wanted));
}

const Json& Json::at(std::size_t position) const {
  if (position < listOf(*this).size()) return children[position];
  throw JsonError(format("a list of {} has no element {}", children.size(), position));
}

const Json& Json::optional(std::string_view wanted) const {
  const Json* const member = find(wanted);
  return member ? *member : kNull;
}

std::string_view textOf(const Json& json) { return checked(json, Kind::String).text; }

bool boolOf(const Json& json) { return checked(json, Kind::Bool).text == "true"; }

std::optional<Int> asInteger(const Json& json) {
  if (!json.is(Kind::Number)) return std::nullopt;
  Int value = 0;
  const char* const end = std::to_address(json.text.end());
  const auto [stop, error] = std::from_chars(std::to_address(json.text.begin()), end, value);
  return stop == end && error == std::errc() ? std::optional(value) : std::nullopt;
}

Int integerOf(const Json& json) {
  const std::optional<Int> value = asInteger(checked(json, Kind::Number));
  return value ? *value : throw JsonError(format("expected an integer, but got {:.30}", json.text));
}

double realOf(const Json& json) {
  return std::strtod(std::string(json.is(Kind::String) ? json.text : checked(json, Kind::Number).text).c_str(),
                     nullptr);
}

std::span<const Json> listOf(const Json& json) { return checked(json, Kind::List).children; }

std::map<std::string_view, const Json*> membersOf(const Json& json) {
  std::map<std::string_view, const Json*> members;
  for (const Json& member : checked(json, Kind::Object).children) members[member.key] = &member;
  return members;
}

}  // namespace tw
