#include "fx2dio/source.hpp"

#include <algorithm>
#include <string_view>

namespace fx2dio {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t checkpoint_bytes = 256;
constexpr std::size_t excerpt_reach = 100;  // bytes shown on each side of the column

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }
bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

}  // namespace

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {}

std::uint32_t SourceFile::content_start() const {
  return text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

void SourceFile::advance(Cursor& cursor, std::size_t from, std::size_t to) const {
  for (std::size_t at = std::max<std::size_t>(from, content_start()); at < to; ++at) {
    if (text_[at] == '\n') {
      cursor = {cursor.line + 1, 1};
    } else if (starts_character(text_[at])) {
      ++cursor.column;
    }
  }
}

Position SourceFile::position(std::uint32_t offset) const {
  std::call_once(indexed_, [this] {
    Cursor cursor;
    for (std::size_t from = 0; from <= text_.size(); from += checkpoint_bytes) {
      checkpoints_.push_back(cursor);
      advance(cursor, from, std::min(from + checkpoint_bytes, text_.size()));
    }
  });
  const std::size_t at = std::min<std::size_t>(offset, text_.size());
  Cursor cursor = checkpoints_[at / checkpoint_bytes];
  advance(cursor, at - at % checkpoint_bytes, at);

  std::size_t begin = at;
  std::size_t end = at;
  while (begin > content_start() && at - begin < excerpt_reach && !ends_line(text_[begin - 1])) {
    --begin;
  }
  while (end < text_.size() && end - at < excerpt_reach && !ends_line(text_[end])) ++end;
  while (begin < at && !starts_character(text_[begin])) ++begin;
  while (end > at && end < text_.size() && !starts_character(text_[end])) --end;
  const auto caret = std::count_if(text_.data() + begin, text_.data() + at, starts_character);
  return {
      name_, cursor.line, cursor.column, text_.substr(begin, end - begin), static_cast<int>(caret),
      offset};
}

Position position_of(const Sources& sources, Location location) {
  if (location.file >= sources.size()) return {};
  const SourceFile& source = *sources[location.file];
  return location.known() ? source.position(location.offset) : Position{source.name()};
}

}  // namespace fx2dio
