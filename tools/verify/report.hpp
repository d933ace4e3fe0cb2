#pragma once

#include <optional>
#include <string>

#include "fx2dio/verify.hpp"

namespace fx2dio::tools {

/// As schemas/verdict.schema.json describes it. With a baseline, `accepted` is the number of
/// findings that it took out of the verification.
std::string json_report(const Verification& verification, const Tolerances& tolerances,
                        std::optional<std::size_t> accepted);

}  // namespace fx2dio::tools
