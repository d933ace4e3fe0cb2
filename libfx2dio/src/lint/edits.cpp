#include "lint/edits.hpp"

#include <algorithm>
#include <set>

#include "document/to_json.hpp"
#include "lint/rival_keys.hpp"
#include "text/yaml.hpp"

namespace fx2dio::linting {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";

Edit between(std::size_t begin, std::size_t end, std::string text) {
  return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end - begin),
          std::move(text)};
}

/// Of a number or an alias.
std::size_t token_end(std::string_view text, Node node) {
  return std::min(text.find_first_of(" \t\r\n,]}/", node.location().offset), text.size());
}

char next_mark(std::string_view text, std::size_t at) {
  at = text.find_first_not_of(blanks, at);
  return at == none ? '\0' : text[at];
}

std::size_t line_start(std::string_view text, std::size_t at) { return text.rfind('\n', at) + 1; }

/// On one line, with its scalars as they were typed.
void append_yaml(std::string& out, Node node) {
  if (!node.key().empty()) {
    append_yaml_string(out, node.key());
    out += ": ";
  }
  if (node.kind() == Kind::string) return append_yaml_string(out, node.text().value_or(""));
  if (!node.is_map() && !node.is_sequence()) {
    out += node.text().value_or("null");
    return;
  }
  out += node.is_map() ? '{' : '[';
  for (std::size_t i = 0; i < node.size(); ++i) {
    if (i > 0) out += ", ";
    append_yaml(out, node.at(i));
  }
  out += node.is_map() ? '}' : ']';
}

/// A map's own keys come before those that it merges, and an earlier source before a later one.
void gather(Node source, std::set<std::string_view>& taken, std::vector<Node>& members) {
  for (const Node child : source) {
    if (source.is_sequence()) {
      gather(child, taken, members);
    } else if (child.key() != "<<" && taken.insert(child.key()).second) {
      members.push_back(child);
    }
  }
  if (const Node merge = source["<<"]) gather(merge, taken, members);
}

/// As in `mass:2`, which YAML takes for a key without a value.
bool has_glued_value(Node node) {
  for (const Node child : node) {
    if (has_glued_value(child)) return true;
  }
  return node.is_null() && node.key().find(':') != none;
}

/// Past an alias, or a list of them in square brackets.
std::optional<std::size_t> end_of_aliases(std::string_view text, Node value) {
  if (value.is_alias()) return token_end(text, value);
  if (!value.is_sequence() || value.size() == 0) return {};
  const Node last = value.at(value.size() - 1);
  if (!last.is_alias() || next_mark(text, token_end(text, last)) != ']') return {};
  return text.find(']', token_end(text, last)) + 1;
}

}  // namespace

std::optional<Edit> replace_word(const Document& document, Location where, std::string_view word,
                                 std::string_view replacement) {
  const std::string_view text = document.source().text();
  const std::size_t at = where.offset + (text[where.offset] == '"' || text[where.offset] == '\'');
  if (!text.substr(at).starts_with(word)) return {};
  return between(at, at + word.size(), std::string(replacement));
}

Edit replace_number(const Document& document, Node number, std::string_view replacement) {
  return between(number.location().offset, token_end(document.source().text(), number),
                 std::string(replacement));
}

std::optional<Edit> append_item(const Document& document, Node list, std::string_view item) {
  const std::string_view text = document.source().text();
  const Node last = list.at(list.size() - 1);
  if (list.is_alias() || last.kind() != Kind::number) return {};
  for (const Node each : list) {
    if (!each.number()) return {};  // it may be two numbers that lack their comma
  }
  const std::size_t end = token_end(text, last);
  if (next_mark(text, end) != ']') return {};
  return between(end, end, fmt::format(", {}", item));
}

std::optional<Edit> expand_merge(const Document& document, Node map, Node merge) {
  const std::string_view text = document.source().text();
  const std::size_t begin = merge.key_location().offset;
  const auto end = end_of_aliases(text, merge);
  std::set<std::string_view> taken;
  for (const Node member : map) {
    // YAML does not say which of two merge keys wins.
    if (!taken.insert(member.key()).second && member.key() == "<<") return {};
  }
  std::vector<Node> members;
  gather(merge, taken, members);
  if (!end || members.empty()) return {};
  if (text.substr(begin, *end - begin).find('#') != none) return {};  // a comment would be lost
  for (const Node member : members) {
    const auto is_rival = [&](std::string_view key) { return are_rivals(key, member.key()); };
    if (has_glued_value(member) || std::ranges::any_of(taken, is_rival)) return {};
  }

  std::string separator = ", ";
  if (const char next = next_mark(text, *end); next != ',' && next != '}') {
    const std::size_t start = line_start(text, begin);
    separator = start > 1 && text[start - 2] == '\r' ? "\r\n" : "\n";
    separator.append(begin - start, ' ');
  }
  std::string written;
  for (const Node member : members) {
    if (!written.empty()) written += separator;
    append_yaml(written, member);
  }
  return between(begin, *end, std::move(written));
}

std::optional<Edit> remove_repeat(const Document& document, Node map, Node repeat) {
  if (document.syntax() != Syntax::yaml) return {};
  const std::string_view text = document.source().text();
  const std::size_t key = repeat.key_location().offset;
  const std::size_t begin = text.find_last_not_of(' ', key - 1) + 1;
  if (text[begin - 1] != '\n') return {};
  const std::size_t end = std::min(text.find('\n', key), text.size() - 1) + 1;
  const std::string line(text.substr(begin, end - begin));
  if (line.find_first_of("#&") != none) return {};  // a comment or an anchor would be lost

  // The line holds the whole member, and nothing else, when it reads the same on its own.
  Reporter unheard;
  const auto alone = parse_document(std::make_shared<SourceFile>("", line), unheard);
  const std::string value = to_json(repeat);
  if (!alone || to_json(alone->root()[repeat.key()]) != value) return {};
  if (to_json(map[repeat.key()]) != value) return {};
  return between(begin, end, "");
}

std::string edited(std::string_view text, std::span<const Edit> edits) {
  std::string result;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    result.append(text.substr(copied, edit.offset - copied)).append(edit.text);
    copied = edit.offset + edit.size;
  }
  return result.append(text.substr(copied));
}

}  // namespace fx2dio::linting
