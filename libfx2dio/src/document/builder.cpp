#include "document/builder.hpp"

#include <algorithm>
#include <utility>

namespace fx2dio {

DocumentBuilder::DocumentBuilder(Syntax syntax, std::uint32_t file,
                                 std::span<const ListLimit> lists, Reporter& reporter)
    : reporter_(reporter), tally_(syntax, lists) {
  document_.syntax_ = syntax;
  document_.file_ = file;
  document_.source_ = reporter.sources()[file];
  document_.levels_.emplace_back();
  document_.strings_.reserve(source().text().size());
}

Record::Span DocumentBuilder::store(std::string_view text) {
  const Record::Span span{static_cast<std::uint32_t>(document_.strings_.size()),
                          static_cast<std::uint32_t>(text.size())};
  document_.strings_.append(text);
  return span;
}

void DocumentBuilder::add(const Value& value) {
  if (value.record.alias) {
    tally_.add_alias(document_.text_of(key_), value.bulk, value.record.offset);
  } else {
    tally_.add_scalar(document_.text_of(key_), value.bulk, value.record.offset);
  }
  append(value.record);
}

void DocumentBuilder::open(Kind container, std::uint32_t offset) {
  tally_.open(document_.text_of(key_), offset);
  const std::uint8_t below = depth_ + 1;
  if (below == document_.levels_.size()) document_.levels_.emplace_back();
  append({.span = {static_cast<std::uint32_t>(document_.levels_[below].size()), 0},
          .offset = offset,
          .kind = container,
          .level_of_children = below});
  depth_ = below;
}

DocumentBuilder::Value DocumentBuilder::close() {
  const Bulk bulk = tally_.close();
  Record& container = document_.levels_[--depth_].back();
  container.span.size = bulk.items;
  return {container, bulk};
}

Document DocumentBuilder::finish() {
  if (document_.levels_.front().empty()) append({});
  return std::move(document_);
}

void DocumentBuilder::append(Record record) {
  // Pages that are never touched cost nothing, whereas each growth holds the records twice.
  constexpr std::size_t growth = 8;
  std::vector<Record>& level = document_.levels_[depth_];
  if (level.size() == level.capacity()) {
    level.reserve(std::min(growth * (level.size() + 1), tally_.most_values()));
  }
  record.key = std::exchange(key_, {});
  record.key_offset = std::exchange(key_offset_, Location::nowhere);
  level.push_back(record);
}

}  // namespace fx2dio
