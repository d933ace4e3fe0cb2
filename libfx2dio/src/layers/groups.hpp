#pragma once

#include "fx2dio/scene.hpp"

namespace fx2dio {

/// Gives the colliders categories and masks that keep every pair without groups. This reaches far
/// more negative groups than layers do. Changes nothing and returns false when 16 bits are too few.
bool replace_groups_by_bits(Scene& scene);

}  // namespace fx2dio
