#pragma once

#include <vector>

#include "document/document.hpp"

namespace fx2dio {

/// Bytes of a file, from `begin` up to but not including `end`.
struct Stretch {
  std::size_t begin;
  std::size_t end;
};

/// Where the quoted and block scalars that hold `words` stand, keys too, in the file's order.
/// Within those, a "#" starts no comment.
std::vector<Stretch> quotations_of(const Document& document, std::string_view words);

}  // namespace fx2dio
