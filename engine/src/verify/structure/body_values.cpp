#include "verify/structure/body_values.hpp"

#include <algorithm>
#include <set>

#include "geometry/mass.hpp"
#include "geometry/proximity.hpp"
#include "layers/matrix.hpp"
#include "scene/contact_rules.hpp"
#include "scene/labels.hpp"

namespace fx2dio::comparison {
namespace {

using Weight = Trait::Weight;

constexpr double gravity_floor = 0.01;  // m/s² at scale 1
constexpr double damping_floor = 0.02;  // 1/s

Traits world_traits(const Context& context, int side) {
  const Scene& scene = context.scene(side);
  Traits traits(context);
  if (!context.gravity_made_up) {
    traits.vector("gravity", scene.gravity, "m/s²", gravity_floor * context.scale);
  }

  // Two engines differ in all that follows, which is no news.
  if (!context.same_engine) return traits;

  const Rules& rules = scene.rules;
  traits.weigh(Weight::never);
  traits.amount("the step rate", rules.steps_per_second, "Hz");
  traits.amount("the number of substeps", rules.substeps, "");
  traits.amount("the number of velocity iterations", rules.velocity_iterations, "");
  traits.amount("the number of position iterations", rules.position_iterations, "");
  traits.amount("the bounce threshold", rules.bounce_threshold, "m/s");
  traits.flag("sleeping", rules.allow_sleep);
  traits.flag("warm starting", rules.warm_starting);
  traits.flag("continuous collision", rules.continuous);
  traits.flag("sub-stepping", rules.continuous && rules.stop_at_first_impact);
  if (scene.walls) {
    traits.place("the walls' lower corner", context.offset(side));
    traits.place("the walls' upper corner", *scene.walls + context.offset(side));
  }
  return traits;
}

bool can_turn(const Context& context, int side, int whole) {
  return std::ranges::all_of(context.pairing.wholes[whole][side], [&](int body) {
    return inverse_inertia(context.body(side, body)) > 0;
  });
}

/// Each value may be anywhere from the whole's own to that `with_links`.
void add_mass(Traits& traits, const Context& context, int side, int whole,
              const MassProperties& with_links) {
  const MassProperties own = context.mass(side, whole);
  const MassProperties goal = context.mass(other(side), whole);
  const auto nearest = [&](double MassProperties::*value) {
    const double unit = context.mass_unit(side);
    const auto [least, most] = std::minmax(own.*value, with_links.*value);
    return std::clamp(goal.*value * context.mass_unit(other(side)), least * unit, most * unit);
  };
  const Body& body = context.body(side, context.main_bodies(whole)[side]);
  const bool yields = inverse_mass(body) > 0;
  const bool turns = can_turn(context, side, whole);
  traits.flag("the response to forces", yields);
  if (yields) traits.amount("the mass", nearest(&MassProperties::mass), "kg");
  // The centre of a body that never turns changes nothing, and its outline shows where it is.
  if (yields && (turns || body.angular_velocity != 0 || body.colliders.empty())) {
    traits.place("the centre of mass",
                 closest_on_segment(own.center, with_links.center, goal.center));
  }
  traits.flag("the response to torques", turns);
  if (turns) traits.amount("the inertia", nearest(&MassProperties::inertia), "kg m²");
}

/// Angles compare only while the frames do: a conversion may turn the geometry instead.
bool is_turned_whole(const Context& context, int whole) {
  const Body& a = context.body(0, context.main_bodies(whole)[0]);
  const Body& b = context.body(1, context.main_bodies(whole)[1]);
  const auto is_round = [](const Collider& each) {
    return std::holds_alternative<Circle>(each.shape);
  };
  return std::abs(wrapped_angle(b.pose.angle - a.pose.angle)) > context.tolerances.angle / 100 &&
         (context.same_engine || !std::ranges::all_of(a.colliders, is_round)) &&
         std::ranges::equal(a.colliders, b.colliders, {}, &Collider::shape, &Collider::shape);
}

/// Those that a position servo's D gain kicks at the start, which another engine may have to say as
/// a starting velocity.
std::set<int> jolted_wholes(const Context& context) {
  std::set<int> wholes;
  for (const int side : sides) {
    for (const Joint& joint : context.scene(side).joints) {
      if (!joint.servo || joint.servo->mode != ControlMode::position || joint.servo->d == 0)
        continue;
      for (const int body : {joint.body_a, joint.body_b})
        wholes.insert(context.pairing.whole_of[side][body]);
    }
  }
  return wholes;
}

Traits body_traits(const Context& context, int side, int whole, const MassProperties& with_links,
                   bool jolted) {
  const Body& body = context.body(side, context.main_bodies(whole)[side]);
  const Vec2 center = context.mass(0, whole).center - context.offset(side);

  Traits traits(context);
  add_mass(traits, context, side, whole, with_links);
  if (!context.gravity_made_up) traits.amount("the gravity scale", gravity_share(body), "");
  if (jolted) traits.weigh(Weight::within_an_engine);
  traits.motion(body, center);

  // Another engine may get the same effect from joints, so there only motion can tell.
  traits.weigh(Weight::within_an_engine);
  const bool damped =
      body.type == BodyType::dynamic && !context.scene(side).rules.quirks.damping_ignored;
  traits.amount("the linear damping", damped ? body.linear_damping : 0, "1/s", damping_floor);
  traits.amount("the angular damping", damped ? body.angular_damping : 0, "1/s", damping_floor);

  traits.weigh(Weight::never);
  traits.flag(asleep_trait, !body.awake);
  if (is_turned_whole(context, whole)) traits.angle(angle_trait, body.pose.angle);
  if (context.same_engine) {
    traits.flag("the bullet flag",
                body.bullet && !context.scene(side).rules.quirks.bullets_ignored);
    traits.flag("sleeping", body.allow_sleep);
    traits.flag("the dynamic type", body.type == BodyType::dynamic);
    traits.place("the origin", context.pose(side, context.main_bodies(whole)[side]).position);
  }
  return traits;
}

void report_unpaired(const Context& context, int side, Differences& differences) {
  for (const int body : context.pairing.unpaired[side]) {
    Site site{.place = world_center(context.body(side, body)) + context.offset(side)};
    site.bodies[side] = body;
    differences.add<codes::body_unpaired>(site, {}, body_label(context.scene(side), body),
                                          word_for(side), word_for(other(side)));
  }
}

}  // namespace

void compare_worlds(const Context& context, Differences& differences) {
  const Rules& rules = context.scene(0).rules;
  // Fx2D's walls and its float32 velocities both depend on where a level stands.
  const bool placed_alike = rules.method == Method::impulse || context.pairing.shift == Vec2{};
  if (rules != context.scene(1).rules || !placed_alike || context.gravity_made_up) {
    differences.deny_identity();
  }
  differences.compare(codes::world_differs, {}, "of the world",
                      {world_traits(context, 0), world_traits(context, 1)});
}

void compare_bare_layers(const Context& context, Differences& differences) {
  Both<std::set<std::pair<std::string, std::string>>> meeting;
  for (const int side : sides) {
    const Scene& scene = context.scene(side);
    if (!scene.layers || !scene.bodies.empty()) return;
    const LayerFilters filters = filters_of(*scene.layers);
    for (const auto& [name, filter] : filters) {
      for (const auto& [partner, theirs] : filters) {
        if (name <= partner && filters_collide(filter, theirs))
          meeting[side].emplace(name, partner);
      }
    }
  }
  for (const int side : sides) {
    for (const auto& pair : meeting[side]) {
      if (meeting[other(side)].contains(pair)) continue;
      Difference& difference = differences.add<codes::collision_differs>(
          {}, {}, fmt::format("layer \"{}\"", pair.first), fmt::format("layer \"{}\"", pair.second),
          word_for(side), "the matrix", word_for(other(side)));
      difference.finding.diagnostic.object = pair.first;
      difference.finding.aspect = pair.second;
    }
  }
}

void compare_bodies(const Context& context, Differences& differences) {
  for (const int side : sides) report_unpaired(context, side, differences);
  const Both<std::vector<MassProperties>> links{context.masses_with_links(0),
                                                context.masses_with_links(1)};
  const std::set<int> jolted = jolted_wholes(context);
  for (int whole = 1; whole < std::ssize(context.pairing.wholes); ++whole) {
    const Site site{.bodies = context.main_bodies(whole), .place = context.mass(0, whole).center};
    const std::string label = label_of(context, site.bodies);
    const Both<bool> moves{can_move(context.body(0, site.bodies[0])),
                           can_move(context.body(1, site.bodies[1]))};
    if (moves[0] != moves[1]) {
      differences.add<codes::body_differs>(site, {}, label, moves[0] ? "free to move" : "fixed",
                                           moves[1] ? "free to move" : "fixed");
      continue;
    }
    for (const int side : sides) {
      if (context.pairing.wholes[whole][side].size() > 1) differences.deny_identity();
    }
    differences.compare(codes::body_differs, site, "of " + label,
                        {body_traits(context, 0, whole, links[0][whole], jolted.contains(whole)),
                         body_traits(context, 1, whole, links[1][whole], jolted.contains(whole))});
  }
  for (const int side : sides) {
    const auto is_link = [](int linkage) { return linkage != no_index; };
    if (std::ranges::any_of(context.pairing.linkage_of[side], is_link)) differences.deny_identity();
  }
}

}  // namespace fx2dio::comparison
