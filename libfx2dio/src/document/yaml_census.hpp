#pragma once

#include "document/tally.hpp"
#include "fx2dio/source.hpp"

namespace fx2dio {

/// Counts a YAML file's values by its indentation and brackets alone, many times as fast as
/// yaml-cpp reads them, so that a file past a limit is refused without the wait. It reads no value
/// and stops at any rare or faulty syntax, so its count is rough, and the parser counts again.
void take_census(const SourceFile& source, Tally& tally);

}  // namespace fx2dio
