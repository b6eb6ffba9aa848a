#include "formats/json.h"

#include "core/limits.h"

namespace tw {
namespace {

/// The length of the word at the start of `text`, if Python writes it for a number that is not finite.
std::size_t nonFiniteLength(std::string_view text) {
  for (const std::string_view word : {"Infinity", "-Infinity", "NaN"}) {
    if (text.starts_with(word)) return word.size();
  }
  return 0;
}

}  // namespace

Json parseJson(std::string_view text) {
  int depth = 0;
  bool isInString = false;
  std::string strict;
  std::size_t copied = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\\') ++i;
    if (letter == '"') isInString = !isInString;
    if (isInString) continue;
    depth += static_cast<int>(letter == '{' || letter == '[') - static_cast<int>(letter == '}' || letter == ']');
    TW_CHECK_AS(Format, depth <= kMaxNesting, "its JSON is nested more than {} deep", kMaxNesting);
    const std::size_t length = letter == 'I' || letter == '-' || letter == 'N' ? nonFiniteLength(text.substr(i)) : 0;
    if (length == 0) continue;
    strict += format("{}\"{}\"", text.substr(copied, i - copied), text.substr(i, length));
    copied = i + length;
    i = copied - 1;
  }
  if (copied > 0) text = strict.append(text.substr(copied));
  return Json::parse(text.begin(), text.end());
}

const std::string& textOf(const Json& json) { return json.get_ref<const std::string&>(); }

const Json::array_t& listOf(const Json& json) { return json.get_ref<const Json::array_t&>(); }

Int integerOf(const Json& json) {
  TW_CHECK_AS(Format, json.is_number_integer(), "expected an integer, but got {}", json.type_name());
  return json.get<Int>();
}

}  // namespace tw
