#pragma once

#include "document/document.hpp"

namespace fx2dio {

/// Assembles a document from a parser's events.
class DocumentBuilder {
 public:
  DocumentBuilder(Syntax syntax, std::uint32_t file, Reporter& reporter);

  const SourceFile& source() const { return document_.source(); }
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
    return !open_.empty() && pending_[open_.back()].kind == Kind::map &&
           key_offset_ == Location::nowhere;
  }

  Record::Span store(std::string_view text);
  /// These two report and return false when there are too many values, or they nest too deeply.
  bool add(Record record);
  bool open(Kind container, std::uint32_t offset);
  /// Reports and returns false when a value of this height would nest too deeply here.
  bool has_room_for(std::size_t height, std::uint32_t offset);
  const Record& close();
  Document finish();

 private:
  Document document_;
  Reporter& reporter_;
  std::vector<Record> pending_;    // open containers, each followed by its children so far
  std::vector<std::size_t> open_;  // where each open container is in `pending_`
  Record::Span key_{};
  std::uint32_t key_offset_ = Location::nowhere;
};

/// Each reports what is wrong and returns false, or leaves the builder ready to finish.
bool parse_json(DocumentBuilder& builder);
bool parse_yaml(DocumentBuilder& builder);

}  // namespace fx2dio
