#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/reporter.hpp"

namespace fx2dio {

enum class Syntax { json, yaml };
enum class Kind : std::uint8_t { null, boolean, number, string, sequence, map };

class Document;

/// One value as it is stored. The children of a container lie side by side.
struct Record {
  struct Span {
    std::uint32_t first;
    std::uint32_t size;
  };
  union {
    double number = 0;  ///< JSON numbers and booleans
    Span span;          ///< children, or the text of a string or of any YAML scalar
  };
  Span key{};
  std::uint32_t offset = 0;
  std::uint32_t key_offset = Location::nowhere;
  Kind kind = Kind::null;  ///< `string` for every YAML scalar
  bool plain = false;      ///< an unquoted YAML scalar, whose kind follows from its text
  bool integer = false;    ///< a JSON number without a fraction or an exponent
  bool alias = false;
  std::uint8_t level_of_children = 0;
};

/// A handle to a value, or to its absence. Every call is safe on an absent node.
class Node {
 public:
  Node() = default;
  Node(const Document* document, const Record* record) : document_(document), record_(record) {}

  explicit operator bool() const { return record_ != nullptr; }
  /// `null` for an absent node.
  Kind kind() const;
  /// Absent, JSON's null, or a YAML key with nothing after it.
  bool is_null() const { return record_ == nullptr || record_->kind == Kind::null; }
  bool is_map() const { return record_ != nullptr && record_->kind == Kind::map; }
  bool is_sequence() const { return record_ != nullptr && record_->kind == Kind::sequence; }
  bool is_alias() const { return record_ != nullptr && record_->alias; }
  bool is_json_integer() const { return record_ != nullptr && record_->integer; }

  /// Of its document, so the node must be present.
  Syntax syntax() const;
  Location location() const;
  /// Of the key that names it, or of the value itself where there is none.
  Location key_location() const;
  std::string_view key() const;

  /// In YAML these take any scalar that spells one, quoted or not, as the engines do.
  std::optional<double> number() const;
  std::optional<bool> boolean() const;
  std::optional<std::string_view> text() const;

  /// The number of children; a map counts its repeated keys.
  std::size_t size() const { return is_map() || is_sequence() ? record_->span.size : 0; }
  Node at(std::size_t index) const;
  /// Of repeated keys this finds the one that the engines do: YAML's first and JSON's last.
  Node operator[](std::string_view name) const;

  class Iterator {
   public:
    Iterator(const Document* document, const Record* record)
        : document_(document), record_(record) {}
    Node operator*() const { return {document_, record_}; }
    Iterator& operator++() {
      ++record_;
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    const Document* document_;
    const Record* record_;
  };
  Iterator begin() const { return {document_, children()}; }
  Iterator end() const { return {document_, children() + size()}; }

 private:
  const Record* children() const;

  const Document* document_ = nullptr;
  const Record* record_ = nullptr;
};

/// A parsed JSON or YAML file whose every value knows its place. Its nodes die when it moves.
class Document {
 public:
  Node root() const { return {this, &levels_.front().front()}; }
  Syntax syntax() const { return syntax_; }
  const SourceFile& source() const { return *source_; }

 private:
  friend class Node;
  friend class DocumentBuilder;

  std::string_view text_of(Record::Span span) const {
    return {strings_.data() + span.first, span.size};
  }

  std::shared_ptr<const SourceFile> source_;
  std::uint32_t file_ = 0;
  Syntax syntax_ = Syntax::json;
  std::vector<std::vector<Record>> levels_;  // the values at each depth, in the file's order
  std::string strings_;
};

/// The most items that a list or a map may have under this key.
struct ListLimit {
  std::string_view key;
  std::size_t most;
  std::string_view quantity;  ///< completes "... is over the limit"
};

/// Adds the file to the reporter's sources and parses it, telling JSON from YAML by its content.
std::optional<Document> parse_document(std::shared_ptr<const SourceFile> source, Reporter& reporter,
                                       std::span<const ListLimit> lists = {});

}  // namespace fx2dio
