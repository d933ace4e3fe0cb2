#include "text/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fx2dio {

std::string counted(std::size_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  const bool takes_ies = noun.ends_with('y') && !noun.ends_with("ey") && !noun.ends_with("ay");
  if (takes_ies) noun.remove_suffix(1);
  return fmt::format("{} {}{}", count, noun, takes_ies ? "ies" : "s");
}

std::string listing(std::span<const std::string> items, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  if (items.size() > most) text += fmt::format(" and {} more", items.size() - most);
  return text;
}

}  // namespace fx2dio
