#include "formats/torchscript/lexer.h"

#include <charconv>
#include <cstdlib>

namespace tw::script {
namespace {

using Kind = Token::Kind;

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool isWordLetter(char letter) {
  const auto code = static_cast<std::uint8_t>(letter);
  return isDigit(letter) || letter == '_' || code >= 0x80 || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

}  // namespace

Token Lexer::next() {
  if (std::exchange(isAtLineStart_, false)) readIndentation();
  if (indentation_ > indentations_.back()) {
    indentations_.push_back(indentation_);
    return take(Kind::Indent, 0);
  }
  if (indentation_ < indentations_.back()) {
    indentations_.pop_back();
    TW_CHECK_AS(Format, indentation_ <= indentations_.back(), "the indentation matches no outer line");
    return take(Kind::Dedent, 0);
  }
  skipSpaces();
  if (rest_.empty()) return take(Kind::End, 0);

  const char first = rest_[0];
  if (first == '\n') {
    isAtLineStart_ = true;
    return take(Kind::Newline, 0);
  }
  if (isDigit(first) || (first == '-' && rest_.size() > 1 && isDigit(rest_[1]))) return readNumber();
  if (first == '"' || first == '\'') return readString();
  if (isWordLetter(first)) return take(Kind::Word, std::ranges::find_if_not(rest_, isWordLetter) - rest_.begin());
  if (first == '(' || first == '[' || first == '{') ++openBrackets_;
  if (first == ')' || first == ']' || first == '}') --openBrackets_;
  return take(Kind::Sign, rest_.starts_with("->") ? 2 : 1);
}

void Lexer::skipSpaces() {
  for (; !rest_.empty(); rest_.remove_prefix(1)) {
    if (rest_[0] == '#') rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    if (rest_.empty()) return;
    if (rest_[0] == '\n' && openBrackets_ > 0) {
      ++line_;
    } else if (rest_[0] != ' ' && rest_[0] != '\t' && rest_[0] != '\r') {
      return;
    }
  }
}

void Lexer::readIndentation() {
  for (;; ++line_, rest_.remove_prefix(1)) {
    const std::size_t before = rest_.size();
    skipSpaces();
    indentation_ = rest_.empty() ? 0 : before - rest_.size();
    if (!rest_.starts_with('\n')) return;
  }
}

Token Lexer::readNumber() {
  std::size_t length = 1;
  const auto continuesAt = [&](std::size_t at) {
    return isWordLetter(rest_[at]) || rest_[at] == '.' ||
           ((rest_[at] == '-' || rest_[at] == '+') && rest_[at - 1] == 'e');
  };
  while (length < rest_.size() && continuesAt(length)) ++length;
  const std::string text(rest_.substr(0, length));
  if (text.find_first_of(".ej") == std::string::npos) {
    Int integer = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + length, integer);
    TW_CHECK_AS(Format, error == std::errc() && *end == '\0', "'{:.30}' is not an integer of 64 bits", text);
    return take(Kind::Literal, length, integer);
  }
  char* end = nullptr;
  const double real = std::strtod(text.c_str(), &end);
  if (std::string_view(end) == "j") return take(Kind::Literal, length, Scalar(Complex(0, real)));
  TW_CHECK_AS(Format, *end == '\0', "'{:.30}' is not a number", text);
  return take(Kind::Literal, length, real);
}

Token Lexer::readString() {
  const std::string_view quote = take(Kind::Sign, 1).text;
  std::string text;
  while (!rest_.starts_with(quote)) {
    TW_CHECK_AS(Format, rest_.size() > 1 && rest_[0] != '\n', "a string does not end");
    const char letter = take(Kind::Sign, 1).text[0];
    text += letter == '\\' ? readEscape() : letter;
  }
  return take(Kind::Literal, 1, std::move(text));
}

char Lexer::readEscape() {
  constexpr std::string_view kLetters = "abfnrtv\\'\"";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\'\"";
  if (const std::size_t known = kLetters.find(rest_[0]); known != std::string_view::npos) {
    rest_.remove_prefix(1);
    return kMeanings[known];
  }
  int code = 0;
  const char* const start = &rest_.front();
  const char* const end = std::from_chars(start, start + std::min<std::size_t>(rest_.size(), 3), code, 8).ptr;
  TW_CHECK_AS(NotSupported, end != start, "the escape \\{} is not supported", rest_[0]);
  rest_.remove_prefix(end - start);
  return static_cast<char>(code);
}

Token Lexer::take(Token::Kind kind, std::size_t length, IValue value) {
  return {kind, std::exchange(rest_, rest_.substr(length)).substr(0, length), std::move(value), line_};
}

}  // namespace tw::script
