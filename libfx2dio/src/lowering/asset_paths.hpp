#pragma once

#include "fx2dio/scene.hpp"

namespace fx2dio {

/// What to do with the path of a picture that is not there, and so has nothing to resolve to.
enum class MissingAssets { rebase, leave_as_typed };

/// Rewrites relative picture paths to start at `folder`, with forward slashes.
void rebase_assets(Scene& scene, const std::filesystem::path& folder, MissingAssets missing);

}  // namespace fx2dio
