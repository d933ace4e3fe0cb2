#include "text/number.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace fx2dio {

void append_number(std::string& out, double value) {
  const float stored = static_cast<float>(value) + 0.0F;  // adding zero turns -0 into 0
  const float size = std::abs(stored);
  const bool fixed = size == 0 || (size >= 1e-6F && size < 1e9F);
  std::array<char, 32> buffer{};
  const auto result =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), stored,
                    fixed ? std::chars_format::fixed : std::chars_format::scientific);
  const std::size_t start = out.size();
  out.append(buffer.data(), result.ptr);
  // YAML 1.1 takes "1e-07" for a string.
  if (!fixed && std::isfinite(stored) && out.find('.', start) == std::string::npos) {
    out.insert(out.find('e', start), ".0");
  }
}

std::string number_text(double value) {
  std::string text;
  append_number(text, value);
  return text;
}

double as_written(double value) {
  const std::string text = number_text(value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace fx2dio
