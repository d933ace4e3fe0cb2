#include "support/difference.hpp"

#include <algorithm>

#include "annotations/compare.hpp"

namespace fx2dio::testing {
namespace {

class Comparison {
 public:
  explicit Comparison(double tolerance) : tolerance_(tolerance) {}

  template <class Type>
  std::string of(const Type& a, const Type& b) const {
    const auto equal = [&](double x, double y) {
      return static_cast<float>(x) == static_cast<float>(y) ||
             std::abs(x - y) <= tolerance_ * std::max(1.0, std::min(std::abs(x), std::abs(y)));
    };
    std::string found;
    annotations::each_field(
        [&](std::string_view key, annotations::Group, auto& x, auto& y) {
          if (found.empty() && !annotations::same(x, y, equal)) found = key;
        },
        a, b);
    if constexpr (std::same_as<Type, Body>) {
      if (found.empty()) found = of("collider", a.colliders, b.colliders);
    }
    return found;
  }

  template <class Type>
  std::string of(std::string_view noun, const std::vector<Type>& a,
                 const std::vector<Type>& b) const {
    if (a.size() != b.size()) return fmt::format("{} count: {} and {}", noun, a.size(), b.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      const std::string found = of(a[i], b[i]);
      if (!found.empty()) return fmt::format("{} {}: {}", noun, i, found);
    }
    return {};
  }

 private:
  double tolerance_;
};

}  // namespace

std::string first_difference(const Scene& a, const Scene& b, double tolerance) {
  const Comparison difference(tolerance);
  std::string found = difference.of(a, b);
  if (found.empty()) found = difference.of("body", a.bodies, b.bodies);
  if (found.empty()) found = difference.of("joint", a.joints, b.joints);
  if (found.empty()) found = difference.of("image", a.images, b.images);
  return found;
}

}  // namespace fx2dio::testing
