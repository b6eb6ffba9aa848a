#pragma once

#include "core/ivalue.h"

namespace tw::script {

struct Token {
  enum class Kind : std::uint8_t { Word, Literal, Sign, Newline, Indent, Dedent, End };

  Kind kind = Kind::Newline;
  std::string_view text;
  IValue value;  ///< Of a number or a string.
  int line = 1;
};

/// Splits Python into tokens, one at a time. Inside brackets, the end of a line is only a space.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(source) {}

  Token next();

  int line() const { return line_; }

 private:
  void skipSpaces();
  void readIndentation();
  Token readNumber();
  Token readString();
  char readEscape();
  Token take(Token::Kind kind, std::size_t length, IValue value = {});

  std::string_view rest_;
  int line_ = 1;
  int openBrackets_ = 0;
  bool isAtLineStart_ = true;
  std::size_t indentation_ = 0;
  std::vector<std::size_t> indentations_{0};
};

}  // namespace tw::script
