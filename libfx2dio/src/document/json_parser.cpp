#include <nlohmann/json.hpp>

#include "diagnostics/codes/input.hpp"
#include "document/builder.hpp"

namespace fx2dio {
namespace {

using Json = nlohmann::json;

/// Lets the handler see how far the parser has read, which its events do not say.
struct SharedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** at;

  reference operator*() const { return **at; }
  SharedCursor& operator++() {
    ++*at;
    return *this;
  }
  bool operator==(const SharedCursor& other) const { return *at == *other.at; }
};

class JsonHandler {
 public:
  explicit JsonHandler(DocumentBuilder& builder)
      : builder_(builder),
        text_(builder.source().text()),
        cursor_(text_.data()),
        token_end_(builder.source().content_start()) {}

  bool parse() {
    const char* end = text_.data() + text_.size();
    return Json::sax_parse(SharedCursor{&cursor_}, SharedCursor{&end}, this,
                           Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  }

  bool null() { return add({.offset = take_token()}); }
  bool boolean(bool value) {
    return add({.number = value ? 1.0 : 0.0, .offset = take_token(), .kind = Kind::boolean});
  }
  bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value), true); }
  bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value), true); }
  bool number_float(double value, const std::string&) { return add_number(value, false); }
  bool string(const std::string& value) {
    return add({.span = builder_.store(value), .offset = take_token(), .kind = Kind::string});
  }
  static bool binary(const Json::binary_t&) { return false; }
  bool key(const std::string& name) {
    builder_.key(name, take_token());
    return true;
  }
  bool start_object(std::size_t) { return open(Kind::map); }
  bool start_array(std::size_t) { return open(Kind::sequence); }
  bool end_object() { return end_array(); }
  bool end_array() {
    token_end_ = consumed();
    builder_.close();
    return true;
  }

  bool parse_error(std::size_t read, const std::string&, const Json::exception& error) {
    const std::string_view what = error.what();
    const std::size_t token = next_token();
    const std::size_t last = read - 1;
    if (what.find("UTF-8") != std::string_view::npos) {
      builder_.reporter().report<codes::not_utf8>(builder_.locate(last));
    } else if (last >= text_.size()) {
      complain(last, "the file is cut short: it ends in the middle of a value");
    } else if (const auto comma = text_.substr(0, token).find(',', token_end_);
               comma != std::string_view::npos && text_.find_first_of("}]", token) == token) {
      complain(comma, "JSON allows no comma before a closing bracket");
    } else {
      complain(std::min(token, last), reason_in(what));
    }
    return false;
  }

 private:
  /// The library's message without its own position or its copy of the input.
  static std::string_view reason_in(std::string_view what) {
    if (what.find("number overflow") != std::string_view::npos) return "the number is too large";
    if (what.find("invalid literal") != std::string_view::npos) {
      return "this is not a JSON value: expected a finite number, \"text\", true, false or null";
    }
    if (const auto dash = what.find(" - "); dash != std::string_view::npos) {
      what.remove_prefix(dash + 3);
    }
    return what.substr(0, what.find("; last read"));
  }

  void complain(std::size_t offset, std::string_view reason) {
    builder_.reporter().report<codes::syntax_error>(builder_.locate(offset), reason);
  }

  std::size_t consumed() const { return cursor_ - text_.data(); }

  /// Skips the blanks, separators and comments after the last token.
  std::size_t next_token() const {
    std::size_t at = token_end_;
    while (at < text_.size()) {
      const char next = text_[at];
      if (next == '/') {
        const std::string_view closer = text_.substr(at).starts_with("/*") ? "*/" : "\n";
        const std::size_t end = text_.find(closer, at + 2);
        if (end == std::string_view::npos) break;
        at = end + closer.size();
      } else if (static_cast<unsigned char>(next) <= ' ' || next == ',' || next == ':') {
        ++at;
      } else {
        break;
      }
    }
    return at;
  }

  std::uint32_t take_token() {
    const std::size_t start = next_token();
    token_end_ = consumed();
    return start;
  }

  bool add(const Record& record) {
    builder_.add({record});
    return true;
  }

  bool open(Kind container) {
    builder_.open(container, take_token());
    return true;
  }

  bool add_number(double value, bool integer) {
    const std::uint32_t offset = take_token();
    --token_end_;  // the parser has read one character past a number
    return add({.number = value, .offset = offset, .kind = Kind::number, .integer = integer});
  }

  DocumentBuilder& builder_;
  std::string_view text_;
  const char* cursor_;
  std::size_t token_end_;
};

}  // namespace

bool parse_json(DocumentBuilder& builder) { return JsonHandler(builder).parse(); }

}  // namespace fx2dio
