#pragma once

#include "diagnostics/declare.hpp"

#include "diagnostics/codes/to_box2d.def"
