#pragma once

#include "fx2dio/diagnostic.hpp"

/// Declares one row of the table. Rows live in codes/*.def, one file for each area, so that a new
/// row rebuilds only that area; table.cpp joins them.
#define FX2DIO_CODE(identifier, name, severity, message, cure, explanation)               \
  namespace fx2dio::codes {                                                               \
  inline constexpr Code identifier{name, Severity::severity, message, cure, explanation}; \
  }
