#pragma once

#include <fmt/core.h>

#include <span>

#include "diagnostics/codes/verify.hpp"
#include "fx2dio/world.hpp"
#include "verify/context.hpp"

namespace fx2dio::comparison {

/// What a difference is about. Either side may be absent, and both are for the world.
struct Site {
  Both<int> bodies = neither;
  Both<int> colliders = neither;  ///< within the bodies, when only those are concerned
  Both<int> joints = neither;     ///< when the lines to show are a joint's
  Both<int> partners = neither;   ///< the other body of a joint or of a pair
  Vec2 place;
};

/// How large a difference is.
struct Measure {
  double error = 0;
  std::string_view unit;
  double share = unlimited;  ///< of its tolerance
};

/// A difference of structure.
struct Difference {
  Finding finding;
  Site site;
  double share = 0;
  /// Whether it makes the scenes different. Otherwise only motion can tell, which it may explain.
  bool decisive = true;
};

Finding finding_at(const Context& context, const Site& site, const Code& code, std::string message);

/// A value of one object, to be held against the same value of its counterpart.
struct Trait {
  enum class Form { number, vector, flag };
  /// When going beyond the tolerance makes the scenes different.
  enum class Weight { always, within_an_engine, never };

  std::string_view name;
  Vec2 value;
  Form form = Form::number;
  std::string_view unit;
  double floor = 0;  ///< the tolerance is this plus `share` of the larger value
  double share = 0;
  Weight weight = Weight::always;
};

Measure measure(const Trait& a, const Trait& b);
/// "0.25 kg", "(0, -10) m/s²", "on" or "unlimited".
std::string text_of(const Trait& trait);

/// Builds a list of traits with the tolerances that suit their kinds.
class Traits {
 public:
  explicit Traits(const Context& context) : context_(context) {}

  void place(std::string_view name, Vec2 value);
  void length(std::string_view name, double value);
  void angle(std::string_view name, double value);
  void amount(std::string_view name, double value, std::string_view unit, double floor = 0);
  void vector(std::string_view name, Vec2 value, std::string_view unit, double floor);
  void material(std::string_view name, double value);
  void flag(std::string_view name, bool value);
  /// The starting spin, and the velocity at a point in the body's own world.
  void motion(const Body& body, Vec2 point);
  /// For the traits that are added from now on.
  void weigh(Trait::Weight weight) { weight_ = weight; }

  const std::vector<Trait>& list() const { return list_; }

 private:
  const Context& context_;
  Trait::Weight weight_ = Trait::Weight::always;
  std::vector<Trait> list_;
};

/// What the first stage has found.
class Differences {
 public:
  explicit Differences(const Context& context) : context_(context) {}

  /// The arguments are checked against the code's message at compile time.
  template <const Code& Row, class... Arguments>
  Difference& add(const Site& site, const Measure& size, const Arguments&... arguments) {
    return add(Row, site, size, fmt::format(Row.message, arguments...));
  }

  /// Adds a difference for each trait that is not the same as the one of its name on the other
  /// side. `owner` follows the trait's name in messages, and `code` takes that and the two values.
  void compare(const Code& code, const Site& site, std::string_view owner,
               const Both<Traits>& traits);

  /// Says that the scenes are not the same value for value, though nothing need be wrong.
  void deny_identity() { identical_ = false; }
  bool identical() const { return identical_; }
  const std::vector<Difference>& list() const { return list_; }

 private:
  Difference& add(const Code& code, const Site& site, const Measure& size, std::string message);

  const Context& context_;
  std::vector<Difference> list_;
  bool identical_ = true;
};

/// The label of the site's body, from A where it has one there.
std::string label_of(const Context& context, const Both<int>& bodies);

}  // namespace fx2dio::comparison
