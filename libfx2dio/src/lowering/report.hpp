#pragma once

#include "fx2dio/conversion.hpp"

namespace fx2dio {

/// Fills in what became of each body, fixture and joint, from the lineage of `lowered`.
void map_objects(Report& report, const Scene& source, const Scene& lowered);

}  // namespace fx2dio
