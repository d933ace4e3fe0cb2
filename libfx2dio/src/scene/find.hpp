#pragma once

#include <string_view>
#include <vector>

#include "fx2dio/scene.hpp"

namespace fx2dio {

/// The bodies that a user's word means: all of that name, or else the one at the index "3" or "#3".
std::vector<int> find_bodies(const Scene& scene, std::string_view word);

/// `no body is named "crat"; did you mean "crate"?`
std::string no_such_body(const Scene& scene, std::string_view word);

}  // namespace fx2dio
