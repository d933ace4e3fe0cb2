#pragma once

#include "diagnostics/declare.hpp"

#include "diagnostics/codes/to_fx2d.def"
