#pragma once

#include <span>
#include <vector>

#include "convert/job.hpp"

// Which files are converted, and where each goes.
namespace fx2dio::tools {

/// A job for each file that may be a level, with its output at the same place below `folder`.
std::vector<Job> plan_folder(std::span<const std::filesystem::path> paths,
                             const std::filesystem::path& folder, Format to);

struct OtherFiles {
  std::optional<std::filesystem::path> read;     ///< the layer matrix
  std::optional<std::filesystem::path> written;  ///< the report
};

/// The outputs of translated jobs that would replace an input, or each other.
Diagnostics find_clashes(std::span<const Job> jobs, const OtherFiles& others);

}  // namespace fx2dio::tools
