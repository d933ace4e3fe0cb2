#pragma once

#include "diagnostics/declare.hpp"

#include "diagnostics/codes/layers.def"
