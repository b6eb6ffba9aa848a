// A string is its bytes, as it is in TorchScript.

#include <cctype>
#include <cstdlib>

#include "core/limits.h"
#include "formats/torchscript/builtins.h"

namespace tw::script {
namespace {

using enum Builtin::Effect;
using Text = std::string_view;

constexpr Text kSpaces = " \n\t\f\v\r";
constexpr std::size_t kMissing = Text::npos;

Text textAt(const Args& args, std::size_t position, Text fallback = {}) {
  return args[position].isNone() ? fallback : args[position].toString();
}

void append(std::string& text, Text more) {
  checkedLength(std::ssize(text) + std::ssize(more));
  text += more;
}

IValue formatBraces(const Args& args) {
  Text rest = textAt(args, 0);
  std::string text;
  for (std::size_t next = 1, at = rest.find("{}"); at != kMissing; at = rest.find("{}")) {
    TW_CHECK(next < args.values.size(), "too few arguments for the format {}", args[0]);
    append(text += rest.substr(0, at), textOf(args[next++]));
    rest.remove_prefix(at + 2);
  }
  return text += rest;
}

IValue formatPercents(const Args& args) {
  const Text pattern = textAt(args, 0);
  const Args operands{"", args[1].isTuple() ? args[1].toSequence() : args.values.subspan(1)};
  std::string text;
  for (std::size_t i = 0, next = 0; i < pattern.size(); ++i) {
    const bool isPlain = pattern[i] != '%';
    if (!isPlain) ++i;
    if (isPlain || i == pattern.size() || pattern[i] == '%') {
      text += pattern.substr(i, 1);
      continue;
    }
    const IValue& operand = operands[next++];
    switch (pattern[i]) {
      case 's': append(text, textOf(operand)); break;
      case 'd':
      case 'i': text += textOf(operand.toScalar().to<Int>()); break;
      case 'c':
        append(text, operand.isInt() ? std::string(1, static_cast<char>(operand.toInt())) : textOf(operand));
        break;
      case 'e': text += format("{:e}", operand.toDouble()); break;
      case 'E': text += format("{:E}", operand.toDouble()); break;
      case 'f':
      case 'F': text += format("{:f}", operand.toDouble()); break;
      default: fail<ErrorKind::NotSupported>("the format %{} is not supported", pattern[i]);
    }
  }
  return text;
}

IValue parseNumber(const Args& args) {
  const char* const start = args[0].toString().c_str();
  char* end = nullptr;
  IValue number = args.name == "int" ? IValue(std::strtoll(start, &end, 10)) : IValue(std::strtod(start, &end));
  TW_CHECK(end != start && *end == '\0', "ValueError: {} is no {}", args[0], args.name);
  return number;
}

IValue inBase(const Args& args) {
  const Int value = args[0].toInt();
  if (args.name == "hex") return format("{:#x}", value);
  if (args.name == "bin") return format("{:#b}", value);
  return format("{}0o{:o}", value < 0 ? "-" : "", static_cast<std::uint64_t>(value < 0 ? -value : value));
}

IValue slice(const Args& args) {
  std::string picked;
  for (const std::size_t position : slicePositions(args, textAt(args, 0).size())) picked += textAt(args, 0)[position];
  return picked;
}

/// The methods that look for their second argument between two optional bounds.
IValue search(const Args& args) {
  const auto bound = [&](std::size_t position, Int fallback) {
    const Int size = std::ssize(textAt(args, 0));
    const Int given = args.intOr(position, fallback);
    // The end is -1 by default, and a negative one counts from past the last letter.
    return static_cast<std::size_t>(
        std::clamp<Int>(given < 0 ? given + size + (position == 3 ? 1 : 0) : given, 0, size));
  };
  const std::size_t start = bound(2, 0);
  const Text text = textAt(args, 0).substr(start, std::max(bound(3, -1), start) - start);
  const Text wanted = textAt(args, 1);
  if (args.name == "startswith") return text.starts_with(wanted);
  if (args.name == "endswith") return text.ends_with(wanted);
  if (args.name == "count") {
    Int count = 0;
    for (std::size_t at = text.find(wanted); at != kMissing; ++count)
      at = text.find(wanted, at + std::max<std::size_t>(wanted.size(), 1));
    return count;
  }
  const std::size_t at = args.name.starts_with('r') ? text.rfind(wanted) : text.find(wanted);
  if (args.name == "__contains__") return at != kMissing;
  TW_CHECK(at != kMissing || args.name.ends_with("find"), "ValueError: substring not found");
  return at == kMissing ? -1 : static_cast<Int>(start + at);
}

std::vector<IValue> splitAt(Text text, Text separator, Int most, bool isFromEnd) {
  TW_CHECK(!separator.empty(), "ValueError: empty separator");
  std::vector<IValue> parts;
  for (; most != 0; --most) {
    const std::size_t at = isFromEnd ? text.rfind(separator) : text.find(separator);
    if (at == kMissing) break;
    const Text before = text.substr(0, at);
    const Text after = text.substr(at + separator.size());
    parts.emplace_back(isFromEnd ? after : before);
    text = isFromEnd ? before : after;
  }
  parts.emplace_back(text);
  if (isFromEnd) std::ranges::reverse(parts);
  return parts;
}

IValue split(const Args& args) {
  const Text text = textAt(args, 0);
  if (args[1].isString() || args.name == "rsplit")
    return splitAt(text, textAt(args, 1, " "), args.intOr(2, -1), args.name == "rsplit");
  std::vector<IValue> words;
  for (std::size_t start = text.find_first_not_of(kSpaces); start != kMissing;) {
    const std::size_t end = text.find_first_of(kSpaces, start);
    words.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(kSpaces, end);
  }
  return words;
}

IValue splitLines(const Args& args) {
  std::vector<IValue> lines;
  for (Text rest = textAt(args, 0); !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of("\n\r\v\f"), rest.size());
    const std::size_t next = std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size());
    lines.emplace_back(rest.substr(0, args[1] == true ? next : end));
    rest.remove_prefix(next);
  }
  return lines;
}

IValue partition(const Args& args) {
  const std::vector<IValue> parts = splitAt(textAt(args, 0), textAt(args, 1), 1, args.name == "rpartition");
  if (parts.size() == 2) return Tuple::create(parts[0], args[1], parts[1]);
  return args.name == "partition" ? Tuple::create(args[0], "", "") : Tuple::create("", "", args[0]);
}

std::string join(Text separator, std::span<const IValue> parts) {
  std::string text;
  for (const IValue& part : parts) append(text += &part == parts.data() ? Text() : separator, part.toString());
  return text;
}

IValue strip(const Args& args) {
  Text text = textAt(args, 0);
  const Text letters = textAt(args, 1, kSpaces);
  if (args.name != "lstrip") text = text.substr(0, text.find_last_not_of(letters) + 1);
  if (args.name != "rstrip") text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
  return text;
}

IValue pad(const Args& args) {
  const Text text = textAt(args, 0);
  const Text filler = textAt(args, 2, args.name == "zfill" ? "0" : " ");
  TW_CHECK(filler.size() == 1, "TypeError: the fill must be one letter");
  const std::size_t width = std::max(checkedLength(args[1].toInt()), text.size());
  const std::size_t spare = width - text.size();
  std::size_t before = args.name == "ljust" ? 0 : spare;
  if (args.name == "center") before = (spare + width % 2) / 2;
  return std::string(width, filler[0]).replace(before, text.size(), text);
}

IValue changeCase(const Args& args) {
  std::string text = args[0].toString();
  bool startsWord = true;
  for (char& letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool isRaised = args.name == "swapcase" ? std::islower(code) != 0
                                                  : args.name == "upper" || (args.name != "lower" && startsWord);
    startsWord = args.name == "title" && std::isalpha(code) == 0;
    letter = static_cast<char>(isRaised ? std::toupper(code) : std::tolower(code));
  }
  return text;
}

IValue classify(const Args& args) {
  const Text text = textAt(args, 0);
  const auto countOf = [&](int (*isOfClass)(int)) {
    return std::ranges::count_if(text, [&](unsigned char letter) { return isOfClass(letter) != 0; });
  };
  if (args.name == "islower" || args.name == "isupper")
    return countOf(isalpha) > 0 && countOf(args.name == "islower" ? isupper : islower) == 0;
  int (*isOfClass)(int) = isdigit;
  if (args.name == "isalpha") isOfClass = isalpha;
  if (args.name == "isalnum") isOfClass = isalnum;
  if (args.name == "isspace") isOfClass = isspace;
  return !text.empty() && countOf(isOfClass) == std::ssize(text);
}

constexpr Builtin kBuiltins[] = {
    {"str", kAny, kNone, Computes, kString, [](const Args& a) -> IValue { return textOf(a[0]); }},
    {"format", kString, kAny, Computes, kString, formatBraces},
    {"percentFormat", kString, kAny, Computes, kString, formatPercents},
    {"int float", kString, kNone, Computes, kAny, parseNumber},
    {"hex oct bin", kInt, kNone, Computes, kString, inBase},
    {"chr", kInt, kNone, Computes, kString,
     [](const Args& a) -> IValue { return std::string(1, static_cast<char>(a[0].toInt())); }},
    {"ord", kString, kNone, Computes, kInt,
     [](const Args& a) -> IValue {
       TW_CHECK(textAt(a, 0).size() == 1, "expected one letter, but got {}", a[0]);
       return static_cast<std::uint8_t>(textAt(a, 0)[0]);
     }},
    {"len", kString, kNone, Computes, kInt, [](const Args& a) -> IValue { return textAt(a, 0).size(); }},
    {"__getitem__ StringIndex", kString, kInt, Computes, kString,
     [](const Args& a) -> IValue {
       return textAt(a, 0).substr(checkedPosition(a[1].toInt(), textAt(a, 0).size()), 1);
     }},
    {"list", kString, kNone, Computes, kList,
     [](const Args& a) -> IValue {
       std::vector<IValue> letters;
       for (const char letter : textAt(a, 0)) letters.emplace_back(std::string(1, letter));
       return letters;
     }},
    {"slice", kString, kAny, Computes, kString, slice},
    {"add", kString, kString, Computes, kString, [](const Args& a) -> IValue { return join("", a.values); }},
    {"lt ge", kString, kString, Computes, kBool,
     [](const Args& a) -> IValue { return isLess(a[0], a[1]) == (a.name == "lt"); }},
    {"gt le", kString, kString, Computes, kBool,
     [](const Args& a) -> IValue { return isLess(a[1], a[0]) == (a.name == "gt"); }},
    {"find rfind index rindex count startswith endswith __contains__", kString, kString, Computes, kAny, search},
    {"split rsplit", kString, kString | kNone, Computes, kList, split},
    {"splitlines", kString, kAny, Computes, kList, splitLines},
    {"partition rpartition", kString, kString, Computes, kAny, partition},
    {"join", kString, kList, Computes, kString,
     [](const Args& a) -> IValue { return join(textAt(a, 0), a[1].toList()); }},
    {"replace", kString, kString, Computes, kString,
     [](const Args& a) -> IValue {
       return join(textAt(a, 2), splitAt(textAt(a, 0), textAt(a, 1), a.intOr(3, -1), false));
     }},
    {"strip lstrip rstrip", kString, kAny, Computes, kString, strip},
    {"ljust rjust center zfill", kString, kInt, Builds, kString, pad},
    {"upper lower swapcase capitalize title", kString, kNone, Computes, kString, changeCase},
    {"isalpha isalnum isspace isdigit isdecimal isnumeric islower isupper", kString, kNone, Computes, kBool, classify},
};

}  // namespace

std::span<const Builtin> stringBuiltins() { return kBuiltins; }

}  // namespace tw::script
