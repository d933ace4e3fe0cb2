#include "lint/silence.hpp"

#include <algorithm>

#include "diagnostics/codes/lint.hpp"
#include "document/yaml_scalars.hpp"
#include "text/suggest.hpp"

namespace fx2dio::linting {
namespace {

constexpr std::string_view marker = "fx2d-lint:";
constexpr std::string_view blanks = " \t\r";
constexpr std::size_t none = std::string_view::npos;

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

/// The first character from `at` on that is neither blank nor in a comment.
std::size_t next_content(std::string_view text, std::size_t at) {
  at = text.find_first_not_of(" \t\r\n", at);
  while (at != none && text[at] == '#') at = text.find_first_not_of(" \t\r\n", line_end(text, at));
  return std::min(at, text.size());
}

/// The words of a comment, up to a "--" or a further "#" that starts a reason.
std::vector<std::string_view> words_of(std::string_view comment) {
  constexpr std::string_view separators = " \t\r,";
  comment = comment.substr(0, std::min(comment.find(" --"), comment.find('#')));
  std::vector<std::string_view> words;
  for (std::size_t at = comment.find_first_not_of(separators); at != none;) {
    const std::size_t end = comment.find_first_of(separators, at);
    words.push_back(comment.substr(at, end - at));
    at = comment.find_first_not_of(separators, end);
  }
  return words;
}

std::vector<const Code*> codes_in(std::string_view comment, std::string_view text,
                                  Findings& findings) {
  const auto location = [&](std::string_view part) {
    return Location{static_cast<std::uint32_t>(part.data() - text.data())};
  };
  const auto words = words_of(comment.substr(marker.size()));
  if (words.size() < 2 || words[0] != "ignore") {
    findings.report<codes::bad_comment>(location(comment));
    return {};
  }
  std::vector<const Code*> codes;
  for (const std::string_view word : std::span(words).subspan(1)) {
    codes.push_back(code_named(word, location(word), findings));
  }
  return codes;
}

/// Where the marker stands at the start of a comment.
std::vector<std::size_t> marked_comments(const Document& document) {
  const std::string_view text = document.source().text();
  std::size_t at = text.find(marker);
  if (at == none) return {};
  const std::vector<Stretch> quotations = quotations_of(document, marker);
  auto quotation = quotations.begin();
  std::vector<std::size_t> comments;
  for (; at != none; at = text.find(marker, at + 1)) {
    while (quotation != quotations.end() && quotation->end <= at) ++quotation;
    if (quotation != quotations.end() && quotation->begin <= at) continue;
    const std::size_t hash = text.substr(0, at).find_last_not_of(blanks);
    if (hash == none || text[hash] != '#') continue;
    comments.push_back(at);
    at = line_end(text, at);
  }
  return comments;
}

}  // namespace

Silence::Silence(const Document& document, Findings& findings) {
  if (document.syntax() != Syntax::yaml) return;
  const std::string_view text = document.source().text();
  std::size_t content = next_content(text, document.source().content_start());
  for (const std::size_t at : marked_comments(document)) {
    const std::size_t start =
        std::max<std::size_t>(text.rfind('\n', at) + 1, document.source().content_start());
    if (content < start) content = next_content(text, start);
    Line& line = lines_[content];
    if (line.end == 0) line.end = line_end(text, content);
    const auto codes = codes_in(text.substr(at, line_end(text, at) - at), text, findings);
    line.codes.insert(codes.begin(), codes.end());
  }
}

bool Silence::covers(const Code* code, std::size_t offset) const {
  auto line = lines_.upper_bound(offset);
  if (line == lines_.begin()) return false;
  --line;
  return offset < line->second.end && line->second.codes.contains(code);
}

bool Silence::covers(const Diagnostic& diagnostic, const Trail& trail) const {
  return covers(diagnostic.code, diagnostic.position.offset) ||
         std::ranges::any_of(trail.nodes(), [&](Node node) {
           return covers(diagnostic.code, node.key_location().offset);
         });
}

const Code* code_named(std::string_view name, Location where, Findings& findings) {
  if (const Code* code = find_code(name)) return code;
  std::vector<std::string_view> names;
  for (const Code* code : all_codes()) names.push_back(code->name);
  findings.report<codes::unknown_code>(where, name, did_you_mean(name, names));
  return nullptr;
}

}  // namespace fx2dio::linting
