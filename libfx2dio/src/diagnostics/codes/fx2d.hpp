#pragma once

#include "diagnostics/declare.hpp"

#include "diagnostics/codes/fx2d.def"
