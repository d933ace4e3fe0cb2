#pragma once

#include <array>

#include "fx2dio/object.hpp"

namespace fx2dio {

/// Colours that are easy to tell apart, one for each layer that a matrix can have.
inline constexpr std::array<Color, 16> palette{{
    {59, 125, 216},
    {240, 140, 40},
    {60, 170, 90},
    {220, 70, 70},
    {150, 100, 210},
    {30, 180, 190},
    {230, 110, 180},
    {200, 180, 40},
    {150, 100, 60},
    {30, 70, 130},
    {160, 210, 90},
    {140, 30, 70},
    {140, 190, 250},
    {20, 100, 80},
    {250, 180, 150},
    {110, 110, 120},
}};

}  // namespace fx2dio
