#pragma once

#include "diagnostics/declare.hpp"

#include "diagnostics/codes/verify.def"
