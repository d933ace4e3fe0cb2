#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <string_view>
#include <vector>

#include "document/document.hpp"

namespace fx2dio {

/// Unwinds out of a parser at the first limit that the text passes.
struct Excess : std::exception {
  Excess(std::uint32_t where, std::string_view counted, std::size_t most)
      : offset(where), quantity(counted), limit(most) {}

  std::uint32_t offset;
  std::string_view quantity;  ///< completes "... is over the limit"
  std::size_t limit;
};

/// How large a value is once its aliases are written out.
struct Bulk {
  std::size_t weight = 1;  ///< its values, of which a long text counts as several
  std::size_t height = 0;
  std::size_t items = 0;
};

Bulk bulk_of_text(std::size_t bytes);

/// Holds a document's values, as they come, to the limits, and throws `Excess` past one.
class Tally {
 public:
  Tally(Syntax syntax, std::span<const ListLimit> lists);

  std::size_t most_values() const { return most_values_; }
  std::size_t values() const { return values_; }

  /// The key is empty for an item of a list.
  void add_scalar(std::string_view key, const Bulk& bulk, std::uint32_t offset);
  void add_alias(std::string_view key, const Bulk& bulk, std::uint32_t offset);
  void open(std::string_view key, std::uint32_t offset);
  Bulk close();

 private:
  struct Container {
    Bulk bulk;
    const ListLimit* limit;
    std::uint32_t offset;
  };

  const ListLimit* limit_of(std::string_view key) const;
  void count(std::string_view key, std::size_t height, std::uint32_t offset);
  void add_to_parent(const Bulk& bulk);
  static void check_items(const Container& container);

  std::span<const ListLimit> lists_;
  std::size_t most_values_;
  std::size_t values_ = 0;
  std::size_t aliased_weight_ = 0;
  std::vector<Container> open_;
};

}  // namespace fx2dio
