#pragma once

#include "document/document.hpp"
#include "document/tally.hpp"

namespace fx2dio {

/// Assembles a document from a parser's events. Adding a value throws `Excess` past a limit.
class DocumentBuilder {
 public:
  /// A whole value, which an alias can add again.
  struct Value {
    Record record;
    Bulk bulk;
  };

  DocumentBuilder(Syntax syntax, std::uint32_t file, std::span<const ListLimit> lists,
                  Reporter& reporter);

  const SourceFile& source() const { return document_.source(); }
  const Tally& tally() const { return tally_; }
  Reporter& reporter() const { return reporter_; }
  Location locate(std::size_t offset) const {
    return {static_cast<std::uint32_t>(offset), document_.file_};
  }

  /// Names the next value.
  void key(std::string_view name, std::uint32_t offset) { key(store(name), offset); }
  void key(Record::Span name, std::uint32_t offset) {
    key_ = name;
    key_offset_ = offset;
  }
  bool awaits_key() const {
    return depth_ > 0 && document_.levels_[depth_ - 1].back().kind == Kind::map &&
           key_offset_ == Location::nowhere;
  }

  Record::Span store(std::string_view text);
  void add(const Value& value);
  void open(Kind container, std::uint32_t offset);
  Value close();
  Document finish();

 private:
  void append(Record record);

  Document document_;
  Reporter& reporter_;
  Tally tally_;
  std::uint8_t depth_ = 0;  // of the next value; each open container is the last of its level
  Record::Span key_{};
  std::uint32_t key_offset_ = Location::nowhere;
};

/// Each reports what is wrong and returns false, or leaves the builder ready to finish.
bool parse_json(DocumentBuilder& builder);
bool parse_yaml(DocumentBuilder& builder);

}  // namespace fx2dio
