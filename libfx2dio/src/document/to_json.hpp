#pragma once

#include <string>

#include "document/document.hpp"

namespace fx2dio {

/// The value as JSON on one line, with its numbers at full precision.
std::string to_json(Node node);

}  // namespace fx2dio
