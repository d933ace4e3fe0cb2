#pragma once

#include "lint/findings.hpp"
#include "lint/schema/schema.hpp"

namespace fx2dio::linting {

/// Reports each way in which the document fails the schema, with a fix where there is one.
void check_schema(const Document& document, const Schema& schema, Findings& findings);

}  // namespace fx2dio::linting
