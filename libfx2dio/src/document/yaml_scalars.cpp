#include "document/yaml_scalars.hpp"

namespace fx2dio {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Past the anchor and the tag of a scalar that starts at `at`.
std::size_t content_of(std::string_view text, std::size_t at) {
  while (at < text.size() && (text[at] == '&' || text[at] == '!')) {
    at = text.find_first_not_of(blanks, text.find_first_of(blanks, at));
  }
  return at;
}

Stretch quoted_at(std::string_view text, std::size_t begin) {
  const char quote = text[begin];
  const std::string_view escape = quote == '"' ? "\\" : "''";
  std::size_t at = begin + 1;
  while (at < text.size()) {
    const bool escapes = text.substr(at).starts_with(escape);
    if (!escapes && text[at] == quote) break;
    at += escapes ? 2 : 1;
  }
  return {begin, at};
}

/// The lines after a "|" or a ">", for as long as they are indented as far as the first.
Stretch block_at(std::string_view text, std::size_t header) {
  const auto next_line = [&](std::size_t at) {
    return text.find_first_not_of(blanks, text.find('\n', at));
  };
  const auto indent = [&](std::size_t at) { return at - text.rfind('\n', at); };
  const std::size_t begin = next_line(header);
  const std::size_t margin = indent(begin);
  std::size_t end = begin;
  while (end < text.size() && indent(end) >= margin) end = next_line(end);
  return {begin, end};
}

void add_scalar(std::string_view text, Location start, std::vector<Stretch>& found) {
  const std::size_t at = content_of(text, start.offset);
  if (at >= text.size()) return;
  if (text[at] == '"' || text[at] == '\'') found.push_back(quoted_at(text, at));
  if (text[at] == '|' || text[at] == '>') found.push_back(block_at(text, at));
}

void search(std::string_view text, Node node, std::string_view words, std::vector<Stretch>& found) {
  const auto holds_words = [&](std::string_view scalar) {
    return scalar.find(words) != std::string_view::npos;
  };
  if (holds_words(node.key())) add_scalar(text, node.key_location(), found);
  if (node.is_alias()) return;
  if (holds_words(node.text().value_or(""))) add_scalar(text, node.location(), found);
  for (const Node child : node) search(text, child, words, found);
}

}  // namespace

std::vector<Stretch> quotations_of(const Document& document, std::string_view words) {
  std::vector<Stretch> found;
  search(document.source().text(), document.root(), words, found);
  return found;
}

}  // namespace fx2dio
