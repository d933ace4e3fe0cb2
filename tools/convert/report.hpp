#pragma once

#include <span>
#include <string>

#include "convert/job.hpp"

// The JSON of --report, which schemas/conversion-report.schema.json describes.
namespace fx2dio::tools {

std::string report_of_file(const Job& job, Format to);
/// All the diagnostics, and under `files` the rest of each level's report.
std::string report_of_folder(std::span<const Job> jobs, Format to);

}  // namespace fx2dio::tools
