#include "annotations/fingerprint.hpp"

#include <algorithm>
#include <utility>

#include "annotations/fields.hpp"
#include "annotations/joint_values.hpp"
#include "geometry/shapes.hpp"
#include "text/number.hpp"

// A hash of rounded numbers would change whenever one lay near a rounding boundary. So numbers go
// into a weighted sum of their logarithms, which rounding moves by less than one step, and only
// the rest is hashed. Everything here is part of the file format.
namespace fx2dio::annotations {
namespace {

constexpr std::string_view letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
constexpr int bits_per_letter = 6;
constexpr std::size_t code_letters = 4;
constexpr std::size_t token_size = 1 + code_letters;
constexpr std::uint32_t code_mask = (1U << (bits_per_letter * code_letters)) - 1;
/// A relative change of 8 float32 steps.
constexpr double step = 0x1p-20;
/// Numbers below this count by their absolute change.
constexpr double tiny = 1e-5;
/// Shapes are recentred, turned and read as rectangles, so they get this much more room.
constexpr double shape_slack = 8;

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// The integral of a lopsided cubic round a convex outline of radius 1. It does not depend on
/// which vertex comes first, nor on vertices in the middle of a side, and Simpson's rule is exact.
double outline_integral(const Core& core, double reach) {
  const auto cubic = [](Vec2 p) {
    return 0.31 + p.x * (0.23 + p.y * (0.17 + 0.13 * p.y)) + p.y * (0.19 + 0.29 * p.y);
  };
  double total = 0;
  for (std::size_t i = 0; i < core.segment_count(); ++i) {
    const Vec2 a = core.segment(i)[0] / reach;
    const Vec2 b = core.segment(i)[1] / reach;
    total += distance(a, b) * (cubic(a) + 4 * cubic(midpoint(a, b)) + cubic(b)) / 6;
  }
  return total;
}

class Print {
 public:
  bool empty() const { return hash_ == 0; }

  std::uint32_t code() const {
    return (static_cast<std::uint64_t>(std::llround(sum_ / step)) + hash_) & code_mask;
  }

  template <class Type>
  void add(const Type& value) {
    if constexpr (std::same_as<Type, double>) {
      add_number(value);
    } else if constexpr (std::same_as<Type, std::string>) {
      for (const char letter : value) mix(static_cast<unsigned char>(letter));
      mix(value.size());
    } else if constexpr (is_instance<Type, std::optional>) {
      mix(value.has_value());
      if (value) add(*value);
    } else if constexpr (is_instance<Type, std::vector>) {
      mix(value.size());
      for (const auto& item : value) add(item);
    } else if constexpr (is_instance<Type, std::variant>) {
      add_choice(value);
    } else if constexpr (Listed<Type>) {
      std::apply([&](const auto&... part) { (add(part), ...); }, parts_of(value));
    } else if constexpr (!Keyed<Type>) {
      mix(static_cast<std::uint64_t>(value));
    }
  }

 private:
  void mix(std::uint64_t bits) { hash_ = scrambled(hash_ + bits + 0x9E3779B97F4A7C15); }

  /// Its weight lies between a half and one.
  void add_term(double term) {
    mix(0);
    sum_ += term * (0.5 + 0x1p-54 * static_cast<double>(hash_ >> 11));
  }

  void add_number(double number) {
    const double stored = as_float32(number);
    if (!std::isfinite(stored)) return mix(1);
    add_term(stored == 0 ? 0 : std::copysign(std::log(1 + std::abs(stored) / tiny), stored));
  }

  template <class Variant>
  void add_choice(const Variant& value) {
    mix(value.index());
    if constexpr (std::same_as<Variant, Shape>) {
      if (!is_line(value)) return add_solid(Core(value));
    }
    std::visit([&](const auto& held) { add(held); }, value);
  }

  void add_solid(const Core& core) {
    double farthest = 0;
    for (const Vec2 point : core.points()) farthest = std::max(farthest, dot(point, point));
    const double reach = std::sqrt(farthest) + core.radius() + tiny;
    add_term(std::log(reach) / shape_slack);
    add_term(core.radius() / reach / shape_slack);
    add_term(outline_integral(core, reach) / shape_slack);
    // The integral misses a turn of a regular polygon, and where a circle is.
    for (const Vec2 direction : {Vec2{0.93, 0.37}, Vec2{-0.61, 0.79}}) {
      double extent = -unlimited;
      for (const Vec2 point : core.points()) extent = std::max(extent, dot(point, direction));
      add_term(extent / reach / shape_slack);
    }
  }

  std::uint64_t hash_ = 0;
  double sum_ = 0;
};

class Prints {
 public:
  explicit Prints(const auto& view) { add(view); }

  explicit Prints(const Body& body) {
    add(body);
    at(Group::paint).add(body.visuals.size());
    at(Group::outline).add(body.visuals.size());
    for (const Visual& visual : body.visuals) add(visual);
  }

  explicit Prints(const Joint& whole) {
    Joint joint = whole;
    Limit* const limit = limit_of(joint.kind);
    Motor* const motor = motor_of(joint.kind);
    at(Group::limit).add(limit != nullptr ? std::exchange(*limit, {}) : Limit{});
    at(Group::drive).add(motor != nullptr ? std::exchange(*motor, {}) : Motor{});
    add(joint);
  }

  const Print& operator[](std::size_t group) const { return prints_[group]; }

 private:
  Print& at(Group group) { return prints_[static_cast<std::size_t>(group)]; }

  void add(const auto& view) {
    each_field(
        [&](std::string_view, Group group, const auto& field) {
          if (group != Group::none) at(group).add(field);
        },
        view);
  }

  std::array<Print, group_names.size()> prints_;
};

template <class View>
std::uint32_t default_code(std::size_t group) {
  static const auto codes = [] {
    const Prints prints(blank<View>);
    std::array<std::uint32_t, group_names.size()> all{};
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = prints[i].code();
    return all;
  }();
  return codes[group];
}

std::optional<std::uint32_t> code_in(std::string_view sum, std::size_t group) {
  for (; sum.size() >= token_size; sum.remove_prefix(token_size)) {
    if (sum.front() != letters[group]) continue;
    std::uint32_t code = 0;
    for (const char letter : sum.substr(1, code_letters)) {
      code = code << bits_per_letter | letters.find(letter);
    }
    return code;
  }
  return {};
}

template <class View>
Groups changed_groups(std::string_view sum, const View& view) {
  const Prints prints(view);
  Groups edits;
  for (std::size_t group = 0; group < group_names.size(); ++group) {
    if (prints[group].empty()) continue;
    const std::uint32_t then = code_in(sum, group).value_or(default_code<View>(group));
    const bool within_a_step = ((prints[group].code() - then + 1) & code_mask) <= 2;
    if (!within_a_step) edits |= {static_cast<Group>(group)};
  }
  return edits;
}

}  // namespace

template <class View>
std::string fingerprint(const View& view) {
  const Prints prints(view);
  std::string sum;
  for (std::size_t group = 0; group < group_names.size(); ++group) {
    if (prints[group].empty()) continue;
    const std::uint32_t code = prints[group].code();
    if (code == default_code<View>(group)) continue;
    sum += letters[group];
    for (std::size_t place = code_letters; place-- > 0;) {
      sum += letters[(code >> (bits_per_letter * place)) % letters.size()];
    }
  }
  return sum;
}

template <class View>
Groups edits_since(std::string_view sum, const View& view) {
  const Groups edits = changed_groups(sum, view);
  if (!edits.has(Group::properties)) return edits;
  // Conversions write custom properties in the order of their names, and b2dJson in its own.
  View sorted = view;
  std::ranges::stable_sort(sorted.properties, {}, &Property::name);
  return edits.within(changed_groups(sum, sorted));
}

bool is_fingerprint(std::string_view sum) {
  return sum.size() % token_size == 0 && sum.find_first_not_of(letters) == std::string_view::npos;
}

template std::string fingerprint(const Scene&);
template std::string fingerprint(const Body&);
template std::string fingerprint(const Collider&);
template std::string fingerprint(const Joint&);
template std::string fingerprint(const Image&);
template Groups edits_since(std::string_view, const Scene&);
template Groups edits_since(std::string_view, const Body&);
template Groups edits_since(std::string_view, const Collider&);
template Groups edits_since(std::string_view, const Joint&);
template Groups edits_since(std::string_view, const Image&);

}  // namespace fx2dio::annotations
