#include "text/utf8.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace fx2dio {
namespace {

namespace utf = boost::locale::utf;

bool is_unprintable(utf::code_point letter) {
  const auto within = [letter](utf::code_point first, utf::code_point last) {
    return letter >= first && letter <= last;
  };
  return letter < ' ' || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069) ||
         letter == 0xFEFF || within(0xFFFE, 0xFFFF);
}

void append_escape(std::string& out, utf::code_point letter) {
  constexpr std::string_view meant = "\n\r\t\"\\";
  constexpr std::string_view written = "nrt\"\\";
  const std::size_t index = letter < 0x80 ? meant.find(static_cast<char>(letter)) : meant.size();
  out +=
      index < meant.size() ? fmt::format("\\{}", written[index]) : fmt::format("\\u{:04x}", letter);
}

}  // namespace

bool is_utf8(std::string_view text) {
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, end))) return false;
  }
  return true;
}

std::size_t character_count(std::string_view text) {
  return std::count_if(text.begin(), text.end(),
                       [](char byte) { return utf::utf_traits<char>::is_lead(byte); });
}

void append_escaped(std::string& out, std::string_view text, std::string_view special) {
  const auto is_plain = [special](char byte) {
    return byte >= ' ' && byte <= '~' &&
           std::none_of(special.begin(), special.end(), [byte](char c) { return c == byte; });
  };
  for (const char *at = text.data(), *end = at + text.size();;) {
    const char* const odd = std::find_if_not(at, end, is_plain);
    out.append(at, odd - at);
    if (odd == end) return;
    at = odd;
    const utf::code_point letter = utf::utf_traits<char>::decode(at, end);
    if (!utf::is_valid_codepoint(letter)) {
      out += "\uFFFD";
      at = odd + 1;
    } else if (letter < 0x80 || is_unprintable(letter)) {
      append_escape(out, letter);
    } else {
      out.append(odd, at);
    }
  }
}

std::string printable(std::string_view text) {
  std::string out;
  append_escaped(out, text);
  return out;
}

}  // namespace fx2dio
