#include <algorithm>
#include <array>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/mass.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/mass_shares.hpp"
#include "lowering/fx2d/rig.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"
#include "scene/solids.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr std::array<std::string_view, 4> sharings{"by area", "evened out", "with ballast",
                                                   "gathered"};
/// A ballast costs an entity, and a hit on any other piece of a gathered body makes it hop.
constexpr std::array<double, 4> sharing_prices{0, 0, 0.01, 0.05};
constexpr Topic sharing_topic{"mass", Topic::About::body, sharings, sharing_prices};

// Shares of a body's size.
constexpr double touching_gap = 0.04;     // between pieces that flexing could bring together
constexpr double notable_offset = 0.015;  // of the centre of mass
constexpr double spinner_offset = 0.005;  // of a kinematic shape that may turn in place
constexpr double rounding_offset = 1e-4;

constexpr double unnoticed_bounce = 0.1;
constexpr double most_of_the_mass = 0.9;
constexpr double heavy_ballast = 0.5;

/// The largest solid collider leads, since the body's joints and name stay with it.
void put_main_collider_first(std::vector<Collider>& colliders) {
  if (colliders.size() < 2) return;
  std::vector<std::pair<bool, double>> ranks;
  ranks.reserve(colliders.size());
  for (const Collider& each : colliders)
    ranks.emplace_back(!each.surface.sensor, area_of(each.shape));
  const auto main =
      colliders.begin() + (std::max_element(ranks.begin(), ranks.end()) - ranks.begin());
  std::rotate(colliders.begin(), main, main + 1);
}

/// Gives each collider of one body an entity of its own.
class Splitter {
 public:
  Splitter(Scene& scene, Context& context, int index, double terrain_bounce)
      : scene_(scene),
        context_(context),
        index_(index),
        terrain_bounce_(terrain_bounce),
        size_(context.wholes[index].size) {}

  /// Returns where the main entity's origin must go, in the world.
  Vec2 run() {
    const bool orbits = body().type == BodyType::kinematic && body().angular_velocity != 0;
    if (body().type != BodyType::fixed) put_main_collider_first(body().colliders);
    if (orbits) {
      split_spinner();
    } else if (inverse_mass(body()) > 0) {
      split_dynamic();
    } else {
      split_loose();
    }
    if (!pieces_.empty()) {
      context_.reporter.report<codes::body_split>(body(), label(), pieces_.size() + 1,
                                                  locked_ ? ", locked together" : "");
    }
    return body().pose.position + main_origin_;
  }

  /// Call once the main entity has its final origin.
  void lock_pieces() const {
    if (!locked_ || pieces_.empty()) return;
    Rig rig = rig_for_pieces();
    std::vector<Bounds> boxes;
    for (const int piece : pieces_) {
      rig.weld(index_, piece);
      boxes.push_back(is_solid(rig.body(piece))
                          ? bounds_of(rig.body(piece)).grown(touching_gap / 2 * size_)
                          : Bounds{});
    }
    // Pieces that touch would collide unless they were jointed.
    const auto shape_of = [&](int piece) {
      return transformed(rig.body(piece).colliders[0].shape, rig.body(piece).pose);
    };
    for_each_overlap(boxes, [&](int a, int b) {
      if (separation(shape_of(pieces_[a]), shape_of(pieces_[b])) < touching_gap * size_) {
        rig.slack(pieces_[a], pieces_[b]);
      }
      return true;
    });
  }

 private:
  Body& body() const { return scene_.bodies[index_]; }
  std::string label() const { return body_label(scene_, index_); }
  Rig rig_for_pieces() const {
    return {scene_, body(), {Role::piece, index_}, "part of " + label()};
  }

  /// Moves the colliders from `first` on to new entities that move as the body does.
  void detach_colliders(std::size_t first) {
    if (first >= body().colliders.size()) return;
    Rig rig = rig_for_pieces();
    std::vector<Collider> colliders = std::move(body().colliders);
    for (std::size_t i = first; i < colliders.size(); ++i) {
      const Vec2 origin = origin_for(colliders[i].shape);
      pieces_.push_back(add_piece(rig, "piece", origin));
      colliders[i].shape = transformed(std::move(colliders[i].shape), {-origin});
      scene_.bodies.back().colliders.push_back(std::move(colliders[i]));
    }
    colliders.resize(first);
    body().colliders = std::move(colliders);
  }

  int add_piece(Rig& rig, std::string_view job, Vec2 local) const {
    const int index = rig.add_link(job, index_, body().pose.position + local, 0, 0);
    Body& piece = scene_.bodies[index];
    piece.type = body().type;
    piece.fixed_rotation = body().fixed_rotation;
    piece.bullet = body().bullet;
    return index;
  }

  /// Nothing needs to hold together what never turns or yields.
  void split_loose() {
    if (body().colliders.empty()) return;
    const bool as_typed =
        context_.native() && std::holds_alternative<Chain>(body().colliders[0].shape);
    if (!can_turn(body()) && !as_typed) main_origin_ = origin_for(body().colliders[0].shape);
    detach_colliders(1);
  }

  /// A kinematic entity cannot go round in a circle, so it swings heavy dynamic pieces instead.
  void split_spinner() {
    if (body().colliders.empty()) return;
    const double tolerance = spinner_offset * size_;
    Shape centred = body().colliders[0].shape;
    move_origin_towards(centred, {}, tolerance / 2);
    const Vec2 error = origin_for(centred);
    const bool stays = length(error) <= tolerance || is_line(centred);
    if (stays && !is_line(centred)) body().colliders[0].shape = transformed(centred, {-error});
    detach_colliders(stays ? 1 : 0);

    double heaviest = 1;
    for (const Whole& whole : context_.wholes) {
      if (whole.inverse_mass > 0) heaviest = std::max(heaviest, 1 / whole.inverse_mass);
    }
    const double mass = std::min(10 * heaviest, fx2d::max_mass);
    for (const int piece : pieces_) {
      scene_.bodies[piece].type = BodyType::dynamic;
      scene_.bodies[piece].mass = {mass, {}, mass * square(size_)};
    }
    locked_ = true;
  }

  void split_dynamic() {
    if (body().colliders.empty() || is_one_centred_shape()) return;
    const MassProperties whole = body().mass;
    const double gyration = inverse_inertia(body()) > 0 ? whole.inertia / whole.mass : 0;
    const bool turns = can_turn(body());
    const Sharing sharing = context_.choose(sharing_topic, index_, Sharing::evened);
    const MassShares shares = share_mass(body().colliders, {sharing, gyration, turns, size_});
    report(shares, turns);

    const auto mass_for = [&](double share) {
      return MassProperties{share * whole.mass, {}, share * whole.mass * shares.own_gyration};
    };
    main_origin_ = origin_for(body().colliders[0].shape);
    detach_colliders(1);
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      scene_.bodies[pieces_[i]].mass = mass_for(shares.of_collider[i + 1]);
    }
    if (shares.of_ballast > 0) {
      Rig rig = rig_for_pieces();
      pieces_.push_back(add_piece(rig, "ballast", shares.ballast_at));
      scene_.bodies.back().mass = mass_for(shares.of_ballast);
    }
    body().mass = mass_for(shares.of_collider[0]);
    body().mass.center = main_origin_;
    // Moving the centre must not set the body drifting.
    const Vec2 drift = body().angular_velocity * perpendicular(shares.center);
    body().velocity -= drift;
    for (const int piece : pieces_) scene_.bodies[piece].velocity -= drift;
    locked_ = true;
  }

  /// The common case, where only rounding errors are left to remove.
  bool is_one_centred_shape() {
    if (body().colliders.size() > 1) return false;
    const Shape& shape = body().colliders[0].shape;
    if (is_line(shape)) return true;
    const Vec2 origin = origin_for(shape);
    if (length(origin) > rounding_offset * size_) return false;
    body().mass.center = main_origin_ = origin;
    return true;
  }

  void report(const MassShares& shares, bool turns) const {
    Reporter& reporter = context_.reporter;
    if (shares.rounded) reporter.report<codes::corners_rounded>(body(), label());
    if (turns && length(shares.center) > notable_offset * size_) {
      reporter.report<codes::center_approximated>(body(), label(),
                                                  fmt::format("{:.2g}", length(shares.center)));
    }
    if (shares.of_ballast >= heavy_ballast) {
      reporter.report<codes::ballast_added>(body(), label(), 100 * shares.of_ballast);
    }
    const Surface& surface = body().colliders[0].surface;
    if (shares.of_collider[0] < most_of_the_mass && !surface.sensor &&
        std::max(surface.restitution, terrain_bounce_) > unnoticed_bounce) {
      reporter.report<codes::bounce_lost>(body(), label());
    }
  }

  Scene& scene_;
  Context& context_;
  int index_;
  double terrain_bounce_;
  double size_;
  Vec2 main_origin_;  // in the body's old frame
  std::vector<int> pieces_;
  bool locked_ = false;
};

}  // namespace

void split_bodies(Scene& scene, Context& context) {
  const auto count = static_cast<int>(scene.bodies.size());
  scene.bodies.reserve(entities_needed(scene));
  std::vector<Splitter> splitters;
  std::vector<Pose> frames;
  splitters.reserve(count);
  frames.reserve(scene.bodies.capacity());
  const double terrain_bounce = bounciest_terrain(scene);
  for (int i = 0; i < count; ++i)
    frames.push_back({splitters.emplace_back(scene, context, i, terrain_bounce).run()});
  for (std::size_t i = count; i < scene.bodies.size(); ++i) frames.push_back(scene.bodies[i].pose);
  reframe_bodies(scene, frames);
  for (int i = 0; i < count; ++i) {
    scene.bodies[i].mass.center = {};
    splitters[i].lock_pieces();
  }
}

}  // namespace fx2dio::to_fx2d
