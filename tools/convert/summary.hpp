#pragma once

#include <span>
#include <string>

#include "convert/job.hpp"

// The lines that end a run.
namespace fx2dio::tools {

/// One line on what became of the file, followed by the verdict if there is one.
std::string summary_of_file(const Job& job, const Settings& settings, bool color);
/// The verdicts if there are any, and one line on all the files.
std::string summary_of_folder(std::span<const Job> jobs, std::size_t skipped,
                              const Settings& settings, bool color);

}  // namespace fx2dio::tools
