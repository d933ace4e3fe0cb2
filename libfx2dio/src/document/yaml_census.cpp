#include "document/yaml_census.hpp"

#include <algorithm>
#include <unordered_map>

#include "document/yaml_feed.hpp"

namespace fx2dio {
namespace {

enum class Context { block, brackets };
/// Absent for an item of a list, and for the whole file.
using Key = std::optional<std::string_view>;

/// The end of the text, which reads as a zero, is blank too.
bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
bool is_punctuation(char c) { return c == ',' || c == '[' || c == ']' || c == '{' || c == '}'; }
/// Of a complex key or a block of text.
bool is_indicator(char c) { return c == '?' || c == '|' || c == '>'; }

class Census {
 public:
  Census(const SourceFile& source, Tally& tally)
      : text_(source.text()), at_(source.content_start()), line_(at_), tally_(tally) {}

  void run() {
    constexpr std::string_view marker = "---";
    for (skip_space(); column() == 0 && peek() == '%'; skip_space()) skip_line();
    if (column() == 0 && text_.substr(at_).starts_with(marker) && is_blank(peek(marker.size()))) {
      at_ += marker.size();
    }
    block_value({}, no_column);
  }

 private:
  static constexpr std::ptrdiff_t no_column = -1;
  /// A larger table would be slow, and an alias of a later anchor counts as one value.
  static constexpr std::size_t most_anchors = 50'000;

  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool at_end() const { return at_ == text_.size(); }
  bool at_dash() const { return peek() == '-' && is_blank(peek(1)); }
  std::ptrdiff_t column() const {
    return at_end() ? no_column : static_cast<std::ptrdiff_t>(at_ - line_);
  }
  void give_up() { at_ = text_.size(); }
  void skip_line() { at_ = std::min(text_.find('\n', at_), text_.size()); }

  /// Comments and line breaks too.
  void skip_space() {
    while (!at_end() && (is_blank(peek()) || peek() == '#')) {
      if (peek() == '#') {
        skip_line();
      } else if (text_[at_++] == '\n') {
        line_ = at_;
      }
    }
  }

  void skip_quoted() {
    const char quote = text_[at_++];
    while (!at_end()) {
      const char c = text_[at_++];
      const bool escapes = quote == '"' ? c == '\\' : c == quote && peek() == quote;
      if (escapes && !at_end()) {
        ++at_;
      } else if (c == quote) {
        return;
      }
    }
  }

  void skip_scalar(Context context) {
    if (peek() == '"' || peek() == '\'') return skip_quoted();
    for (; !at_end(); ++at_) {
      const char c = text_[at_];
      if (context == Context::block ? c == '\n' : is_punctuation(c)) return;
      if (c == ':' ? is_blank(peek(1)) : is_blank(c) && peek(1) == '#') return;
    }
  }

  /// Moves past a key and its colon, if one stands here.
  Key take_key(Context context) {
    const std::size_t start = at_;
    if (is_punctuation(peek()) || is_indicator(peek()) || at_dash()) return {};
    skip_scalar(context);
    if (peek() == ':') return text_.substr(start, at_++ - start);
    at_ = start;
    return {};
  }

  /// Moves past the name of an anchor or an alias, if this sign stands here.
  std::string_view take_name(char sign) {
    if (peek() != sign) return {};
    const std::size_t start = ++at_;
    while (!is_blank(peek()) && !is_punctuation(peek())) ++at_;
    return text_.substr(start, at_ - start);
  }

  template <class Count>
  void with_anchor(const Count& count_value) {
    skip_space();
    const std::string_view anchor = take_name('&');
    skip_space();
    if (peek() == '!') give_up();
    const Bulk bulk = count_value();
    if (anchor.empty()) return;
    if (anchors_.size() < most_anchors || anchors_.contains(anchor)) anchors_[anchor] = bulk;
  }

  /// A value that is indented further than `parent`; a key's list may stand level with it.
  void block_value(Key key, std::ptrdiff_t parent) {
    with_anchor([&] {
      if (at_dash() && column() + (key ? 1 : 0) > parent) return block_list(key);
      if (column() <= parent) return scalar(key, at_);
      const std::size_t start = at_;
      const bool is_map = take_key(Context::block).has_value();
      at_ = start;
      if (is_map) return block_map(key);
      const Bulk bulk = inline_value(key, Context::block);
      do {  // lines that are indented further go on with a text
        skip_line();
        skip_space();
      } while (column() > parent);
      return bulk;
    });
  }

  Bulk block_list(Key key) {
    tally_.open(key.value_or(""), at_);
    for (const std::ptrdiff_t own = column(); column() == own && at_dash();) {
      ++at_;
      block_value({}, own);
    }
    return tally_.close();
  }

  Bulk block_map(Key key) {
    tally_.open(key.value_or(""), at_);
    for (const std::ptrdiff_t own = column(); column() == own;) {
      const Key member = take_key(Context::block);
      if (!member) break;
      block_value(member, own);
    }
    return tally_.close();
  }

  Bulk inline_value(Key key, Context context) {
    const std::size_t start = at_;
    if (peek() == '[' || peek() == '{') return bracketed(key);
    if (const std::string_view alias = take_name('*'); !alias.empty()) {
      const auto anchor = anchors_.find(alias);
      const Bulk bulk = anchor != anchors_.end() ? anchor->second : Bulk{};
      tally_.add_alias(key.value_or(""), bulk, start);
      return bulk;
    }
    skip_scalar(context);
    return scalar(key, start);
  }

  Bulk bracketed(Key key) {
    const std::size_t start = at_;
    const char closer = text_[at_++] == '[' ? ']' : '}';
    tally_.open(key.value_or(""), start);
    const std::size_t before = tally_.values();
    for (skip_space(); !at_end() && peek() != closer; skip_space()) {
      const Key member = closer == '}' ? take_key(Context::brackets) : Key{};
      with_anchor([&] { return inline_value(member, Context::brackets); });
      if (!key) check_lookahead(tally_.values() - before, start);
      skip_space();
      if (peek() == ',') {
        ++at_;
      } else if (peek() != closer) {
        give_up();
      }
    }
    if (!at_end()) ++at_;
    return tally_.close();
  }

  Bulk scalar(Key key, std::size_t start) {
    tally_.add_scalar(key.value_or(""), {}, start);
    return {};
  }

  std::string_view text_;
  std::size_t at_;
  std::size_t line_;  // where the present line starts
  Tally& tally_;
  std::unordered_map<std::string_view, Bulk> anchors_;
};

}  // namespace

void take_census(const SourceFile& source, Tally& tally) { Census(source, tally).run(); }

}  // namespace fx2dio
