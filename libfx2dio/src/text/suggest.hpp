#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fx2dio {

/// The one candidate that `word` is most likely a slip for; empty when none is close or two tie.
std::string_view closest_word(std::string_view word, std::span<const std::string_view> candidates);

/// Whether `word` is so near to `meant` that it can hardly be a word in its own right, as "mask" is
/// beside "mass".
bool is_certain_slip(std::string_view word, std::string_view meant);

/// `; did you mean "mass"?`, or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace fx2dio
