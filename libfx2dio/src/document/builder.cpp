#include "document/builder.hpp"

#include <utility>

#include "diagnostics/codes/input.hpp"
#include "scene/limits.hpp"

namespace fx2dio {

DocumentBuilder::DocumentBuilder(Syntax syntax, std::uint32_t file, Reporter& reporter)
    : reporter_(reporter) {
  document_.syntax_ = syntax;
  document_.file_ = file;
  document_.source_ = reporter.sources()[file];
  // Pages that are never touched cost nothing, whereas growing would copy.
  constexpr std::size_t bytes_per_value_when_dense = 8;
  document_.records_.reserve(source().text().size() / bytes_per_value_when_dense);
  document_.strings_.reserve(source().text().size());
}

Record::Span DocumentBuilder::store(std::string_view text) {
  const Record::Span span{static_cast<std::uint32_t>(document_.strings_.size()),
                          static_cast<std::uint32_t>(text.size())};
  document_.strings_.append(text);
  return span;
}

bool DocumentBuilder::add(Record record) {
  const std::size_t most =
      document_.syntax_ == Syntax::json ? limits::json_values : limits::yaml_values;
  if (document_.records_.size() + pending_.size() >= most) {
    reporter_.report<codes::limit_exceeded>(locate(record.offset),
                                            "the number of values in the file", most);
    return false;
  }
  record.key = std::exchange(key_, {});
  record.key_offset = std::exchange(key_offset_, Location::nowhere);
  pending_.push_back(record);
  return true;
}

bool DocumentBuilder::has_room_for(std::size_t height, std::uint32_t offset) {
  if (open_.size() + height <= limits::nesting_depth) return true;
  reporter_.report<codes::limit_exceeded>(locate(offset), "the depth of nesting",
                                          limits::nesting_depth);
  return false;
}

bool DocumentBuilder::open(Kind container, std::uint32_t offset) {
  if (!has_room_for(1, offset)) return false;
  open_.push_back(pending_.size());
  return add({.offset = offset, .kind = container});
}

const Record& DocumentBuilder::close() {
  const std::size_t first = open_.back() + 1;
  open_.pop_back();
  auto& records = document_.records_;
  pending_[first - 1].span = {static_cast<std::uint32_t>(records.size()),
                              static_cast<std::uint32_t>(pending_.size() - first)};
  records.insert(records.end(), pending_.data() + first, pending_.data() + pending_.size());
  pending_.resize(first);
  return pending_.back();
}

Document DocumentBuilder::finish() {
  document_.records_.push_back(pending_.empty() ? Record{} : pending_.front());
  return std::move(document_);
}

}  // namespace fx2dio
