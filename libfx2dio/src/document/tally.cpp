#include "document/tally.hpp"

#include <algorithm>

#include "scene/limits.hpp"

namespace fx2dio {
namespace {

/// So aliases can expand to about as much text as a file may hold.
constexpr std::size_t bytes_per_value = limits::file_bytes / limits::aliased_values;

}  // namespace

Bulk bulk_of_text(std::size_t bytes) { return {.weight = 1 + bytes / bytes_per_value}; }

Tally::Tally(Syntax syntax, std::span<const ListLimit> lists)
    : lists_(lists),
      most_values_(syntax == Syntax::json ? limits::json_values : limits::yaml_values) {}

void Tally::add_scalar(std::string_view key, const Bulk& bulk, std::uint32_t offset) {
  count(key, 0, offset);
  add_to_parent(bulk);
}

void Tally::add_alias(std::string_view key, const Bulk& bulk, std::uint32_t offset) {
  aliased_weight_ += bulk.weight;
  if (aliased_weight_ > limits::aliased_values) {
    throw Excess(offset, "the number of values that aliases expand to", limits::aliased_values);
  }
  check_items({bulk, limit_of(key), offset});
  count(key, bulk.height, offset);
  add_to_parent(bulk);
}

void Tally::open(std::string_view key, std::uint32_t offset) {
  count(key, 1, offset);
  open_.push_back({{.height = 1}, limit_of(key), offset});
}

Bulk Tally::close() {
  const Bulk bulk = open_.back().bulk;
  open_.pop_back();
  add_to_parent(bulk);
  return bulk;
}

const ListLimit* Tally::limit_of(std::string_view key) const {
  const auto found = std::ranges::find(lists_, key, &ListLimit::key);
  return found == lists_.end() ? nullptr : &*found;
}

void Tally::count(std::string_view key, std::size_t height, std::uint32_t offset) {
  if (++values_ > most_values_) {
    throw Excess(offset, "the number of values in the file", most_values_);
  }
  if (open_.size() + height > limits::nesting_depth) {
    throw Excess(offset, "the depth of nesting", limits::nesting_depth);
  }
  if (open_.empty()) return;
  Container& parent = open_.back();
  parent.bulk.weight += key.size() / bytes_per_value;
  ++parent.bulk.items;
  check_items(parent);
}

void Tally::add_to_parent(const Bulk& bulk) {
  if (open_.empty()) return;
  Bulk& parent = open_.back().bulk;
  parent.weight += bulk.weight;
  parent.height = std::max(parent.height, bulk.height + 1);
}

void Tally::check_items(const Container& container) {
  const ListLimit* const limit = container.limit;
  if (limit != nullptr && container.bulk.items > limit->most) {
    throw Excess(container.offset, limit->quantity, limit->most);
  }
}

}  // namespace fx2dio
