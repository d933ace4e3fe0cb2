#include "document/yaml_feed.hpp"

#include "document/tally.hpp"
#include "scene/limits.hpp"

namespace fx2dio {

void check_lookahead(std::size_t items, std::uint32_t offset) {
  if (items <= limits::yaml_lookahead) return;
  throw Excess(offset, "the number of items within one pair of brackets", limits::yaml_lookahead);
}

void YamlFeed::count_marks(std::string_view piece) {
  for (const char c : piece) {
    if (c == '\n' || (c == quote_ && previous_ != '\\')) {
      quote_ = 0;
    } else if (quote_ == 0 && (c == '\'' || c == '"')) {
      quote_ = c;
    } else if (quote_ == 0 && (c == ',' || c == '[' || c == '{')) {
      ++marks_ahead_;
    }
    previous_ = c;
  }
}

YamlFeed::int_type YamlFeed::underflow() {
  constexpr std::size_t piece_bytes = 4096;
  check_lookahead(marks_ahead_, reached_);
  if (rest_.empty()) return traits_type::eof();
  const std::string_view piece = rest_.substr(0, piece_bytes);
  rest_.remove_prefix(piece.size());
  count_marks(piece);
  // The base class wants a mutable pointer, but never writes through it.
  char* const first = const_cast<char*>(piece.data());
  setg(first, first, first + piece.size());
  return traits_type::to_int_type(*first);
}

}  // namespace fx2dio
