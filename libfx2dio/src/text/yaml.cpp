#include "text/yaml.hpp"

#include <algorithm>
#include <array>

#include "text/json.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fx2dio {
namespace {

bool is_letter(char c) {
  return (lower_case(c) >= 'a' && lower_case(c) <= 'z') || c == '_' || c == '/';
}

bool is_keyword(std::string_view text) {
  constexpr std::array<std::string_view, 9> keywords{"y",   "n",    "yes",   "no",  "on",
                                                     "off", "true", "false", "null"};
  return std::ranges::any_of(keywords, [text](std::string_view keyword) {
    return std::ranges::equal(text, keyword, {}, [](char c) { return lower_case(c); });
  });
}

bool is_safe_unquoted(std::string_view text) {
  const bool starts_well =
      text.starts_with("./") || text.starts_with("../") || (!text.empty() && is_letter(text[0]));
  return starts_well && !is_keyword(text) && std::ranges::all_of(text, [](char c) {
           return is_letter(c) || (c >= '0' && c <= '9') || c == '.' || c == '-';
         });
}

}  // namespace

void append_yaml_string(std::string& out, std::string_view text) {
  if (is_safe_unquoted(text)) {
    out += text;
    return;
  }
  // Single quotes spare JSON text a backslash at each of its own quotes.
  const std::size_t start = out.size();
  out += '\'';
  append_escaped(out, text, "'");
  if (std::string_view(out).substr(start + 1) == text) {
    out += '\'';
    return;
  }
  out.resize(start);
  append_json_string(out, text);
}

}  // namespace fx2dio
