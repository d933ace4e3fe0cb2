#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <istream>

#include "diagnostics/codes/input.hpp"
#include "document/builder.hpp"
#include "document/yaml_census.hpp"
#include "document/yaml_feed.hpp"
#include "text/utf8.hpp"

namespace fx2dio {
namespace {

/// Unwinds out of the parser, which has no other way to stop, once the cause is reported.
struct Stop : std::exception {};

class YamlHandler final : public YAML::EventHandler {
 public:
  YamlHandler(DocumentBuilder& builder, YamlFeed& feed) : builder_(builder), feed_(feed) {}

  std::uint32_t offset_of(const YAML::Mark& mark) const {
    return builder_.source().content_start() + std::max(mark.pos, 0);
  }

  void OnDocumentStart(const YAML::Mark& mark) override { document_start_ = offset_of(mark); }
  void OnDocumentEnd() override { first_document_done_ = true; }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (first_document_done_) return;  // a closing "---" with nothing after it
    if (builder_.awaits_key()) return builder_.key("null", offset_of(mark));
    place({{.offset = offset_of(mark)}}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_closed(offset_of(mark));
    if (!is_utf8(value)) stop<codes::not_utf8>(offset_of(mark));
    const Record record{.span = builder_.store(value),
                        .offset = offset_of(mark),
                        .kind = Kind::string,
                        .plain = tag == "?"};
    place({record, bulk_of_text(value.size())}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::uint32_t offset = offset_of(mark);
    if (anchor >= anchors_.size() || !anchors_[anchor]) stop<codes::alias_cycle>(offset);
    Value value = *anchors_[anchor];
    value.record.offset = offset;
    value.record.alias = true;
    place(value, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(Kind::sequence, offset_of(mark), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(Kind::map, offset_of(mark), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  using Value = DocumentBuilder::Value;

  template <const Code& Row, class... Arguments>
  [[noreturn]] void stop(std::uint32_t offset, const Arguments&... arguments) {
    builder_.reporter().report<Row>(builder_.locate(offset), arguments...);
    throw Stop{};
  }

  /// The library lets an open quote swallow the rest of the file.
  void check_closed(std::uint32_t offset) {
    const std::string_view text = builder_.source().text();
    const char first = offset < text.size() ? text[offset] : ' ';
    if ((first == '"' || first == '\'') && text.find(first, offset + 1) == std::string_view::npos) {
      stop<codes::syntax_error>(offset, "this quote is never closed");
    }
  }

  void check_place(Kind kind, std::uint32_t offset) {
    feed_.note_progress(offset);
    if (first_document_done_) stop<codes::second_document>(document_start_);
    if (builder_.awaits_key() && kind != Kind::string) {
      stop<codes::syntax_error>(offset, "a key must be plain text");
    }
  }

  void place(const Value& value, YAML::anchor_t anchor) {
    check_place(value.record.kind, value.record.offset);
    if (builder_.awaits_key()) {
      builder_.key(value.record.span, value.record.offset);
    } else {
      builder_.add(value);
    }
    remember(value, anchor);
  }

  void open(Kind kind, std::uint32_t offset, YAML::anchor_t anchor) {
    check_place(kind, offset);
    builder_.open(kind, offset);
    open_anchors_.push_back(anchor);
  }

  void close() {
    remember(builder_.close(), open_anchors_.back());
    open_anchors_.pop_back();
  }

  void remember(const Value& value, YAML::anchor_t anchor) {
    if (anchor == YAML::NullAnchor) return;
    anchors_.resize(std::max(anchors_.size(), anchor + 1));
    anchors_[anchor] = value;
  }

  DocumentBuilder& builder_;
  YamlFeed& feed_;
  std::vector<YAML::anchor_t> open_anchors_;
  std::vector<std::optional<Value>> anchors_;
  std::uint32_t document_start_ = 0;
  bool first_document_done_ = false;
};

/// Text that stood in a C++ string may be indented with tabs as a whole, which Fx2D allows. Gives
/// a copy with spaces in that margin, so that offsets stay true, or nothing if there is no need.
std::optional<std::string> with_margin_of_spaces(const std::string& text) {
  const std::size_t first = std::min(text.find_first_not_of("\r\n"), text.size());
  const std::string margin = text.substr(first, text.find_first_not_of(" \t", first) - first);
  if (margin.find('\t') == std::string::npos) return {};
  const std::string spaces(margin.size(), ' ');
  return boost::replace_all_copy('\n' + text, '\n' + margin, '\n' + spaces).substr(1);
}

/// The first such tab up to the line of `error`.
std::optional<std::size_t> indenting_tab(std::string_view text, std::size_t error) {
  for (std::size_t line = 0; line <= error;) {
    const std::size_t indent = text.find_first_not_of(' ', line);
    const std::size_t content = text.find_first_not_of(" \t", line);
    if (content == std::string_view::npos) break;
    if (indent < content &&
        std::string_view("#\r\n").find(text[content]) == std::string_view::npos) {
      return indent;
    }
    line = std::min(text.find('\n', content), text.size()) + 1;
  }
  return {};
}

/// The place after a colon that glues a key to its value, as in `mass:2`, on the line of `error` or
/// the one before. YAML takes the two for one text, and fails only at what follows.
std::optional<std::size_t> glued_value(std::string_view text, std::size_t error) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_0123456789";
  const std::string_view before = text.substr(0, error);
  if (before.ends_with(':') && text.substr(before.size()).find_first_of("[{") == 0) return error;
  const auto start_of_line = [&](std::size_t end) { return text.substr(0, end).rfind('\n') + 1; };
  const std::size_t line = start_of_line(error);
  for (const std::size_t start : {start_of_line(line > 0 ? line - 1 : 0), line}) {
    const std::size_t colon = text.find_first_not_of(letters, text.find_first_not_of(' ', start));
    if (colon < text.size() - 1 && text[colon] == ':' && text[colon + 1] > ' ') return colon + 1;
  }
  return {};
}

struct Mistake {
  std::size_t offset;
  std::string_view reason;
};

/// The library complains only of the effects of some everyday mistakes.
Mistake cause_of(const Mistake& effect, std::string_view text) {
  if (const auto tab = indenting_tab(text, effect.offset)) {
    return {*tab, "this line is indented with a tab, and YAML allows only spaces"};
  }
  if (const auto space = text.find(":\u00A0"); space <= effect.offset) {
    return {space + 1, "this is a no-break space, and YAML needs a plain one"};
  }
  if (text.substr(std::min(effect.offset, text.size())).starts_with("```")) {
    return {effect.offset, "this Markdown fence is not part of the level"};
  }
  if (const auto value = glued_value(text, effect.offset)) {
    return {*value, "a space is missing after the colon"};
  }
  return effect;
}

void complain(DocumentBuilder& builder, std::size_t offset, std::string_view reason) {
  builder.reporter().report<codes::syntax_error>(builder.locate(offset), reason);
}

}  // namespace

bool parse_yaml(DocumentBuilder& builder) {
  constexpr std::size_t bytes_parsed_at_once = 1 << 20;  // in about a tenth of a second
  if (builder.source().text().size() > bytes_parsed_at_once) {
    Tally trial = builder.tally();
    take_census(builder.source(), trial);
  }
  const std::optional<std::string> respaced = with_margin_of_spaces(builder.source().text());
  const std::string& text = respaced ? *respaced : builder.source().text();
  if (text.find('\n') == std::string::npos && text.find('\r') != std::string::npos) {
    complain(builder, text.find('\r'), "the lines end in a bare CR; save the file with LF or CRLF");
    return false;
  }
  YamlFeed feed(text);
  std::istream stream(&feed);
  YamlHandler handler(builder, feed);
  try {
    YAML::Parser parser(stream);
    // Exactly twice: asking until there are no more documents never ends on a lone comma.
    if (parser.HandleNextDocument(handler)) parser.HandleNextDocument(handler);
    return true;
  } catch (const YAML::Exception& error) {
    const Mistake mistake = cause_of({handler.offset_of(error.mark), error.msg}, text);
    complain(builder, mistake.offset, mistake.reason);
    return false;
  } catch (const Stop&) {
    return false;
  }
}

}  // namespace fx2dio
