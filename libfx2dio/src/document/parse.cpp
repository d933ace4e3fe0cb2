#include "diagnostics/codes/input.hpp"
#include "document/builder.hpp"
#include "scene/limits.hpp"

namespace fx2dio {
namespace {

/// JSON opens with a comment or a bracket, and quotes the key that follows a brace.
Syntax syntax_of(const SourceFile& source) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::string_view text = source.text();
  const std::size_t first = text.find_first_not_of(blanks, source.content_start());
  if (first == std::string_view::npos) return Syntax::yaml;
  if (text[first] == '[' || text[first] == '/') return Syntax::json;
  if (text[first] != '{') return Syntax::yaml;
  const std::size_t key = text.find_first_not_of(blanks, first + 1);
  const bool bare_key = key != std::string_view::npos && text[key] >= 'a' && text[key] <= 'z';
  return bare_key && !source.name().ends_with(".json") ? Syntax::yaml : Syntax::json;
}

}  // namespace

std::optional<Document> parse_document(std::shared_ptr<const SourceFile> source, Reporter& reporter,
                                       std::span<const ListLimit> lists) {
  const Syntax syntax = syntax_of(*source);
  const std::string_view text = source->text();
  const std::uint32_t file = reporter.add_source(std::move(source));
  const Location whole_file{.file = file};
  if (text.size() > limits::file_bytes) {
    reporter.report<codes::limit_exceeded>(whole_file, "the file's size in bytes",
                                           limits::file_bytes);
    return {};
  }
  // UTF-16 and UTF-32 are full of these, and both parsers would hide whatever follows one.
  if (text.find('\0') != std::string_view::npos) {
    reporter.report<codes::not_utf8>(whole_file);
    return {};
  }
  DocumentBuilder builder(syntax, file, lists, reporter);
  try {
    if (syntax == Syntax::json ? parse_json(builder) : parse_yaml(builder)) return builder.finish();
  } catch (const Excess& excess) {
    reporter.report<codes::limit_exceeded>(builder.locate(excess.offset), excess.quantity,
                                           excess.limit);
  }
  return {};
}

}  // namespace fx2dio
